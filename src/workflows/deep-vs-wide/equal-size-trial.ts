import { randomStream } from "../../core/random.js";
import type { Activation } from "../../network/network.js";
import { checkProblem } from "../../problems/read.js";
import { samplePoints } from "../../problems/sampler.js";
import type { Term } from "../../training/backends/backend.js";
import { densitiesOf, empiricalTerms } from "../../training/losses/losses.js";
import { centredRescaling, solutionSize } from "../../training/optimisers/rescaling.js";
import type { EqualShapes } from "./equal-shapes.js";
import { type FitErrors, fit, seedFor } from "./fit.js";

const BUMPS = 4;
const TEST_POINTS = 4096;
const LOSSES = ["l2", "h1", "h2"] as const;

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
  const bump = (index: number) => {
    const squares = Array.from({ length: dimension }, (_, axis) => `(x${axis + 1} - ${draw(0.1, 0.9)})^2`);
    const squaredRadius = draw(0.12 * dimension, 0.24 * dimension);
    return `${index % 2 ? "-" : "+"} ${draw(0.5, 1)} * max(0, 1 - (${squares.join(" + ")}) / ${squaredRadius})^${smoothness}`;
  };
  return Array.from({ length: BUMPS }, (_, index) => bump(index))
    .join(" ")
    .slice(2);
}

/** With derivatives in the loss, the last hidden layer of a ReLU network is ReLU^2, as in the paper's DSRNs. */
function layersOf(widths: readonly number[], order: number, usual: Activation) {
  const last = usual === "relu" && order > 0 ? "relu2" : usual;
  return widths.map((width, index) => ({ width, activation: index === widths.length - 1 ? last : usual }));
}

/** The root of the zero network's loss. */
function sizeOf({ weight, density: { value, gradient, residual } }: Term): number {
  const targets = [value, gradient, residual].flatMap((part) =>
    typeof part?.target === "object" ? [part.target] : [],
  );
  return Math.sqrt(
    Number(weight) * targets.reduce((sum, data) => data.reduce((all, entry) => all + entry ** 2, sum), 0),
  );
}

/**
 * One target in one cell of the grid; the errors are relative. The theory speaks of the minimiser of the training
 * loss, so of each network's starts the one with the least training loss is kept.
 */
export async function equalSizeTrial(
  settings: EqualSizeSettings,
  { order, samples, target, ...shapes }: EqualShapes & { order: number; samples: number; target: number },
): Promise<Record<"wide" | "deep", FitErrors>> {
  const { dim: dimension, smoothness, steps, batch, stepSize } = settings;
  const seed = seedFor(settings.seed, `target/${target}`);
  // A problem file may not differentiate max twice. Here its power n > k makes that right, so only the loss has order k.
  const problem = checkProblem({
    domain: { cube: dimension },
    target: bumpTarget(dimension, smoothness, seed),
    order: 0,
  });
  const densities = densitiesOf(problem, LOSSES[order]);
  const tabulated = (purpose: string, interior: number) =>
    empiricalTerms(
      problem,
      densities,
      samplePoints(problem.domain, { interior, boundary: 0 }, seedFor(seed, purpose)),
    )[0];
  const [training, test] = [tabulated("training", samples), tabulated("test", TEST_POINTS)];
  const rescaling = centredRescaling(problem, solutionSize(problem, [training]), 1);
  const size = sizeOf(test);
  const best = async (widths: number[]) => {
    const hidden = layersOf(widths, order, settings.activation);
    const job = { dimension, hidden, training, test, steps, batch, stepSize, rescaling, schedule: "cosine" as const };
    const starts: FitErrors[] = [];
    while (starts.length < settings.seeds)
      starts.push(await fit({ ...job, seed: seedFor(seed, `start/${starts.length}`) }));
    const [kept] = starts.sort((a, b) => a.training - b.training);
    return { training: kept.training / size, test: kept.test / size };
  };
  return { wide: await best(shapes.wide), deep: await best(shapes.deep) };
}
