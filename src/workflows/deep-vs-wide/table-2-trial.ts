// One task of the experiment dow/table-2, which a thread runs.
import { randomStream } from "../../core/random.js";
import { innerParameterCount } from "../../network/flat.js";
import type { Term } from "../../training/backends/backend.js";
import { wasmBackend } from "../../training/backends/wasm/backend.js";
import { initialParameters } from "../../training/optimisers/initialisation.js";
import { type FitErrors, fit, seedFor } from "./fit.js";
import {
  DIMENSION,
  hiddenOf,
  type Regime,
  SAMPLES,
  type Shape,
  stepsOf,
  TARGET_WIDTH,
  type Table2Settings,
  TEST_POINTS,
} from "./table-2-design.js";

/** The two factors of the target, as the sub-networks of one network. */
const FACTORS = {
  dimension: DIMENSION,
  subnetworks: 2,
  hidden: [{ width: TARGET_WIDTH, activation: "relu" as const }],
};

/** Equation 71 at points: the product of two wide ReLU networks with PyTorch's initialisation and no output bias. */
export async function productTarget(seed: number, points: Float64Array): Promise<Float64Array> {
  const parameters = initialParameters(FACTORS, seed, undefined, 1);
  // The output bias is the last inner parameter of each sub-network.
  for (const factor of [1, 2]) parameters[factor * innerParameterCount(FACTORS) - 1] = 0;
  const engine = await wasmBackend.create(FACTORS, { order: 0, threads: 1 });
  const { value } = engine.features(parameters, points, 0);
  engine.dispose();
  const count = points.length / DIMENSION;
  return value.slice(0, count).map((first, point) => first * value[count + point]);
}

export type Table2Trial = Record<Regime, Record<Shape, FitErrors>>;

/** One target and one seed. Both networks get the same points, and the same order of batches. */
export async function table2Trial(
  settings: Table2Settings,
  { target, repeat }: { target: number; repeat: number },
): Promise<Table2Trial> {
  const seed = seedFor(settings.seed, `run/${target}/${repeat}`);
  const tabulated = async (purpose: string, count: number): Promise<Term> => {
    const stream = randomStream(seed, purpose);
    const points = new Float64Array(DIMENSION * count).map(() => stream.uniform());
    const values = await productTarget(seedFor(settings.seed, `target/${target}`), points);
    return { points, weight: 1 / count, density: { value: { scale: 1, target: values } } };
  };
  const test = await tabulated("test", TEST_POINTS);
  const { batch, stepSize } = settings;
  const fitBoth = async (regime: Regime) => {
    const training = await tabulated(regime, SAMPLES[regime]);
    const shared = { dimension: DIMENSION, training, test, steps: stepsOf(settings, regime), batch, stepSize, seed };
    const fitOne = (shape: Shape) => fit({ ...shared, schedule: "constant", hidden: hiddenOf(shape) });
    return { wide: await fitOne("wide"), deep: await fitOne("deep") };
  };
  return { large: await fitBoth("large"), small: await fitBoth("small") };
}
