// What `advise` shows: the verdict, the two families' terms, and a given network's explicit bounds.

import { Decimal } from "decimal.js";
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import type { Advice } from "../../bounds/deeper-or-wider/advise.js";
import type { NetworkAssessment } from "../../bounds/deeper-or-wider/network-assessment.js";
import { type Standing, standingLabels } from "../../core/standing.js";
import { vacuityText } from "./bound.js";
import { isNumeral, numberCell, quantityCell } from "./cells.js";
import { type Block, columnsOf, type Document, type Inline } from "./document.js";
import { explainCommand, type Figures, listOf, paragraph } from "./screen.js";

type Row = readonly [label: string, value: Inline];

function valueTable(caption: Inline, rows: readonly Row[], notes: readonly Inline[], standing?: Standing): Block {
  const columns = [
    { key: "quantity", label: "Quantity" },
    { key: "value", label: "Value", align: "right" },
  ] as const;
  return { kind: "table", caption, columns, rows, notes, standing };
}

function verdict({ choice, tie, samples, crossoverSamples, asymptoticChoice }: Advice): Inline {
  const sideOfChoice = choice === "deep" ? "above" : "below";
  const side = tie ? "exactly at" : sideOfChoice;
  return [
    tie ? "The two bounds are equal, and a tie goes to depth: " : `The ${choice} network has the smaller bound: `,
    "M = ",
    quantityCell(samples),
    ` is ${side} the crossover M* = `,
    quantityCell(crossoverSamples),
    ".",
    asymptoticChoice === choice ? "" : ` The paper's asymptotic crossover would say ${asymptoticChoice}.`,
  ];
}

const familyRows = (advice: Advice, name: "deep" | "wide"): Row[] => [
  [`${name}: squared approximation error`, quantityCell(advice[name].approximation)],
  [`${name}: sampling error`, quantityCell(advice[name].sampling)],
  [`${name}: total`, quantityCell(advice[name].total)],
];

function comparisonRows(advice: Advice): Row[] {
  return [
    ["choice", advice.choice],
    ...familyRows(advice, "deep"),
    ...familyRows(advice, "wide"),
    ["crossover M*, exact", quantityCell(advice.crossoverSamples)],
    ["crossover, asymptotic", quantityCell(advice.asymptoticCrossoverSamples)],
    ["best size for M, deep", quantityCell(advice.deep.bestParameters)],
    ["best size for M, wide", quantityCell(advice.wide.bestParameters)],
    ["each term at either best size", quantityCell(advice.bestError)],
    ["best depth for W and M", quantityCell(advice.bestDepth)],
    ["width at that depth", quantityCell(advice.bestWidth)],
  ];
}

function networkRows({ pseudoDimension, closedPseudoDimension, risk }: NetworkAssessment): Row[] {
  const optional = (label: string, value: typeof risk.bound): Row[] => (value ? [[label, quantityCell(value)]] : []);
  return [
    ["pseudo-dimension at most, tight", numberCell(pseudoDimension)],
    ["pseudo-dimension at most, closed form", numberCell(closedPseudoDimension)],
    ["status of the risk bound", risk.status],
    ...optional("sampling term of the risk", risk.sampling),
    ...optional("bound on the risk", risk.bound),
    ["trivial bound", quantityCell(risk.trivial)],
    ["not vacuous from M", quantityCell(risk.informativeFrom)],
  ];
}

function networkNotes({ pseudoDimension, risk }: NetworkAssessment): Inline[] {
  const remarks = {
    "out-of-range": [
      `M is outside the risk bound's range, which starts at the pseudo-dimension bound, ${pseudoDimension}.`,
    ],
    vacuous: [vacuityText(risk.trivial, risk.informativeFrom)],
    informative: [],
  };
  const error = risk.approximationError
    ? [" Here eps = ", quantityCell(risk.approximationError), "."]
    : [" It is not known (--approximation-error), so vacuity is judged at eps = 0."];
  return [
    ...remarks[risk.status],
    [
      "The expected risk is at most ",
      quantityCell(risk.errorFactor),
      " eps^2 plus the sampling term, where eps is ",
      "the least W^{k,inf} error of such a network.",
      ...error,
    ],
    ["B = ", quantityCell(risk.classBound), ". ", risk.notes.join(" ")],
    `Standing: ${standingLabels[risk.standing]}.`,
  ];
}

const hasNetwork = (advice: Advice): advice is Advice & NetworkAssessment => advice.network !== undefined;

/** A spreadsheet holds one table, so there the network's rows follow the comparison's. */
export function adviceDocument(advice: Advice, forSpreadsheet = false): Document {
  const { dim, smoothness, order, parameters, samples } = advice;
  const caption = [
    `Deep against wide for d = ${dim}, n = ${smoothness}, k = ${order}, W = `,
    quantityCell(parameters),
    ", M = ",
    quantityCell(samples),
  ];
  const rows = [...comparisonRows(advice), ...(forSpreadsheet && hasNetwork(advice) ? networkRows(advice) : [])];
  const notes = [
    ...advice.notes,
    `A best size or depth is the one that balances the two terms. Standing: ${standingLabels[advice.standing]}.`,
  ];
  const comparison = [
    { kind: "paragraph", text: verdict(advice) } as const,
    valueTable(caption, rows, notes, advice.standing),
  ];
  if (!hasNetwork(advice)) return comparison;
  const { layers, powers } = advice.network;
  const title = `Explicit bounds for widths ${layers.join(", ")} and powers ${powers.join(", ")}`;
  return [...comparison, valueTable(title, networkRows(advice), networkNotes(advice))];
}

function familyTable(advice: Advice, figures: Figures): Block {
  const { dim, smoothness, order, parameters } = advice;
  const rows = (["deep", "wide"] as const).map((name) => {
    const { approximation, sampling, total } = advice[name];
    return [name, ...[approximation, sampling, total].map((term) => figures(term, "nearest"))];
  });
  return {
    kind: "table",
    caption: `Bounds on the squared error with ${parameters.value} parameters, in dimension ${dim}, for smoothness ${smoothness} and a loss of order ${order}`,
    columns: columnsOf(["network"], ["from approximation", "from sampling", "total"]),
    rows,
    notes: [[`Standing: ${standingLabels[advice.standing]}. `, advice.notes.join(" ")]],
  };
}

function riskSentences({ risk, pseudoDimension }: NetworkAssessment, figures: Figures): Inline[] {
  const { status, bound, sampling, errorFactor, classBound, trivial, informativeFrom } = risk;
  if (!sampling) return [`Your layers have no explicit bound with fewer than ${pseudoDimension} samples.`];
  const most = bound
    ? figures(bound, "up")
    : `${figures(sampling, "up")} + ${errorFactor.value} eps^2, where eps is their least error (--approximation-error)`;
  return [
    `For your layers, the expected risk is at most ${most}. Standing: ${standingLabels[risk.standing]}.`,
    ...(status === "vacuous" ? [vacuityText(trivial, informativeFrom)] : []),
    `B = ${classBound.value}. ${risk.notes.join(" ")}`,
  ];
}

/** M* keeps its digits if it would not stay on its side of M without them. */
function shownCrossover({ crossoverSamples, samples, choice, tie }: Advice, figures: Figures): Quantity {
  const short = figures(crossoverSamples, "nearest");
  if (tie || !isNumeral(short)) return crossoverSamples;
  const keepsSide = choice === "deep" ? new Decimal(short).lt(samples.value) : new Decimal(short).gt(samples.value);
  return keepsSide ? { ...crossoverSamples, value: short } : crossoverSamples;
}

export function adviceScreen(advice: Advice, figures: Figures, typed: readonly string[]): Document {
  const crossoverSamples = shownCrossover(advice, figures);
  const meaning = " M counts the samples, and depth has the smaller bound from about M* on.";
  return [
    paragraph([verdict({ ...advice, crossoverSamples }), meaning].flat()),
    familyTable(advice, figures),
    ...listOf(hasNetwork(advice) ? riskSentences(advice, figures) : []),
    explainCommand("the best sizes for these samples, and more digits", typed),
  ];
}
