// A problem written out as mathematics, in plain text and in LaTeX.

import type { Spelled } from "../../../bounds/engine/describe.js";
import type { Expression } from "../../../formula/expression.js";
import { toLatex } from "../../../formula/latex.js";
import { parseSpatialFormula } from "../../../formula/parse.js";
import { toText } from "../../../formula/text.js";
import { isAuto } from "../../../problems/data.js";
import type { Problem, ProblemSource } from "../../../problems/problem.js";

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
  if ("box" in domain) return concatenated(...separated(domain.box.map(tuple), fixed(" x ", "\\times")));
  return dimension === 1 ? fixed("(0, 1)") : fixed(`(0, 1)^${dimension}`, `(0, 1)^{${dimension}}`);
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
  const { kind, value } = problem.boundary;
  const onBoundary = (u: Spelled) =>
    kind === "neumann" ? fixed(`d${u.text}/dn`, `\\partial ${u.latex}/\\partial n`) : u;
  // Written out, a derived formula can be thousands of times longer than the solution's.
  const datum = (name: string, key: "h" | typeof kind, typed: Expression, derived: Spelled) =>
    concatenated(fixed(`${name} = `), isAuto(String(source[key])) ? derived : spelled(typed));
  return {
    equations: [
      fixed("-Laplace(u) + w u = h in Omega", "-\\Delta u + w u = h \\ \\text{ in } \\Omega"),
      concatenated(onBoundary(fixed("u")), fixed(" = g on its boundary", "= g \\ \\text{ on } \\partial\\Omega")),
    ],
    data: [
      domain,
      concatenated(fixed("w = "), spelled(problem.w)),
      datum("h", "h", problem.h, fixed("-Laplace(u0) + w u0", "-\\Delta u_0 + w u_0")),
      datum("g", kind, value, onBoundary(fixed("u0", "u_0"))),
      ...solution,
    ],
  };
}
