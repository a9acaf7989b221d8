// The first screen of `plan`: the main sizes of each mode, what each mode is, and how far it can be trusted.
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import type { Plan, PlanResult } from "../../bounds/plans/plan.js";
import { outlookOf } from "../../bounds/plans/verdict.js";
import { standingLabels } from "../../core/standing.js";
import { type Block, type Document, type Inline, plainText, type Table } from "./document.js";
import { inputName } from "./input-names.js";
import { byMode, shortfallTable, vacuity } from "./plan.js";
import { nextCommand, paragraph } from "./screen.js";

/** One mode's column, as text. A row that no column has is left out. */
export interface ScreenColumn {
  readonly mode: string;
  readonly cells: Readonly<Partial<Record<keyof typeof ROW_LABELS, string>>>;
}

const ROW_LABELS = {
  m: "sub-networks m",
  T: "gradient steps T",
  Ns: "sample points N_s",
  shape: "width x depth",
  order: "best smoothness n",
  error: "squared error at most",
  fail: "chance of failure",
  outlook: "could be run",
  hypotheses: "hypotheses",
};

const OUTLOOK_WORDS = {
  "one computer": "yes",
  supercomputer: "supercomputer",
  "not today": "not today",
  never: "never",
};

export function sizeCells(plan: Readonly<Record<"m" | "T" | "Ns" | "W" | "L", Quantity>>) {
  const { m, T, Ns, W, L } = plan;
  return { m: m.value, T: T.value, Ns: Ns.value, shape: `${W.value} x ${L.value}` };
}

export function screenColumn(mode: string, plan: Plan, { budgets }: Pick<PlanResult, "budgets">): ScreenColumn {
  const cells = {
    ...sizeCells(plan),
    ...(budgets && { order: String(plan.smoothness) }),
    error: plan.vacuous ? "no bound" : plan.roundedUp.squaredError,
    fail: plan.roundedUp.fail,
    outlook: OUTLOOK_WORDS[outlookOf(plan.operations, plan.years)],
  };
  return { mode, cells };
}

export function screenTable(caption: string, columns: readonly ScreenColumn[], notes: readonly Inline[]): Table {
  const rows = Object.entries(ROW_LABELS).flatMap(([key, label]) => {
    const cells = columns.map(({ cells }) => cells[key as keyof typeof ROW_LABELS] ?? "");
    return cells.some(Boolean) ? [[label, ...cells]] : [];
  });
  const modeColumns = columns.map(({ mode }) => ({ key: mode, label: mode, align: "right" as const }));
  return { kind: "table", caption, columns: [{ key: "quantity", label: "" }, ...modeColumns], rows, notes };
}

function inputValues({ inputs }: Plan, names: readonly string[]): string {
  return inputs
    .filter(({ name }) => names.includes(name))
    .map(({ symbol, value }) => `${plainText(inputName(symbol))} = ${value.value}`)
    .join(", ");
}

/** What each mode is, and then the standings. */
export function modeNotes(plans: readonly (readonly [string, Plan])[]): Inline[] {
  const standingOf = (plan: Plan) => {
    const constants = inputValues(plan, ["C", "Cp", "Cpp"]);
    const unused = plan.unusedFlags.length > 0 ? ` It does not use ${plan.unusedFlags.join(", ")}.` : "";
    return [`${standingLabels[plan.standing]}${constants && `, taking ${constants}`}.${unused}`];
  };
  const meanings = plans.map(([mode, { summary }]) => `${mode} is ${summary}`);
  const standings = byMode(plans, standingOf).map(plainText);
  return [`${meanings.join("; ")}.`, `Standing of ${standings.join(" Of ")}`, ...byMode(plans, vacuity)];
}

export function lowerOrderNotes(plans: readonly (readonly [string, Plan])[]): string[] {
  const savings = plans.flatMap(([mode, { lowerOrder }]) =>
    lowerOrder ? [`${mode} (m = ${lowerOrder.m.value} at n = ${lowerOrder.smoothness})`] : [],
  );
  return savings.length > 0 ? [`A lower --smoothness also holds, and needs less in ${savings.join(", ")}.`] : [];
}

export function omissionNotes(omitted: Readonly<Record<string, string | undefined>>): string[] {
  return Object.entries(omitted).map(([mode, reason]) => `${mode} is left out: ${reason}.`);
}

/** "The sizes for ..." or, with budgets, "The least error ...". */
export function screenCaption(subject: string, eps: string, { budgets }: Pick<PlanResult, "budgets">): string {
  if (!budgets) return `Sizes for a squared H^1 error of eps = ${eps}, ${subject}`;
  const caps = Object.entries(budgets).map(([size, most]) => `${size} <= ${most.value}`);
  return `The least squared H^1 error with ${caps.join(", ")}, ${subject}`;
}

/** The tables of the modes that have a plan and of those whose budget is short, the decisive one first. */
export function withShortfalls(sizes: readonly Block[], { noGuarantee = {}, met }: Partial<PlanResult>): Block[] {
  const shortfalls = shortfallTable(Object.entries(noGuarantee)).map((table) => ({ ...table, notes: [] }));
  return met ? [...sizes, ...shortfalls] : [...shortfalls, ...sizes];
}

export function assumptionNote(plans: readonly (readonly [string, Plan])[], { norm }: PlanResult): string[] {
  const explicit = plans.find(([mode]) => mode !== "printed");
  if (!explicit) return [];
  const [mode, plan] = explicit;
  const space = norm === "sup" || mode === "runnable" ? "W^{n,inf}" : "H^n";
  const exception = space === "H^n" && plans.some(([other]) => other === "runnable") ? " (runnable: W^{n,inf})" : "";
  const bounds = `the solution's ${space} norm${exception} is at most ${inputValues(plan, ["F"])}`;
  return [`Assumed: ${bounds}; w >= ${inputValues(plan, ["c0"])}; the data are at most ${inputValues(plan, ["B0"])}.`];
}

export function planScreen(result: PlanResult): Document {
  const plans = Object.entries(result.plans);
  const omissions = omissionNotes(result.omitted);
  if (plans.length === 0) {
    return [...withShortfalls([], result), ...omissions.map(paragraph)];
  }
  const [, first] = plans[0];
  const setting = `at ${inputValues(first, result.budgets ? ["d"] : ["d", "n"])}`;
  const table = screenTable(
    screenCaption(setting, first.roundedUp.eps, result),
    plans.map(([mode, plan]) => screenColumn(mode, plan, result)),
    [...modeNotes(plans), ...assumptionNote(plans, result), ...lowerOrderNotes(plans), ...omissions],
  );
  return withShortfalls([table], result);
}

export function planCommand(typed: readonly string[]): Block {
  const purpose = "Sizes are rounded to nearest, and bounds upward. For every size and assumption:";
  return nextCommand(purpose, [...typed, "--explain"]);
}
