// Theorem 2 of DRM Revisited, and its three terms as they were measured on one run.

import type { Decomposition } from "../../workflows/error-terms/decompose.js";
import { roundedCell } from "./cells.js";
import { type Block, columnsOf, type Document, type Inline, type Typeset } from "./document.js";

const measuredCell = (value: number | null | undefined, otherwise = "needs exact") =>
  typeof value === "number" ? roundedCell(value) : otherwise;

const termSymbol = (name: string): Typeset => ({ text: `E_${name}`, latex: `\\mathcal{E}_{\\mathrm{${name}}}` });

function standingOf({ uncertainty, whyUnreliable }: Decomposition): Inline {
  if (whyUnreliable) return `Standing: estimated, and not reliable, since ${whyUnreliable}.`;
  return ["Standing: estimated, with a quadrature error of about ", roundedCell(uncertainty, 1), "."];
}

function termsTable(decomposition: Decomposition): Block {
  const { approximation, optimisation, statistical, constants } = decomposition;
  const terms = [
    {
      symbol: termSymbol("app"),
      kind: "approximation",
      method: "An upper estimate, from the best network that a search found.",
      ...approximation,
    },
    {
      symbol: termSymbol("opt"),
      kind: "optimisation",
      method: "The output's loss less that network's; it may be negative.",
      ...optimisation,
    },
    {
      symbol: termSymbol("sta"),
      kind: "statistical",
      method: "A lower estimate: the largest gap between energy and loss that a search found.",
      ...statistical,
    },
  ];
  const origin = constants.enclosed ? "constants that are enclosed rigorously" : "estimated constants";
  const standing: Inline = [
    ...[standingOf(decomposition)].flat(),
    ` The bounds' formulas are derived here (not machine-checked), and taken at ${origin}: B0 = `,
    roundedCell(constants.B0),
    ", c0 = ",
    roundedCell(constants.c0),
    ".",
  ];
  return {
    kind: "table",
    caption: "The three terms, measured beside their bounds",
    columns: columnsOf(["term", "error"], ["measured", "bound"]),
    rows: terms.map(({ symbol, kind, measured, bound }) => [
      symbol,
      kind,
      measuredCell(measured),
      measuredCell(bound, "none"),
    ]),
    notes: [...terms.map(({ symbol, method, note }): Inline => [symbol, `: ${method} Bound: ${note}`]), standing],
  };
}

function totalsTable({ squaredError, total, statistical, reliable }: Decomposition): Block {
  const standing = reliable ? "estimated" : "estimated, and not reliable";
  return {
    kind: "table",
    caption: "Both sides of Theorem 2",
    columns: columnsOf(["quantity"], ["measured"]),
    rows: [
      ["squared H^1 error of the output", measuredCell(squaredError)],
      ["right side, with the two gaps below", measuredCell(total?.tight)],
      [["right side, with ", termSymbol("sta")], measuredCell(total?.measured)],
      ["gap between energy and loss, at the output", measuredCell(statistical.atOutput)],
      ["the same gap at the approximant", measuredCell(statistical.atApproximant)],
    ],
    notes: [
      ["The proof needs only these two gaps, which it bounds by twice ", termSymbol("sta"), `. Standing: ${standing}.`],
    ],
  };
}

const APP = termSymbol("app").latex;
const OPT = termSymbol("opt").latex;
const STA = termSymbol("sta").latex;

const INTRODUCTION: Inline = [
  "Theorem 2 bounds the error of the output ",
  { text: "u", latex: "u" },
  " by three terms. Here ",
  { text: "ubar", latex: "\\bar{u}" },
  " is an approximant, ",
  { text: "L", latex: "\\mathcal{L}" },
  " is the energy, and ",
  { text: "Lhat", latex: "\\widehat{\\mathcal{L}}" },
  " is the loss on the samples. The paper constructs its approximant. ",
  "Its proof holds for any network of the class, and ours comes from a search.",
];

const EQUATIONS: readonly Typeset[] = [
  {
    text: "||u - u0||^2 <= 2/min(c0, 1) (E_app + E_opt + 2 E_sta)",
    latex: `\\|u - u_0\\|_{H^1}^2 \\le \\frac{2}{\\min(c_0, 1)} (${APP} + ${OPT} + 2 ${STA})`,
  },
  {
    text: "E_app = max(B0, 1)/2 ||ubar - u0||^2",
    latex: `${APP} = \\frac{\\max(B_0, 1)}{2} \\|\\bar{u} - u_0\\|_{H^1}^2`,
  },
  {
    text: "E_opt = Lhat(u) - Lhat(ubar)",
    latex: `${OPT} = \\widehat{\\mathcal{L}}(u) - \\widehat{\\mathcal{L}}(\\bar{u})`,
  },
  {
    text: "E_sta = sup |L(v) - Lhat(v)|",
    latex: `${STA} = \\sup_v \\lvert \\mathcal{L}(v) - \\widehat{\\mathcal{L}}(v) \\rvert`,
  },
];

export const errorTermsDocument = (terms: Decomposition): Document => [
  { kind: "paragraph", text: INTRODUCTION },
  ...EQUATIONS.map((math): Block => ({ kind: "equation", math })),
  termsTable(terms),
  totalsTable(terms),
];
