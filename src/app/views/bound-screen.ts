// The first screens of `bound`, and of `plan` with a theorem file.
import type { BoundList, EvaluatedBound } from "../../bounds/catalogue/catalogue.js";
import type { BoundResult, InputValue } from "../../bounds/engine/evaluate.js";
import { standingLabels } from "../../core/standing.js";
import { failureCaption, provenance, repairRemarks, titleOf, vacuityNotes } from "./bound.js";
import { type Block, columnsOf, type Document, type Inline, plainText } from "./document.js";
import { inputName } from "./input-names.js";
import { allFigures, explainCommand, type Figures, figuresWithin, nextCommand } from "./screen.js";

const ORIGIN_WORDS: Readonly<Record<InputValue["origin"], string>> = {
  given: "Given",
  default: "By default",
  assumed: "Unknown constants, assumed to be",
};

export const VALUE_COLUMNS = [...columnsOf(["name"], ["value"]), ...columnsOf(["meaning"])];

export function boundListScreen({ bounds }: BoundList): Document {
  const standings = [...new Set(bounds.map(({ standing }) => standing))];
  return [
    {
      kind: "table",
      caption: "The formulas. Evaluate one with: ritzbound bound ID NAME=VALUE ...",
      columns: columnsOf(["id", "title", "standing"]),
      rows: bounds.map(({ id, title, standing }) => [id, title, standing]),
      notes: standings.map((standing) => `${standing}: ${standingLabels[standing]}.`),
    },
    nextCommand("To see a formula, its inputs and an example:", ["bound", bounds[0].id, "--describe"]),
  ];
}

/** The assumptions that fail, and then the inputs in one note. */
export function settingNotes({ inputs, assumptions }: Pick<BoundResult, "inputs" | "assumptions">): Inline[] {
  const sentences = Object.entries(ORIGIN_WORDS).flatMap(([origin, words]) => {
    const values = inputs
      .filter((input) => input.origin === origin)
      .map(({ symbol, value }) => `${plainText(inputName(symbol))} = ${value.value}`);
    return values.length > 0 ? [`${words}: ${values.join(", ")}.`] : [];
  });
  const failures = assumptions
    .filter(({ holds }) => !holds)
    .map(({ condition, reason }) => `The assumption ${condition.text} FAILS${reason ? ` (${reason})` : ""}.`);
  return [...failures, ...(sentences.length > 0 ? [sentences.join(" ")] : [])];
}

/** `how` says what is rounded, and which way. */
export function roundingNotes(figures: Figures, how: string): string[] {
  return figures === allFigures ? [] : [`${how}; --digits gives more.`];
}

export function valuesScreen(result: EvaluatedBound, figures: Figures, target = "Infinity"): Block {
  const legend = result.legend.filter(({ name }) => name in result.outputs);
  const failure = failureCaption(result);
  return {
    kind: "table",
    caption: failure ? `${titleOf(result)}. ${failure}.` : titleOf(result),
    columns: VALUE_COLUMNS,
    rows: legend.map(({ name, symbol, meaning }) => [
      inputName(symbol),
      figuresWithin(target, figures)(result.outputs[name], "nearest"),
      meaning,
    ]),
    notes: [
      ...vacuityNotes(result),
      provenance(result),
      ...(result.repairedBy ? repairRemarks(result) : []),
      ...settingNotes(result),
      ...roundingNotes(figures, "Values cut to three digits are rounded to nearest"),
    ],
  };
}

export const formulaCommand = (typed: readonly string[]) =>
  explainCommand("the formulas, what they assume, and each step's value", typed);
