// The first screen of `plan` with a changed step, the rates or the sensitivity: what was asked, for the main sizes.
import type { ExploredPlan, ExploredPlans } from "../../bounds/plans/explore.js";
import { CHANGE_CAVEAT, changeNote, RATE_CAVEAT, rateCell, sensitivityTable } from "./analysis.js";
import { columnsOf, type Document, type Table } from "./document.js";
import { sizeLegend } from "./plan.js";
import { assumptionNote, modeNotes, omissionNotes, planScreen, withShortfalls } from "./plan-screen.js";
import { listOf } from "./screen.js";

type Plans = readonly (readonly [string, ExploredPlan])[];

const MAIN_SIZES = ["m", "T", "Ns"] as const;

function changeTables(plans: Plans): Table[] {
  const changes = plans.flatMap(([, { changes = [] }]) => changes);
  if (changes.length === 0) return [];
  const quantities = [...MAIN_SIZES, "eps"] as const;
  const rows = plans.flatMap(([mode, plan]) => {
    const { before } = plan;
    const rowAfter = [mode, "after", ...quantities.map((name) => plan[name].value)];
    return before ? [[mode, "before", ...quantities.map((name) => before[name].value)], rowAfter] : [rowAfter];
  });
  const columns = columnsOf(["mode", "when"], quantities);
  const notes = [...new Set(changes.map(changeNote)), CHANGE_CAVEAT];
  return [{ kind: "table", caption: "Before and after the change", columns, rows, notes }];
}

function rateTables(plans: Plans): Table[] {
  const rows = plans.flatMap(([mode, { rates }]) =>
    rates ? [[mode, ...MAIN_SIZES.map((size) => rateCell(rates[size]))]] : [],
  );
  if (rows.length === 0) return [];
  const columns = columnsOf(["mode", ...MAIN_SIZES]);
  return [{ kind: "table", caption: "Rates as eps tends to 0", columns, rows, notes: [RATE_CAVEAT] }];
}

export function exploredPlanScreen(result: ExploredPlans): Document {
  const plans = Object.entries(result.plans);
  if (plans.length === 0) return planScreen(result);
  const tables = [
    ...changeTables(plans),
    ...rateTables(plans),
    ...plans.flatMap(([mode, { sensitivity }]) =>
      sensitivity ? sensitivityTable(sensitivity, ` of mode ${mode}`) : [],
    ),
  ];
  const notes = [
    sizeLegend(MAIN_SIZES),
    ...modeNotes(plans),
    ...assumptionNote(plans, result),
    ...omissionNotes(result.omitted),
  ];
  return withShortfalls([...tables, ...listOf(notes)], result);
}
