// One task of the experiment dow/equal-size, which a thread runs.
import { upTo } from "../../core/arrays.js";
import { randomStream } from "../../core/random.js";
import type { Activation } from "../../network/network.js";
import { checkProblem } from "../../problems/read.js";
import { samplePoints } from "../../problems/sampler.js";
import type { Term } from "../../training/backends/backend.js";
import { densitiesOf, empiricalTerms } from "../../training/losses/losses.js";
import { centredRescaling, solutionSize } from "../../training/optimisers/problem-scale.js";
import type { EqualShapes } from "./equal-shapes.js";
import { type FitErrors, fit, seedFor } from "./fit.js";

const BUMPS = 4;
const TEST_POINTS = 4096;
const LOSSES_BY_ORDER = ["l2", "h1", "h2"] as const;

export interface EqualSizeSettings {
  dim: number;
  smoothness: number;
  order: number[];
  networks: EqualShapes[];
  samples: number[];
  activation: "relu" | "tanh";
  targets: number;
  seeds: number;
  steps: number;
  batch: number;
  stepSize: number;
  seed: number;
}

/**
 * A signed sum of bumps (1 - |x - c|^2/r^2)_+^n. The n-th derivative is bounded and jumps on each sphere, which cuts
 * the cube as r < sqrt(d)/2. So the target is in W^{n,inf} and not in W^{n+1,1}. It is not built of ridge functions,
 * which would favour one hidden layer.
 */
export function bumpTarget(dimension: number, smoothness: number, seed: number): string {
  const stream = randomStream(seed, "bumps");
  const draw = (low: number, high: number) => stream.uniform(low, high).toFixed(4);
  const bump = () => {
    const squares = Array.from({ length: dimension }, (_, axis) => `(x${axis + 1} - ${draw(0.1, 0.9)})^2`);
    const squaredRadius = draw(0.12 * dimension, 0.24 * dimension);
    const height = draw(0.5, 1);
    return `${height} * max(0, 1 - (${squares.join(" + ")}) / ${squaredRadius})^${smoothness}`;
  };
  let formula = bump();
  for (let index = 1; index < BUMPS; index++) formula += ` ${index % 2 ? "-" : "+"} ${bump()}`;
  return formula;
}

/** With derivatives in the loss, the last hidden layer of a ReLU network is ReLU^2, as in the paper's DSRNs. */
function layersOf(widths: readonly number[], order: number, usual: Activation) {
  const last = usual === "relu" && order > 0 ? "relu2" : usual;
  return widths.map((width, index) => ({ width, activation: index === widths.length - 1 ? last : usual }));
}

/** The target's norm, which is the root of the zero network's loss. */
function targetNorm({ weight, density: { value, gradient, residual } }: Term): number {
  let sumOfSquares = 0;
  for (const part of [value, gradient, residual]) {
    if (typeof part?.target !== "object") continue;
    for (const entry of part.target) sumOfSquares += entry ** 2;
  }
  return Math.sqrt(Number(weight) * sumOfSquares);
}

interface EqualSizeTask extends EqualShapes {
  order: number;
  samples: number;
  /** The number of the random target. */
  target: number;
}

/**
 * One target in one cell of the grid; the errors are relative. The theory speaks of the minimiser of the training
 * loss, so of each network's starts the one with the least training loss is kept.
 */
export async function equalSizeTrial(
  settings: EqualSizeSettings,
  { order, samples, target, wide, deep }: EqualSizeTask,
): Promise<Record<"wide" | "deep", FitErrors>> {
  const { dim: dimension, smoothness, steps, batch, stepSize } = settings;
  const seed = seedFor(settings.seed, `target/${target}`);
  // A problem file may not differentiate max twice. Here its power n > k makes that right, so only the loss has order k.
  const problem = checkProblem({
    domain: { cube: dimension },
    target: bumpTarget(dimension, smoothness, seed),
    order: 0,
  });
  const densities = densitiesOf(problem, LOSSES_BY_ORDER[order]);
  const tabulated = (purpose: string, count: number): Term => {
    const points = samplePoints(problem.domain, { interior: count, boundary: 0 }, seedFor(seed, purpose));
    return empiricalTerms(problem, densities, points)[0];
  };
  const training = tabulated("training", samples);
  const test = tabulated("test", TEST_POINTS);
  const rescaling = centredRescaling(problem, solutionSize(problem, [training]), 1);
  const norm = targetNorm(test);
  const shared = { dimension, training, test, steps, batch, stepSize, rescaling };
  const bestFit = async (widths: number[]): Promise<FitErrors> => {
    const hidden = layersOf(widths, order, settings.activation);
    const fits: FitErrors[] = [];
    for (const start of upTo(settings.seeds)) {
      fits.push(await fit({ ...shared, hidden, schedule: "cosine", seed: seedFor(seed, `start/${start}`) }));
    }
    const [best] = fits.sort((a, b) => a.training - b.training);
    return { training: best.training / norm, test: best.test / norm };
  };
  return { wide: await bestFit(wide), deep: await bestFit(deep) };
}
