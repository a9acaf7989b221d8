import { readNorm } from "../../bounds/plans/modes.js";
import type { PlanOptions } from "../../bounds/plans/options.js";
import { dataSizes, largestOf, leastReaction, measuresOf, normsOnCube } from "../../certify/problem/extent.js";
import type { Problem } from "../../problems/problem.js";
import {
  ALL,
  boundedness,
  EXPLICIT,
  isUnitCube,
  type ProblemHypothesis,
  printedHypotheses,
  settingOf,
  smoothnessOf,
} from "./conditions.js";
import { chooseConstant, type Need, type ProblemConstant } from "./constants.js";

export interface Examination {
  readonly hypotheses: readonly ProblemHypothesis[];
  /** Empty if the problem is outside the theory. */
  readonly constants: readonly ProblemConstant[];
}

const anyFails = (hypotheses: readonly ProblemHypothesis[]) => hypotheses.some(({ status }) => status === "fails");

/** Which hypotheses of Theorem 1 a problem meets at smoothness n, and its constants. */
export function examine(problem: Problem, n: number, options: Partial<PlanOptions>): Examination {
  const hypotheses = settingOf(problem);
  if (problem.kind !== "elliptic" || anyFails(hypotheses)) return { hypotheses, constants: [] };
  const { domain, exact } = problem;
  const { dimension } = domain;
  const { w, h, g } = dataSizes(problem);
  const [data, least] = [largestOf([w, h, g]), leastReaction(problem)];
  hypotheses.push(
    { name: "coercivity", statement: "w has a positive lower bound", modes: ALL, ...boundedness(least) },
    { name: "data", statement: "w, h and g are bounded", modes: ALL, ...boundedness(data) },
  );
  if (anyFails(hypotheses)) return { hypotheses, constants: [] };

  const norm = readNorm(options);
  const norms = exact && normsOnCube(exact, dimension, n);
  const smoothness = smoothnessOf(problem, norms?.[norm]);
  const spaces = { H: `H^${n}`, sup: `W^{${n},inf}` };
  const statement = `the solution extends to the cube, with ${n} bounded derivatives`;
  hypotheses.push({ name: "smoothness", statement, modes: ALL, ...smoothness }, ...printedHypotheses(problem));

  // By the equation, no bound on the solution's derivatives is much below this.
  const guess = Math.max(1, (h.bound ?? h.seen) / (dimension + w.seen), g.bound ?? g.seen);
  const normNeed = (space: typeof norm, modes: Need["modes"]): Need => {
    const quantity = `the ${spaces[space]} norm`;
    return { symbol: "F", quantity, modes, extent: norms?.[space], guess, doubted: smoothness.status !== "holds" };
  };
  const { volume, surface } = measuresOf(domain);
  const runnable = isUnitCube(domain) && dimension <= Math.min(3, n) ? (["runnable"] as const) : [];
  const needs: Need[] = [
    { symbol: "om", quantity: "the volume", modes: EXPLICIT, extent: volume },
    { symbol: "sg", quantity: "the surface", modes: EXPLICIT, extent: surface },
    { symbol: "c0", quantity: "w", modes: [...EXPLICIT, ...runnable], extent: least },
    { symbol: "B0", quantity: "max(|w|, |h|, |g|)", modes: EXPLICIT, extent: data },
    { symbol: "B0", quantity: "w", modes: runnable, extent: w },
    ...(norm === "sup"
      ? [normNeed("sup", [...EXPLICIT, ...runnable])]
      : [normNeed("H", EXPLICIT), normNeed("sup", runnable)]),
  ];
  const chosen = needs.filter(({ modes }) => modes.length > 0).map((need) => chooseConstant(need, options));
  return {
    hypotheses: [...hypotheses, ...chosen.flatMap(({ check }) => check ?? [])],
    constants: chosen.map(({ constant }) => constant),
  };
}
