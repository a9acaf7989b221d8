import { largestSize } from "../../core/arrays.js";
import { randomStream } from "../../core/random.js";
import { modelOf } from "../../network/model.js";
import { boundaryData, interiorData } from "../../problems/data.js";
import { surface, volume } from "../../problems/domain.js";
import type { EllipticProblem } from "../../problems/problem.js";
import { gaussBoundary, gaussInterior, sobolBoundary, sobolInterior } from "../../problems/quadrature.js";
import type { Engine, Term } from "../../training/backends/backend.js";
import { createEngine, loadBackend } from "../../training/backends/model-engine.js";
import { densitiesOf } from "../../training/losses/losses.js";
import type { Training } from "../../training/run/training.js";

/** What the bounds know of a problem. B0 and c0 are the extremes over quadrature points, so they are estimates. */
export type ProblemConstants = Readonly<Record<"d" | "om" | "sg" | "B0" | "c0", number>>;

/** The energy L (DRM Revisited, equation 4) by two rules. Searches use the coarse one, and the fine one judges them. */
export interface Quadrature {
  readonly coarse: readonly Term[];
  readonly fine: readonly Term[];
  readonly constants: ProblemConstants;
}

/** The coarse rule's order in one, two and three dimensions, and its number of points in more. */
const GAUSS_ORDERS = [64, 24, 12];
const SOBOL_POINTS = 4096;

function rulesOf({ domain }: EllipticProblem, fine: boolean) {
  const order = GAUSS_ORDERS[domain.dimension - 1] * (fine ? 2 : 1);
  if (order) return { inside: gaussInterior(domain, order), edge: gaussBoundary(domain, order) };
  const count = SOBOL_POINTS * (fine ? 16 : 1);
  const stream = randomStream(0, `energy/${count}`);
  return { inside: sobolInterior(domain, count, stream), edge: sobolBoundary(domain, count, stream) };
}

export function quadratureOf(problem: EllipticProblem): Quadrature {
  const { domain } = problem;
  const { interior, boundary } = densitiesOf(problem, "ritz");
  const rules = [rulesOf(problem, false), rulesOf(problem, true)];
  const [coarse, fine] = rules.map(({ inside, edge }) => [
    { points: inside.points, weight: inside.weights, density: interior(inside.points) },
    ...(boundary ? [{ points: edge.points, weight: edge.weights, density: boundary(edge) }] : []),
  ]);
  const { w, h } = interiorData(problem)(rules[1].inside.points);
  const B0 = Math.max(...[w, h, boundaryData(problem)(rules[1].edge)].map(largestSize));
  const c0 = w.reduce((least, value) => Math.min(least, value));
  return { coarse, fine, constants: { d: domain.dimension, om: volume(domain), sg: surface(domain), B0, c0 } };
}

/** The energy of the networks that a run trains, as a function of its parameter vectors. */
export class Energy {
  private constructor(
    private readonly engine: Engine,
    private readonly quadrature: Quadrature,
    /** How many of the parameters are inner weights. */
    readonly innerCount: number,
  ) {}

  /** Dispose of it afterwards. */
  static async open(training: Training, quadrature: Quadrature): Promise<Energy> {
    const { model } = modelOf(training.network(), "the network");
    const engine = await createEngine(await loadBackend(training.settings.backend), model, { order: 1, threads: 1 });
    return new Energy(engine, quadrature, model.innerCount);
  }

  /** By the coarse rule. It overwrites `gradient`. */
  readonly objective = (parameters: Float64Array, gradient: Float64Array): number =>
    this.engine.lossAndGradient(parameters, this.quadrature.coarse, gradient);

  /** By the fine rule, with its difference from the coarse one. */
  at(parameters: Float64Array): { value: number; uncertainty: number } {
    const [coarse, value] = [this.quadrature.coarse, this.quadrature.fine].map((terms) =>
      this.engine.loss(parameters, terms),
    );
    return { value, uncertainty: Math.abs(value - coarse) };
  }

  dispose(): void {
    this.engine.dispose();
  }
}
