// Trains one ordinary network on tabulated data, as both experiments do many times.
import { randomStream } from "../../core/random.js";
import { innerParameterCount } from "../../network/flat.js";
import type { Hidden } from "../../network/layers.js";
import { uniformModel } from "../../network/model.js";
import { orderOf, type Term } from "../../training/backends/backend.js";
import { wasmBackend } from "../../training/backends/wasm/backend.js";
import { adamDescent } from "../../training/optimisers/adam-descent.js";
import { shuffledBatches } from "../../training/optimisers/batches.js";
import { initialParameters } from "../../training/optimisers/initialisation.js";
import type { Rescaling } from "../../training/optimisers/rescaling.js";
import { fullSpace } from "../../training/optimisers/space.js";
import { PYTORCH_ADAM_EPSILON, type ScheduleName } from "../../training/optimisers/updates.js";

interface FitSettings {
  dimension: number;
  hidden: Hidden;
  training: Term;
  test: Term;
  steps: number;
  batch: number;
  stepSize: number;
  schedule: ScheduleName;
  rescaling?: Rescaling;
  /** Of the first weights and the order of the batches. */
  seed: number;
}

/** Square roots of the loss on each set. */
export interface FitErrors {
  training: number;
  test: number;
}

/** Adam from PyTorch's initialisation, on tabulated data. A run that diverges ends at its last finite iterate. */
export async function fit(settings: FitSettings): Promise<FitErrors> {
  const { dimension, hidden, training, test, steps, batch, stepSize, schedule, rescaling, seed } = settings;
  const architecture = { dimension, subnetworks: 1, hidden };
  const engine = await wasmBackend.create(architecture, { order: orderOf(training.density), threads: 1 });
  try {
    const start = initialParameters(architecture, seed, undefined, 1);
    const network = { engine, model: uniformModel(architecture), start, rescaling };
    const batches = shuffledBatches([training], dimension, batch, seed);
    const space = fullSpace(network, batches, { fixesCoefficient: true });
    const rules = {
      objective: space.objective,
      centre: start.subarray(0, innerParameterCount(architecture)),
      stepSize,
      epsilon: PYTORCH_ADAM_EPSILON,
      schedule,
      decaySteps: steps,
    };
    const descent = adamDescent(rules, start);
    descent.run(steps);
    const parameters = space.parametersAt(descent.current.point);
    // JSON has no infinity.
    const error = (term: Term) => {
      const loss = engine.loss(parameters, [term]);
      return Math.sqrt(Number.isFinite(loss) ? loss : Number.MAX_VALUE);
    };
    return { training: error(training), test: error(test) };
  } finally {
    engine.dispose();
  }
}

/** A seed for one part of an experiment. It does not depend on how many other parts there are. */
export const seedFor = (seed: number, part: string) => randomStream(seed, part).index(2 ** 53);
