// A problem written out as mathematics, in plain text and in LaTeX.

import type { Spelled } from "../../../bounds/engine/describe.js";
import { type Expression, variable } from "../../../formula/expression.js";
import { toLatex } from "../../../formula/latex.js";
import { parseSpatialFormula } from "../../../formula/parse.js";
import { toText } from "../../../formula/text.js";
import { type BoundaryCondition, conditionsOf, isPlainCondition } from "../../../problems/boundary.js";
import { isAuto } from "../../../problems/data.js";
import { type EllipticProblem, type Problem, type ProblemSource, typedConditions } from "../../../problems/problem.js";
import { readWhere } from "../../../problems/read-where.js";

const spelled = (expression: Expression): Spelled => ({ text: toText(expression), latex: toLatex(expression) });

const concatenated = (...parts: Spelled[]): Spelled => ({
  text: parts.map(({ text }) => text).join(""),
  latex: parts.map(({ latex }) => latex).join(" "),
});
const fixed = (text: string, latex = text): Spelled => ({ text, latex });
const separated = (parts: Spelled[], separator: Spelled) => parts.flatMap((part) => [separator, part]).slice(1);

/** From the ends as they were typed, since the domain holds them rounded. */
function domainOf(domain: ProblemSource["domain"], dimension: number): Spelled {
  const typed = (value: string | number) => spelled(parseSpatialFormula(String(value), { dimension }));
  const tuple = (values: readonly (string | number)[]) =>
    concatenated(fixed("("), ...separated(values.map(typed), fixed(", ")), fixed(")"));
  if ("ball" in domain) {
    const { center, radius } = domain.ball;
    const opening = fixed("{x : |x - ", "\\{x : \\lvert x -");
    return concatenated(opening, tuple(center), fixed("| < ", "\\rvert <"), typed(radius), fixed("}", "\\}"));
  }
  const product = (box: readonly (readonly (string | number)[])[]) =>
    concatenated(...separated(box.map(tuple), fixed(" x ", "\\times")));
  const cube = dimension === 1 ? fixed("(0, 1)") : fixed(`(0, 1)^${dimension}`, `(0, 1)^{${dimension}}`);
  const whole = "box" in domain ? product(domain.box) : cube;
  return concatenated(...separated([whole, ...(domain.without ?? []).map(product)], fixed(" less ", "\\setminus")));
}

/** The left side of a condition, for the function u. */
function leftSide(condition: BoundaryCondition, u: Spelled): Spelled {
  if (condition.kind === "dirichlet") return u;
  const flux = fixed(`d${u.text}/dn`, `\\partial ${u.latex}/\\partial n`);
  if (condition.kind !== "robin") return flux;
  return concatenated(flux, fixed(" + ("), spelled(condition.coefficient), fixed(") "), u);
}

/** Written out, a derived formula can be thousands of times longer than the solution's. */
function rightSides({ boundary, source }: EllipticProblem): Spelled[] {
  const typed = typedConditions(source);
  return conditionsOf(boundary).map((condition, index) => {
    const isDerived = isAuto(String(typed[index].dirichlet ?? typed[index].neumann));
    return isDerived ? leftSide(condition, fixed("u0", "u_0")) : spelled(condition.value);
  });
}

/** Each condition with the part on which it holds. */
function conditionsByPart(problem: EllipticProblem): Spelled[] {
  const { boundary, source, domain } = problem;
  const values = rightSides(problem);
  const equations = conditionsOf(boundary).map((condition, index) => {
    const { where } = typedConditions(source)[index];
    const rest = index === 0 ? "the boundary" : "the rest of the boundary";
    const place =
      where === undefined ? fixed(` on ${rest}`, `\\ \\text{ on ${rest}}`) : placeOf(where, domain.dimension);
    return concatenated(leftSide(condition, fixed("u")), fixed(" = "), values[index], place);
  });
  if (boundary.kind !== "pure-neumann") return equations;
  return [...equations, fixed("the mean of u is 0", "\\int_\\Omega u = 0")];
}

function placeOf(where: string, dimension: number): Spelled {
  const signs = { "=": "=", "<": "<", ">": ">", "<=": "\\le", ">=": "\\ge" };
  const limits = readWhere(where, dimension).map(({ axis, relation, formula }) =>
    concatenated(spelled(variable(`x${axis + 1}`)), fixed(` ${relation} `, signs[relation]), spelled(formula)),
  );
  return concatenated(fixed(" where ", "\\ \\text{ where }"), ...separated(limits, fixed(", ")));
}

/** A problem as mathematics: what is asked, and then its data. */
export function statementOf(problem: Problem): { equations: Spelled[]; data: Spelled[] } {
  const { source, exact } = problem;
  const domain = concatenated(fixed("Omega = ", "\\Omega ="), domainOf(source.domain, problem.domain.dimension));
  const solution = exact ? [concatenated(fixed("u0 = ", "u_0 ="), spelled(exact))] : [];
  if (problem.kind === "regression") {
    const { order } = problem;
    const goal = fixed(`minimise ||u - u0|| in H^${order}`, `\\min_u \\lVert u - u_0 \\rVert_{H^${order}(\\Omega)}^2`);
    return { equations: [goal], data: [domain, ...solution] };
  }
  const { boundary } = problem;
  const equation = fixed("-Laplace(u) + w u = h in Omega", "-\\Delta u + w u = h \\ \\text{ in } \\Omega");
  const h = isAuto(String(source.h)) ? fixed("-Laplace(u0) + w u0", "-\\Delta u_0 + w u_0") : spelled(problem.h);
  const data = [domain, concatenated(fixed("w = "), spelled(problem.w)), concatenated(fixed("h = "), h)];
  if (!isPlainCondition(boundary)) {
    return { equations: [equation, ...conditionsByPart(problem)], data: [...data, ...solution] };
  }
  const allRound = fixed(" = g on its boundary", "= g \\ \\text{ on } \\partial\\Omega");
  return {
    equations: [equation, concatenated(leftSide(boundary, fixed("u")), allRound)],
    data: [...data, concatenated(fixed("g = "), ...rightSides(problem)), ...solution],
  };
}
