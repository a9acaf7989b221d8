// What `plan` shows for a theorem file, and for our own modes with their analyses.

import type { Quantity } from "../../arithmetic/reals/quantity.js";
import type { ExploredPlans } from "../../bounds/plans/explore.js";
import type { TheoremPlan } from "../../bounds/theorems/plan-theorem.js";
import { analysisBlocks, withAnalyses } from "./analysis.js";
import { assumptionNotes, derivationSection, headingOf, inputsTable, provenance, titleOf } from "./bound.js";
import { formulaCommand, roundingNotes, settingNotes, VALUE_COLUMNS } from "./bound-screen.js";
import { quantityCell, rounded } from "./cells.js";
import type { Document, Table } from "./document.js";
import { type Figures, figuresWithin } from "./screen.js";

/** A gap below this is the rounding of the sizes and of float64. */
const CLOSED_GAP = 1e-9;

function caption({ optimality, gap = 0 }: TheoremPlan): string {
  if (optimality === undefined) return "Sizes for eps = ";
  if (optimality === "cheapest-found") return "The cheapest sizes found for an error of at most ";
  return `The cheapest sizes${gap > CLOSED_GAP ? `, to within a share of ${rounded(gap, 2)},` : ""} for an error of at most `;
}

const VERIFIED = "At exactly these sizes, the ranges, the assumptions and the error are verified by enclosure.";
const CHEAPEST_FOUND = "This is the cheapest found: the problem is not known to be convex, so cheaper sizes may exist.";

function optimalityNotes({ optimality, gap = 0 }: TheoremPlan): string[] {
  if (optimality === undefined) return [];
  return [
    VERIFIED,
    optimality === "convex"
      ? `The problem is convex in the logarithms of the sizes. The cost exceeds the least for positive sizes by a share of at most ${rounded(gap, 2)}, as estimated in float64.`
      : CHEAPEST_FOUND,
  ];
}

export function theoremPlanDocument(plan: TheoremPlan, forSpreadsheet = false): Document {
  const values = { ...plan.sizes, cost: plan.cost, error: plan.error };
  const sizes: Table = {
    kind: "table",
    caption: [caption(plan), quantityCell(plan.eps)],
    columns: VALUE_COLUMNS,
    rows: Object.entries(values).flatMap(([name, value]) =>
      value ? [[name, quantityCell(value), plan.meanings[name]]] : [],
    ),
    notes: [...optimalityNotes(plan), provenance(plan), ...assumptionNotes(plan), ...plan.notes],
    standing: plan.standing,
  };
  const document = [headingOf(plan), sizes, ...(plan.inputs.length > 0 ? [inputsTable(plan)] : [])];
  return [...withAnalyses(document, analysisBlocks(plan, values), forSpreadsheet), ...derivationSection(plan)];
}

/** The sizes must be used as they are, so they keep every digit. */
export function theoremPlanScreen(plan: TheoremPlan, figures: Figures, typed: readonly string[]): Document {
  const { sizes, cost, error, optimality, met } = plan;
  const values = { ...sizes, cost, error };
  const rows = [
    ...Object.entries(sizes).map(([name, { value }]) => [name, value, plan.meanings[name]]),
    ...(cost ? [["cost", figures(cost, "nearest"), plan.meanings.cost]] : []),
    ...(error ? [["error", figuresWithin(plan.eps.value, figures)(error, "up"), plan.meanings.error]] : []),
  ];
  const rounding = "If cut to three digits, a cost is rounded to nearest and an error up";
  const table: Table = {
    kind: "table",
    caption: `${caption(plan)}${plan.eps.value}${met ? "" : ", which do NOT guarantee that error"}`,
    columns: VALUE_COLUMNS,
    rows,
    notes: [
      `${titleOf(plan)}. ${provenance(plan)}`,
      ...(optimality ? [VERIFIED] : []),
      ...(optimality === "convex" ? ["That no sizes are cheaper is estimated in float64."] : []),
      ...(optimality === "cheapest-found" ? [CHEAPEST_FOUND] : []),
      ...settingNotes(plan),
      ...(cost || error ? roundingNotes(figures, rounding) : []),
    ],
  };
  return [table, ...analysisBlocks(plan, values), formulaCommand(typed)];
}

/** `plans` is the view of the sizes, to which the analyses are added. */
export function exploredPlanDocument(result: ExploredPlans, plans: Document, forSpreadsheet = false): Document {
  const analyses = Object.entries(result.plans).flatMap(([mode, plan]) =>
    analysisBlocks(plan, plan as unknown as Record<string, Quantity>, `mode ${mode}`),
  );
  // A changed plan guarantees nothing by itself, so that is said before the words of our own plans.
  const isChanged = Object.values(result.plans).some(({ changes }) => changes);
  return withAnalyses(plans, analyses, forSpreadsheet || isChanged);
}
