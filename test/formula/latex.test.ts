import { expect, test } from "vitest";
import { call, literal, variable } from "../../src/formula/expression.js";
import { conditionToLatex, toLatex } from "../../src/formula/latex.js";
import { parseCondition, parseFormula } from "../../src/formula/parse.js";

const tex = String.raw;

test.each([
  ["2 * W^L * sqrt(L) * B^(L - 1)", tex`2 W^{L} \sqrt{L} B^{L - 1}`],
  ["λ_1 * Δt + δ", tex`\lambda_{1} \thinspace \mathrm{{\Delta}t} + \delta`],
  ["bias * size * a", tex`\mathrm{bias} \thinspace \mathrm{size} \thinspace a`],
  ["ceil(log2(d + n - 1))", tex`\left\lceil \log_{2}\left(d + n - 1\right) \right\rceil`],
  ["binomial(n + d, d) / (n - 1)!", tex`\frac{\binom{n + d}{d}}{\left(n - 1\right)!}`],
  ["a - (b - c) + (-d) * x1", tex`a - \left(b - c\right) + \left(-d x_{1}\right)`],
  ["(a/b)^2 + (a^b)^c", tex`\left(\frac{a}{b}\right)^{2} + \left(a^{b}\right)^{c}`],
  ["(-a)^2 * -b", tex`\left(-a\right)^{2} \left(-b\right)`],
  ["2 * 3^n * (1/2)", tex`2 \cdot 3^{n} \cdot \frac{1}{2}`],
  ["2.5e-03^mu * 1e6", tex`\left(2.5 \cdot 10^{-3}\right)^{\mu} \cdot 10^{6}`],
  ["log1p(-p) * expm1(t)", tex`\log\left(1 -p\right) \left(\exp\left(t\right) - 1\right)`],
  ["abs(N_s) * sech(pi)", tex`\left|N_{s}\right| \operatorname{sech}\left(\pi\right)`],
])("%s", (formula, latex) => {
  expect(toLatex(parseFormula(formula))).toBe(latex);
});

test("the caller spells symbols and functions, and never gets a double superscript", () => {
  const formula = parseFormula("cover(eps) * B^2 * toString", { functions: { cover: 1 } });
  const spellings = {
    symbols: { eps: tex`\varepsilon`, B: "B^*" },
    functions: { cover: ([radius]) => `N(${radius})` },
  };
  expect(toLatex(formula, spellings)).toBe(tex`N(\varepsilon) \left(B^*\right)^{2} \thinspace \mathrm{toString}`);
  expect(conditionToLatex(parseCondition("0 < eps <= 1"), spellings)).toBe(tex`0 < \varepsilon \le 1`);
});

test("no name becomes a command, even in a tree that was not parsed", () => {
  expect(toLatex(parseFormula("input + a_b_c"))).toBe(tex`\mathrm{input} + a_{\mathrm{b\_c}}`);
  expect(toLatex(call(tex`\f{`, variable("$a%"), literal("1}")))).toBe(
    tex`\operatorname{?f?}\left(\mathrm{?a?}, 1?\right)`,
  );
});
