// The energy L of DRM Revisited (equation 4) by quadrature, which the empirical loss is compared with.

import { randomStream } from "../../core/random.js";
import { modelOf } from "../../network/model.js";
import type { EllipticProblem } from "../../problems/problem.js";
import { type RuleSizes, rulesOfSize, sizeOn } from "../../problems/quadrature-policy.js";
import type { Engine, Term } from "../../training/backends/backend.js";
import { createEngine, loadBackend } from "../../training/backends/model-engine.js";
import { densitiesOf } from "../../training/losses/losses.js";
import type { Training } from "../../training/run/run-state.js";
import { type ProblemConstants, problemConstants } from "./problem-constants.js";

/** The energy by two rules. Searches use the coarse one, and the fine one judges them. */
export interface Quadrature {
  readonly coarse: readonly Term[];
  readonly fine: readonly Term[];
  readonly constants: ProblemConstants;
}

const COARSE: RuleSizes = { gaussOrders: [64, 24, 12], sobolPoints: 4096 };
const FINE: RuleSizes = { gaussOrders: [128, 48, 24], sobolPoints: 65_536 };

function energyTerms(problem: EllipticProblem, sizes: RuleSizes): Term[] {
  const size = sizeOn(problem.domain, sizes);
  const { interior, boundary } = rulesOfSize(problem.domain, size, randomStream(0, `energy/${size}`));
  const densities = densitiesOf(problem, "ritz");
  const inside = { points: interior.points, weight: interior.weights, density: densities.interior(interior.points) };
  if (!densities.boundary) return [inside];
  return [inside, { points: boundary.points, weight: boundary.weights, density: densities.boundary(boundary) }];
}

export function quadratureOf(problem: EllipticProblem): Quadrature {
  return {
    coarse: energyTerms(problem, COARSE),
    fine: energyTerms(problem, FINE),
    constants: problemConstants(problem),
  };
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
    const coarse = this.engine.loss(parameters, this.quadrature.coarse);
    const value = this.engine.loss(parameters, this.quadrature.fine);
    return { value, uncertainty: Math.abs(value - coarse) };
  }

  dispose(): void {
    this.engine.dispose();
  }
}
