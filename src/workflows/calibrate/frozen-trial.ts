// A run with fixed inner weights. One Gram matrix gives its error after any number of steps.
import { upTo } from "../../core/arrays.js";
import type { Problem } from "../../problems/problem.js";
import type { Rules } from "../../problems/quadrature-policy.js";
import type { Term } from "../../training/backends/backend.js";
import { wasmBackend } from "../../training/backends/wasm/backend.js";
import { densitiesOf } from "../../training/losses/losses.js";
import { formQuadratic, quadraticLoss } from "../../training/losses/quadratic.js";
import { closedForm } from "../planned-run/closed-form.js";
import { ruleLadder } from "../random-start/rules.js";
import { architectureOf, dictionaryOf, parametersOf, type Start } from "../random-start/start.js";
import { DIVERGED, FEWEST_STEPS, highestFrozenRung, stepsAtRung } from "./ladder.js";
import type { ErrorMeasure } from "./reference.js";

interface FrozenRun {
  readonly start: Start;
  readonly stepSize: number;
  readonly steps: number;
  readonly zeta: number;
  /** The empirical loss. A pilot has none, and takes the loss by quadrature. */
  readonly terms?: readonly Term[];
}

/** By dimension, up to three, and then for any more. */
const RULE_LEVELS = [6, 3, 2, 1];

/** The Ritz loss by quadrature. */
export function termsOnRules(problem: Problem, { interior, boundary }: Rules): Term[] {
  const densities = densitiesOf(problem, "ritz");
  const inside = { points: interior.points, weight: interior.weights, density: densities.interior(interior.points) };
  if (!densities.boundary) return [inside];
  return [inside, { points: boundary.points, weight: boundary.weights, density: densities.boundary(boundary) }];
}

/** The squared errors on every rung of T, and the parameters after `steps`. A run that may meet the projection counts as diverged. */
export async function frozenTrial(problem: Problem, measure: ErrorMeasure, run: FrozenRun) {
  const { start, stepSize, steps, zeta } = run;
  const { domain } = problem;
  const rules = ruleLadder(domain).rules(RULE_LEVELS[Math.min(domain.dimension, RULE_LEVELS.length) - 1]);
  const { points, weights } = rules.interior;
  const { value, gradient } = measure.solutionAt(points);
  const density = { value: { scale: 1, target: value }, gradient: { scale: 1, target: gradient } };
  const engine = await wasmBackend.create(architectureOf(start), { order: 1, threads: 1 });
  try {
    const dictionary = dictionaryOf(start, engine);
    const distance = await formQuadratic(dictionary, [{ points, weight: weights, density }], 1);
    const descent = closedForm(await formQuadratic(dictionary, run.terms ?? termsOnRules(problem, rules), 1), stepSize);
    const rungCount = Math.log2(highestFrozenRung(domain.dimension).T / FEWEST_STEPS) + 1;
    const errors = upTo(rungCount)
      .map(stepsAtRung)
      .map((count) => {
        if (!(descent.reach(count) <= zeta)) return DIVERGED;
        const squared = quadraticLoss(distance, descent.pointAt(count), new Float64Array(start.subnetworks));
        return (Math.sqrt(Math.max(0, squared)) + measure.doubt) ** 2;
      });
    return { errors, point: Array.from(parametersOf(start, descent.pointAt(steps))) };
  } finally {
    engine.dispose();
  }
}
