// The tables that the analyses add to a result: values before and after a change, rates, and sensitivity.
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import type { PowerRate, Rate, Rates } from "../../bounds/analysis/rates/rates.js";
import type { Factor, Sensitivity } from "../../bounds/analysis/sensitivity.js";
import type { Change } from "../../bounds/theorems/what-if.js";
import { type Standing, standingLabels, weakestStanding } from "../../core/standing.js";
import { quantityCell, roundedCell } from "./cells.js";
import { columnsOf, type Document, type Inline, type Table, type Typeset } from "./document.js";

export interface Analyses {
  readonly standing: Standing;
  readonly changes?: readonly Change[];
  readonly before?: Readonly<Record<string, Quantity>>;
  readonly rates?: Rates;
  readonly sensitivity?: Sensitivity;
}

export const CHANGE_CAVEAT = `The values after the change are ${standingLabels.supplied}: they guarantee nothing unless the change is valid.`;
export const RATE_CAVEAT =
  "Each rate holds up to a constant, with the other inputs fixed, and says nothing about any one eps.";

export function changeNote({ name, meaning, lemma, before, after }: Change): string {
  const about = [meaning, lemma].filter(Boolean).join("; ");
  return `${name}${about && ` (${about})`} is ${after ? `now ${after}` : "defined anew"}${before ? `, in place of ${before}` : ""}.`;
}

function changeTables(
  { changes = [], before }: Analyses,
  after: Readonly<Record<string, Quantity | undefined>>,
  of: string,
): Document {
  const notes = changes.map(changeNote);
  if (before === undefined) return notes.length > 0 ? [{ kind: "list", items: notes }] : [];
  const rows = Object.entries(before).flatMap(([name, earlier]) => {
    const later = after[name];
    return later ? [[name, quantityCell(earlier), quantityCell(later)]] : [];
  });
  const columns = columnsOf(["quantity"], ["before", "after"]);
  return [
    {
      kind: "table",
      caption: `Before and after the change${of}`,
      columns,
      rows,
      notes: [...notes, CHANGE_CAVEAT],
      standing: "supplied",
    },
  ];
}

function power(text: string, latex: string, exponent: string | undefined): Typeset[] {
  if (exponent === undefined || exponent === "0") return [];
  if (exponent === "1") return [{ text, latex }];
  return [{ text: `${text}^${exponent.includes("/") ? `(${exponent})` : exponent}`, latex: `${latex}^{${exponent}}` }];
}

function powerRateCell({ p, q, r }: PowerRate): Typeset {
  const minusP = p.startsWith("-") ? p.slice(1) : `-${p}`;
  const factors = [
    ...power("eps", "\\varepsilon", p === "0" ? p : minusP),
    ...power("log(1/eps)", "\\log(1/\\varepsilon)", q),
    ...power("loglog(1/eps)", "\\log\\log(1/\\varepsilon)", r),
  ];
  const spelled = (key: "text" | "latex") => factors.map((factor) => factor[key]).join(" ") || "1";
  return { text: spelled("text"), latex: spelled("latex") };
}

export function rateCell(rate: Rate): Inline {
  if ("unknown" in rate) return `unknown: ${rate.unknown}`;
  if ("zero" in rate) return "0";
  if ("p" in rate) return rate.rounded ? [powerRateCell(rate), " (rounded)"] : powerRateCell(rate);
  const { least, greatest } = rate;
  return [
    "any",
    ...(least ? [" from ", powerRateCell(least)] : []),
    ...(greatest ? [" up to ", powerRateCell(greatest)] : []),
  ];
}

function ratesTable(rates: Rates, standing: Standing, of: string): Table {
  const hasRange = Object.values(rates).some((rate) => "least" in rate || "greatest" in rate);
  return {
    kind: "table",
    caption: `Rates${of} as eps tends to 0`,
    columns: columnsOf(["quantity", "rate"]),
    rows: Object.entries(rates).map(([name, rate]) => [name, rateCell(rate)]),
    notes: [
      RATE_CAVEAT,
      ...(hasRange ? ["Any rate in a range gives the best order of cost, with suitable other sizes."] : []),
    ],
    standing: weakestStanding(standing, "unknown-constant"),
  };
}

function factorRows(factor: Factor, total: number, path: readonly string[] = []): Inline[][] {
  const { name, meaning, lemma = "", power, decades, factors } = factor;
  const share = total === 0 ? "" : `${Math.round((100 * decades) / total)}%`;
  const row = [[...path, name].join(" > "), meaning, lemma, roundedCell(power, 4), roundedCell(decades, 4), share];
  return [row, ...factors.flatMap((part) => factorRows(part, total, [...path, name]))];
}

export function sensitivityTable(sensitivity: Sensitivity, of: string): Table {
  return {
    kind: "table",
    caption: `What makes up the logarithms${of}`,
    columns: columnsOf(["quantity", "meaning", "stands for"], ["power", "decades", "share"]),
    rows: Object.values(sensitivity).flatMap((output) => factorRows(output, output.decades)),
    notes: [
      "A row a > b says that a has the factor b^power, near these values, which gives so many decades of a. " +
        `Constants, sums and small factors make up the rest. The figures are ${standingLabels.estimated}.`,
    ],
    standing: "estimated",
  };
}

/** `after` holds the present values. `name` tells apart the tables of several results. */
export function analysisBlocks(
  result: Analyses,
  after: Readonly<Record<string, Quantity | undefined>>,
  name?: string,
): Document {
  const of = name === undefined ? "" : ` of ${name}`;
  return [
    ...changeTables(result, after, of),
    ...(result.rates ? [ratesTable(result.rates, result.standing, of)] : []),
    ...(result.sensitivity ? [sensitivityTable(result.sensitivity, of)] : []),
  ];
}

/** A spreadsheet holds only the first table, so there the analyses, which were asked for, must be first. */
export function withAnalyses(document: Document, analyses: Document, areFirst: boolean): Document {
  return areFirst ? [...analyses, ...document] : [...document, ...analyses];
}
