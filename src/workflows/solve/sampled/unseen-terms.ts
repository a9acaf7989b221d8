// A fit removes the smooth part of the data, so a spike that is small beside it can still be most of the error.
// The rule that ranges must be near what the samples saw is therefore applied to each term of a sum as well.
import { whyDataAreUnseen, whyExactIsUnseen } from "../../../certify/problem/sampled-ranges.js";
import { quote } from "../../../core/input-error.js";
import { type Expression, variablesOf } from "../../../formula/expression.js";
import { ZERO } from "../../../formula/simplify.js";
import { toText } from "../../../formula/text.js";
import { normalNames } from "../../../formula/vocabulary.js";
import type { PlainProblem } from "../../../problems/problem.js";
import type { SamplePoints } from "../../../problems/sampler.js";

const isConstant = (formula: Expression) => variablesOf(formula).length === 0;

/** The operands of which a node is a linear combination, if it is one. */
function linearParts(node: Expression): Expression[] | undefined {
  if (node.kind === "negate") return [node.operand];
  if (node.kind !== "binary" || node.operator === "^") return undefined;
  const { operator, left, right } = node;
  if (operator === "+" || operator === "-") return [left, right];
  if (isConstant(right)) return [left];
  return operator === "*" && isConstant(left) ? [right] : undefined;
}

/** The terms that vary, without their constant factors. A formula that is not a sum has none. */
function varyingTerms(formula: Expression): Expression[] {
  const nodes = new Set([formula]);
  const terms: Expression[] = [];
  for (const node of nodes) {
    const parts = linearParts(node);
    if (!parts) terms.push(node);
    for (const part of parts ?? []) nodes.add(part);
  }
  return terms.length > 1 ? terms.filter((term) => !isConstant(term)) : [];
}

const doubtOf = (key: string, term: Expression) =>
  `the term ${quote(toText(term))} of ${key} may be far larger or steeper somewhere than the samples saw`;

/** Why the samples may have missed a term of w, h or the boundary data, as a clause. */
export function whyTermIsUnseen(problem: PlainProblem, samples: SamplePoints): string | undefined {
  const { domain, boundary } = problem;
  for (const key of ["w", "h"] as const) {
    const unseen = varyingTerms(problem[key]).find((exact) => whyExactIsUnseen({ domain, exact }, samples.interior));
    if (unseen) return doubtOf(key, unseen);
  }
  // A term with an entry of the normal lives on two faces, which in many dimensions have too few samples to judge it.
  const normals = normalNames(domain.dimension);
  const unseen = varyingTerms(boundary.value)
    .filter((term) => !variablesOf(term).some((name) => normals.includes(name)))
    .find((value) => whyDataAreUnseen({ ...problem, w: ZERO, h: ZERO, boundary: { ...boundary, value } }, samples));
  return unseen && doubtOf(boundary.kind, unseen);
}
