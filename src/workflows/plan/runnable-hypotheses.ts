import { toDouble } from "../../arithmetic/exact/double.js";
import { Rational } from "../../arithmetic/exact/rational.js";
import { type RealInput, readRational } from "../../arithmetic/exact/read-real.js";
import type { Given } from "../../bounds/engine/evaluate.js";
import { runnableTheorem } from "../../bounds/runnable/theorem.js";
import { compareWithLimits, type Subject } from "../../certify/problem/limits.js";
import { largestEnergyGap, legendreFeatures, multiDegrees } from "../../constructions/legendre.js";
import { InputError } from "../../core/input-error.js";
import { roughFunctionsOf } from "../../formula/derivative.js";
import { partials } from "../../formula/partials.js";
import { onFaces } from "../../problems/boundary-formulas.js";
import { isAuto } from "../../problems/data.js";
import { boundingBox } from "../../problems/domain.js";
import type { EllipticProblem, Problem } from "../../problems/problem.js";
import type { DictionaryEvaluator } from "../planned-run/dictionary-features.js";

export interface Hypothesis {
  readonly name: "domain" | "w" | "h" | "g" | "derivatives" | "smoothness" | "dictionary" | "arithmetic";
  readonly statement: string;
  /** `holds` is exact or enclosed rigorously; `sampled` is true at the points that were tried. */
  readonly status: "holds" | "sampled" | "assumed" | "fails";
  readonly detail?: string;
}

/** The proof reads derivatives up to order r + 1. Beyond that, the stated ones are compared up to this order. */
const USUAL_ORDERS = 6;
const DICTIONARY_CELLS = [2000, 40, 10];

/** Without these there is nothing to run. */
export function requireNeumannOnCube(problem: Problem): asserts problem is EllipticProblem {
  const refusal = (need: string, got: string) => new InputError(`--plan runnable needs ${need}, got ${got}.`);
  if (problem.kind !== "elliptic") throw refusal("an equation with Neumann data", "a regression");
  if (problem.boundary.kind !== "neumann") throw refusal("Neumann data", "Dirichlet data");
  const { domain } = problem;
  if (domain.kind !== "box") throw refusal("the unit cube as its domain", "a ball");
  const odd = domain.bounds.findIndex(([low, high]) => low !== 0 || high !== 1);
  if (odd >= 0) throw refusal("the unit cube as its domain", `x${odd + 1} in [${domain.bounds[odd].join(", ")}]`);
  if (domain.dimension > 3) throw refusal("d <= 3", `a domain with d = ${domain.dimension}`);
}

function smoothnessOf({ exact, source }: EllipticProblem, stated: number, compared: number): Hypothesis[] {
  const statement = `the solution is in W^{${stated},inf}, with every derivative at most F`;
  if (!exact) return [{ name: "smoothness", statement, status: "assumed", detail: "the file gives no exact solution" }];
  const rough = roughFunctionsOf(exact);
  const doubts = [
    ...(rough.length > 0 ? [`exact uses ${rough.join(" and ")}, so only its smooth pieces were compared`] : []),
    ...([source.h, source.neumann].every((text) => isAuto(String(text)))
      ? []
      : ["that exact solves the problem was only sampled"]),
    ...(compared < stated ? [`orders above ${compared}, which the proof does not read, were not compared`] : []),
  ];
  return doubts.length > 0 ? [{ name: "smoothness", statement, status: "assumed", detail: doubts.join("; ") }] : [];
}

/** What the theorem asks of the problem. `given` holds its inputs, and r is the order that its proof reads. */
export function problemHypotheses(problem: EllipticProblem, given: Given, r: number): Hypothesis[] {
  const { w, h, boundary, exact, domain } = problem;
  const { dimension } = domain;
  const [n, F, B0, c0] = ["n", "F", "B0", "c0"].map((name) =>
    readRational(name, (given[name] ?? runnableTheorem.inputs[name].default) as RealInput),
  );
  const order = Math.min(toDouble(n), Math.max(r + 1, USUAL_ORDERS));
  const sized = (subjects: Subject[], most: Rational) => compareWithLimits(subjects, dimension, most.neg(), most);
  const faces = onFaces(boundary.value, { bounds: boundingBox(domain) }).map((face) => ({ label: "g", ...face }));
  const hypotheses: Hypothesis[] = [
    { name: "domain", statement: "Neumann data on the unit cube", status: "holds" },
    { name: "w", statement: "c0 <= w <= B0", ...compareWithLimits([{ label: "w", formula: w }], dimension, c0, B0) },
    {
      name: "h",
      statement: "|h| <= (d + B0) F",
      ...sized([{ label: "h", formula: h }], B0.add(Rational.of(dimension)).mul(F)),
    },
    { name: "g", statement: "|g| <= F", ...sized(faces, F) },
  ];
  if (exact) {
    const statement = `the derivatives of exact up to order ${order} are at most F`;
    hypotheses.push({ name: "derivatives", statement, ...sized(partials(exact, dimension, order), F) });
  }
  return [...hypotheses, ...smoothnessOf(problem, toDouble(n), order)];
}

/** The lemma, in float64, on a grid that holds the corners, where the error is largest. */
export function dictionaryHypothesis(
  dictionary: DictionaryEvaluator,
  { p, B0, delta }: Readonly<Record<"p" | "B0" | "delta", number>>,
): Hypothesis {
  const { dimension } = dictionary;
  const cells = DICTIONARY_CELLS[dimension - 1];
  // Squeezed toward the ends, as the polynomials' own oscillations are.
  const points = Float64Array.from(
    multiDegrees(dimension, cells).flat(),
    (tick) => (1 - Math.cos((Math.PI * tick) / cells)) / 2,
  );
  const share = largestEnergyGap(dictionary.features(points, 1), legendreFeatures(dimension, p, points), B0) / delta;
  return {
    name: "dictionary",
    statement: "each sub-network is within delta of its Legendre polynomial",
    status: share <= 1 ? "sampled" : "fails",
    detail: `in float64, at ${points.length / dimension} points, the largest error is ${share.toPrecision(2)} delta`,
  };
}
