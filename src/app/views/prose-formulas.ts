// The catalogue's prose spells its formulas in ASCII, as in "beta <= (2d + 2n)/(n - mu - 1)". This finds and typesets them.
import { numberLatex } from "../../arithmetic/number-latex.js";
import { variable } from "../../formula/expression.js";
import { toLatex } from "../../formula/latex.js";
import { isNumeral } from "./cells.js";
import { type Inline, pieces, type Typeset } from "./document.js";

const NAMED: Readonly<Record<string, string>> = {
  eps: "\\varepsilon",
  Ns: "N_s",
  mbar: "\\bar{m}",
  Mbar: "\\bar{M}",
  l1: "\\ell^1",
  l2: "\\ell^2",
  rate: "\\mathrm{rate}",
  inf: "\\infty",
  ln: "\\ln",
  cos: "\\cos",
  pi: "\\pi",
  max: "\\max",
  min: "\\min",
  sqrt: "\\sqrt",
  "<=": "\\le",
  ">=": "\\ge",
  "*": "^*",
};

// The letters a, A and I are words, and a letter after an apostrophe or a point ends one.
const NAME = String.raw`(?:eps|Ns|[mM]bar|mu|pi|beta|eta|zeta|xi|delta|lambda|e[mTN]|(?<=\^-)rate|[b-zB-HJ-Z]\d?)(?![A-Za-zö]|\.[a-z])(?:'+(?!s)|\*(?![\w(]))?`;
const NUMBER = String.raw`\d+(?:\.\d+)?(?:e[-+]?\d+)?`;
const MOST_NESTING = 3;

/** Factors joined by operators or by spaces, with brackets nested up to `depth` deep. */
function formulaPattern(depth: number): string {
  const inner = depth > 0 ? formulaPattern(depth - 1) : undefined;
  const bracket = inner ? String.raw`|(?:sqrt|ln|cos|max|min|ceil)?\(${inner}(?:, ${inner})?\)` : "";
  const atom = `(?:${NAME}|${NUMBER}(?![\\d.]\\d)${bracket})`;
  return String.raw`${atom}(?:(?: (?:[<>]=?|[-+=]) |[/ ]|\^-?)?${atom})*`;
}

/** These have a script in braces, and the renderers already know them. */
const SPACE = String.raw`[HLW]\^(?:\{[a-z\d,]+\}|inf\b)`;
/** A number that follows one of these words is no factor. */
const REFERENCE = String.raw`(?:Theorem|Lemma|Proposition|Corollary|Remark|Table|Figure|Section|Appendix) [\w.]+`;
const CANDIDATE = new RegExp(
  String.raw`${SPACE}|${REFERENCE}|(?<![\w'./^-])((?:(?<= )-(?=\d))?${formulaPattern(MOST_NESTING)})(?![\w/^])`,
  "g",
);

/** Turns the brackets after a root or a power into braces, and those of ceil into its own. */
function withGroups(tokens: readonly string[]): string[] {
  const closers: string[] = [];
  return tokens.map((token, index) => {
    if (token === ")") return closers.pop() ?? token;
    if (token === "ceil") return "";
    if (token !== "(") return token;
    const brackets = { "\\sqrt": ["{", "}"], "^": ["{", "}"], ceil: ["\\lceil", "\\rceil"] }[tokens[index - 1]];
    const [opener, closer] = brackets ?? ["(", ")"];
    closers.push(closer);
    return opener;
  });
}

function latexOf(formula: string, symbols: ReadonlyMap<string, string>): string {
  const spelled = (token: string) => {
    if (isNumeral(token) && token.includes("e")) return numberLatex(token);
    const isName = /^[a-z]/i.test(token) && token !== "ceil";
    return symbols.get(token) ?? NAMED[token] ?? (isName ? toLatex(variable(token)) : token);
  };
  const bracketed = formula.replace(/\^(-[\w.]+|[\w.]{2,})/g, "^($1)");
  const tokens = bracketed.match(/[a-z]+\d?|[\d.]+(?:e[-+]?\d+)?|[<>]=|\S/gi) ?? [];
  return withGroups(tokens.map(spelled))
    .join(" ")
    .replace(/(?<!\\[a-z]+) | (?![a-z])/gi, "");
}

/** The same text, with each formula typeset. `symbols` gives the LaTeX of names. It is not for a user's text. */
export function withFormulasTypeset(prose: Inline, symbols: ReadonlyMap<string, string>): (string | Typeset)[] {
  return pieces(prose).flatMap((part) => {
    if (typeof part !== "string") return part;
    const parts: (string | Typeset)[] = [];
    let done = 0;
    for (const { 1: formula, index } of part.matchAll(CANDIDATE)) {
      if (formula === undefined || !/[a-z]|^-/i.test(formula)) continue;
      parts.push(part.slice(done, index), { text: formula, latex: latexOf(formula, symbols) });
      done = index + formula.length;
    }
    return [...parts, part.slice(done)].filter(Boolean);
  });
}
