// What `plan` shows: the modes' sizes side by side, what each assumes, and whether it could be run.
import type { Shortfall } from "../../bounds/plans/inversion.js";
import type { Plan, PlanQuantity, PlanResult } from "../../bounds/plans/plan.js";
import { standingLabels } from "../../core/standing.js";
import { numberCell, quantityCell } from "./cells.js";
import { derivationBlocks } from "./derivation.js";
import type { Block, Document, Inline, Table, Typeset } from "./document.js";
import { joined } from "./document.js";
import { inputName } from "./input-names.js";

export type Plans = readonly (readonly [mode: string, plan: Plan])[];
type Row = readonly [key: PlanQuantity, latex: string, meaning: string];

const math = (text: string, latex: string): Typeset => ({ text, latex });
const EPS = math("eps", "\\varepsilon");

const SIZE_ROWS: readonly Row[] = [
  ["eps", "\\varepsilon", "squared H^1 error asked for"],
  ["h1Error", "\\sqrt{\\varepsilon}", "H^1 error asked for"],
  ["squaredError", "\\mathrm{error}^2", "squared error, where not eps"],
  ["m", "m", "sub-networks"],
  ["T", "T", "gradient steps"],
  ["Ns", "N_s", "sample points"],
  ["W", "W", "width"],
  ["L", "L", "depth"],
  ["p", "p", "polynomial degree"],
  ["B", "B", "initial range"],
  ["eta", "\\eta", "inner radius"],
  ["zeta", "\\zeta", "outer radius"],
  ["lambda", "\\lambda", "step size"],
  ["C1", "\\tilde{C}_1", "exponent of m"],
  ["C2", "\\tilde{C}_2", "exponent of T"],
  ["C3", "\\tilde{C}_3", "exponent of Ns"],
  ["fail", "p_{\\mathrm{fail}}", "chance of failure"],
  ["operations", "\\mathrm{operations}", "cost of training"],
];
const BUDGET_ROWS: readonly Row[] = [
  ["tau", "\\tau", "allowance for each term"],
  ["xi", "\\xi", "chance of a bad start, and of a bad sample"],
];
const FACTOR_ROWS: readonly Row[] = [
  ["mbar", "\\bar{m}", "targets in the approximant"],
  ["R", "R", "copies of each target"],
  ["Q", "Q", "draws for each copy"],
];
const CAUSES = {
  Q: "Q, the wait for a random start to land near a target in all its weights at once",
  R: "R, the copies that make the outer weights small",
  mbar: "mbar, the size of the approximant",
};

/** A row for each quantity that some plan has, with a cell for each plan. */
export function quantityRows(plans: readonly Partial<Pick<Plan, PlanQuantity>>[], rows = SIZE_ROWS): Inline[][] {
  return rows
    .filter(([key]) => plans.some((plan) => plan[key]))
    .map(([key, latex, meaning]) => [
      math(key === "h1Error" ? "sqrt(eps)" : key, latex),
      meaning,
      ...plans.map(({ [key]: value }) => (value ? quantityCell(value) : "")),
    ]);
}

/** What the letters of these sizes stand for, in one note. */
export function sizeLegend(sizes: readonly PlanQuantity[]): Inline {
  const meanings = sizes.flatMap((size) =>
    SIZE_ROWS.filter(([key]) => key === size).map(([key, latex, meaning]) => [math(key, latex), `: ${meaning}`]),
  );
  return [...joined(meanings, "; "), "."];
}

function sideBySide(caption: Inline, rows: readonly Row[], all: Plans, notes: Inline[]): Table[] {
  const plans = all.filter(([, plan]) => rows.some(([key]) => plan[key]));
  if (plans.length === 0) return [];
  const columns = [
    { key: "quantity", label: "", stub: true },
    { key: "meaning", label: "" },
    ...plans.map(([mode, { standing }]) => ({ key: mode, label: mode, align: "right" as const, standing })),
  ];
  const cells = quantityRows(
    plans.map(([, plan]) => plan),
    rows,
  );
  return [{ kind: "table", caption, columns, rows: cells, notes }];
}

/** Modes with the same thing to say share a line. */
export function byMode(plans: Plans, wordsFor: (plan: Plan) => readonly (string | Typeset)[]): Inline[] {
  const lines = new Map<string, { modes: string[]; words: readonly (string | Typeset)[] }>();
  for (const [mode, plan] of plans) {
    const words = wordsFor(plan);
    const key = JSON.stringify(words);
    if (words.length > 0) lines.set(key, { modes: [...(lines.get(key)?.modes ?? []), mode], words });
  }
  return [...lines.values()].map(({ modes, words }) => [`${modes.join(", ")}: `, ...words]);
}

function assumptions({ standing, inputs, unusedFlags, notes }: Plan) {
  const etaIsGiven = inputs.some(({ name, origin }) => name === "eta" && origin === "given");
  // The caption has d, n and eps. Only one of beta and eta sets the inner radius.
  const leftOut = ["d", "n", "eps", etaIsGiven ? "beta" : "eta"];
  const values = inputs
    .filter(({ name }) => !leftOut.includes(name))
    .map(({ symbol, value, origin }) => [
      inputName(symbol),
      " = ",
      quantityCell(value),
      origin === "assumed" ? " (assumed)" : "",
    ]);
  const unused = unusedFlags.length > 0 ? [`It does not use ${unusedFlags.join(", ")}.`] : [];
  return [`${standingLabels[standing]}, with `, ...joined(values, ", "), [".", ...notes, ...unused].join(" ")];
}

export function vacuity({ vacuous, trivial, C3 }: Plan) {
  if (!vacuous) return [];
  // Only the printed theorem has the exponent C3, and its failure probability is 2 eps^C3.
  const cause = C3
    ? ["it may fail for certain, or is not below C"]
    : ["the zero function already reaches ", quantityCell(trivial)];
  return ["this ", EPS, " says nothing, as ", ...cause, "."];
}

function orderNote({ smoothness, lowerOrder }: Plan, hasBudgets: boolean) {
  if (hasBudgets) return [`of the Sobolev orders that were tried, n = ${smoothness} gives the least `, EPS, "."];
  if (!lowerOrder) return [];
  const sizes = (["m", "T", "Ns"] as const).map((size) => [`${size} = `, quantityCell(lowerOrder[size])]);
  const opening = `the solution has the lower order n = ${lowerOrder.smoothness} too, which needs less: `;
  return [opening, ...joined(sizes, ", "), "."];
}

function sufficiency(plans: Plans, result: PlanResult): string {
  // A problem's plans are shown even where one of their hypotheses fails.
  if ("hypotheses" in result) return "A plan's sizes are enough only if its hypotheses hold, and smaller ones may do.";
  const isChanged = plans.some(([, { standing }]) => standing === "supplied");
  return isChanged
    ? "The sizes follow from your change, and nothing shows that they are enough."
    : "The sizes are sufficient, not necessary.";
}

function sizesCaption(plans: Plans, { norm, budgets }: PlanResult): Inline {
  const problem = plans[0][1].inputs
    .filter(({ name }) => name === "d" || (name === "n" && !budgets))
    .map(({ symbol, value }) => [symbol, " = ", quantityCell(value)]);
  const caps = Object.entries(budgets ?? {}).map(([size, most]) => [size, math(" <= ", "\\le"), quantityCell(most)]);
  const bounded = math("W^{n,inf}", "W^{n,\\infty}");
  const space = norm === "sup" || plans[0][0] === "runnable" ? bounded : math("H^n", "H^n");
  const hasException = space !== bounded && plans.some(([mode]) => mode === "runnable");
  const exception = hasException ? [" (runnable: ", bounded, ")"] : [];
  const subject = budgets
    ? ["The least ", EPS, " (rounded up) with ", ...joined(caps, ", ")]
    : ["Sizes for the deep Ritz method"];
  const setting = [", at ", ...joined(problem, ", "), ", solution in ", space, ...exception, ". "];
  return [...subject, ...setting, EPS, " bounds the squared ", math("H^1", "H^1"), " error."];
}

function planBlocks(plans: Plans, result: PlanResult): Block[] {
  if (plans.length === 0) return [];
  const termNote = [
    "The squared error is at most ",
    math(
      "2 (E_app + E_opt + 2 E_sta)/min(c0, 1)",
      "2(E_{\\mathrm{app}}+E_{\\mathrm{opt}}+2E_{\\mathrm{sta}})/\\min(c_0,1)",
    ),
    ", so each term costs a third of ",
    EPS,
    ". A run can fail through its random start or through its sample points.",
  ];
  const dominance = ({ dominantFactor }: Plan) => (dominantFactor ? [`m is mostly ${CAUSES[dominantFactor]}.`] : []);
  return [
    ...sideBySide(sizesCaption(plans, result), SIZE_ROWS, plans, [
      ...byMode(plans, vacuity),
      ...byMode(plans, (plan) => orderNote(plan, result.budgets !== undefined)),
      ...byMode(plans, assumptions),
      `${sufficiency(plans, result)} The guarantee is for the exact sizes, not for these rounded ones.`,
    ]),
    ...sideBySide("Budget of the approximation, optimisation and statistical errors", BUDGET_ROWS, plans, [termNote]),
    ...sideBySide(
      ["Factors of ", math("m = mbar R Q", "m = \\bar{m} R Q")],
      FACTOR_ROWS,
      plans,
      byMode(plans, dominance),
    ),
    { kind: "paragraph", text: "Could it be run?" },
    { kind: "list", items: byMode(plans, ({ verdict }) => [verdict]) },
  ];
}

export function shortfallTable(shortfalls: [string, Shortfall][]): Table[] {
  if (shortfalls.length === 0) return [];
  const numbers = [
    { key: "budget", label: "budget" },
    { key: "needed", label: "needed" },
    { key: "eps", label: ["even for ", EPS] },
    { key: "smoothness", label: "at the best order" },
  ];
  const columns = [
    { key: "mode", label: "mode" },
    { key: "short", label: "short of" },
    ...numbers.map((column) => ({ ...column, align: "right" as const })),
  ];
  const rows = shortfalls.flatMap(([mode, { eps, short, smoothness }]) =>
    short.map(({ size, budget, needed }) => [
      mode,
      size,
      quantityCell(budget),
      quantityCell(needed),
      numberCell(eps),
      numberCell(smoothness),
    ]),
  );
  const notes = [["A larger ", EPS, " says nothing: the zero function meets it, or (printed) failure may be certain."]];
  return [{ kind: "table", caption: "No guarantee within these budgets", columns, rows, notes }];
}

export function planDocument(result: PlanResult): Document {
  const plans = Object.entries(result.plans);
  const shortfalls = shortfallTable(Object.entries(result.noGuarantee ?? {}));
  const sizes = planBlocks(plans, result);
  return [
    ...(result.met ? [...sizes, ...shortfalls] : [...shortfalls, ...sizes]),
    ...Object.entries(result.omitted).map(([mode, reason]): Block => {
      return { kind: "paragraph", text: `Mode ${mode} is left out: ${reason}.` };
    }),
    ...plans.flatMap(([mode, { summary, derivation }]): Block[] =>
      derivation
        ? [{ kind: "heading", text: `Derivation of ${mode}: ${summary}` }, ...derivationBlocks(derivation)]
        : [],
    ),
  ];
}
