// The hypotheses of a planned run: those of its theorem on the problem, and two on the computation itself.

import type { PlanOptions } from "../../bounds/plans/options.js";
import { runnableTheorem } from "../../bounds/runnable/theorem.js";
import { largestEnergyGap, legendreFeatures, multiDegrees } from "../../constructions/legendre.js";
import type { Problem } from "../../problems/problem.js";
import { examine } from "../plan/examine.js";
import type { Hypothesis } from "../plan/hypothesis.js";
import { readSmoothness } from "../plan/plans.js";
import type { DictionaryEvaluator } from "./dictionary-features.js";

/** Along each axis, in one, two and three dimensions. */
const GRID_CELLS = [2000, 40, 10];

/** What the theorem asks of the problem. A constant that is not given has the theorem's default, as in the sizes. */
export function problemHypotheses(
  problem: Problem,
  options: Pick<PlanOptions, "smoothness" | "normBound" | "dataBound" | "coercivity">,
): Hypothesis[] {
  const { F, B0, c0 } = runnableTheorem.inputs;
  const assumptions = {
    smoothness: readSmoothness(options.smoothness, problem.domain.dimension),
    norm: "sup" as const,
    normBound: options.normBound ?? F.default,
    dataBound: options.dataBound ?? B0.default,
    coercivity: options.coercivity ?? c0.default,
  };
  return examine(problem, assumptions, ["runnable"]).hypotheses.map(({ modes: _modes, ...hypothesis }) => hypothesis);
}

/** The dictionary's lemma, in float64, on a grid that holds the corners, where the error is largest. */
export function dictionaryHypothesis(
  dictionary: DictionaryEvaluator,
  { p, B0, delta }: Readonly<Record<"p" | "B0" | "delta", number>>,
): Hypothesis {
  const { dimension } = dictionary;
  const cells = GRID_CELLS[dimension - 1];
  // Chebyshev points crowd toward the ends, as the polynomials' own oscillations do.
  const chebyshevPoint = (index: number) => (1 - Math.cos((Math.PI * index) / cells)) / 2;
  const points = Float64Array.from(multiDegrees(dimension, cells).flat(), chebyshevPoint);
  const share = largestEnergyGap(dictionary.features(points, 1), legendreFeatures(dimension, p, points), B0) / delta;
  return {
    name: "dictionary",
    statement: "each sub-network is within delta of its Legendre polynomial",
    status: share <= 1 ? "sampled" : "fails",
    detail: `in float64, at ${points.length / dimension} points, the largest error is ${share.toPrecision(2)} delta`,
  };
}

export const exactArithmetic: Hypothesis = {
  name: "arithmetic",
  statement: "arithmetic is exact, and the samples are independent",
  status: "assumed",
  detail: "the run uses float64 and a seeded generator",
};
