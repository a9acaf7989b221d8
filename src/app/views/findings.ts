// The opening of a report: what is guaranteed, what the run achieved, and all the sizes side by side.
import type { ModeName } from "../../bounds/plans/modes.js";
import type { Plan } from "../../bounds/plans/plan.js";
import { standingLabels } from "../../core/standing.js";
import { hasFailed } from "../../workflows/plan/hypothesis.js";
import type { RandomStartPlan } from "../../workflows/random-start/describe.js";
import { RANDOM_START } from "../../workflows/random-start/options.js";
import type { Report } from "../../workflows/report/report.js";
import { asFlag } from "../flag-spelling.js";
import { seedErrorsCell } from "./calibration.js";
import { numberCell, quantityCell, roundedCell } from "./cells.js";
import {
  type Block,
  type Column,
  type Document,
  type Inline,
  joined,
  pieces,
  plainText,
  type Table,
} from "./document.js";
import { type HypothesesStatus, statusOfHypotheses } from "./hypotheses.js";
import { fileWord, shellWord } from "./shell.js";
import { enclosureCell } from "./training.js";

const COLUMNS: readonly Column[] = [
  { key: "source", label: "sizes" },
  { key: "m", label: { text: "m", latex: "m" }, align: "right" },
  { key: "T", label: { text: "T", latex: "T" }, align: "right" },
  { key: "Ns", label: { text: "Ns", latex: "N_s" }, align: "right" },
  { key: "shape", label: "width x depth", align: "right" },
  { key: "error", label: "squared error", align: "right" },
  { key: "standing", label: "standing" },
];

const CAVEATS: Record<HypothesesStatus, string> = {
  hold: "",
  "not all shown": "; a hypothesis is not shown",
  fail: "; a hypothesis fails",
};

interface ExaminedPlan {
  readonly mode: string;
  readonly plan: Plan;
  readonly hypotheses: HypothesesStatus;
}

function examinedPlans({ plan: { plans, hypotheses } }: Report): ExaminedPlan[] {
  return Object.entries(plans).map(([mode, plan]) => ({
    mode,
    plan,
    hypotheses: statusOfHypotheses(mode as ModeName, hypotheses),
  }));
}

const givesBound = ({ plan, hypotheses }: ExaminedPlan) => hypotheses !== "fail" && !plan.vacuous;

const shapeCell = (width: number | string, depth: number | string) => `${width} x ${depth}`;

function sizeCells({ m, T, Ns, W, L }: Plan | RandomStartPlan): Inline[] {
  return [...[m, T, Ns].map(quantityCell), shapeCell(W.value, L.value)];
}

function randomStartRows({ randomStart, options }: Report): Inline[][] {
  if ("leftOut" in randomStart) return [];
  return [[RANDOM_START, ...sizeCells(randomStart), numberCell(options.eps), standingLabels[randomStart.standing]]];
}

function planRow({ options }: Report, examined: ExaminedPlan): Inline[] {
  const { squaredError, standing } = examined.plan;
  const error = givesBound(examined) ? numberCell(squaredError?.value ?? options.eps) : "no bound";
  const caveat = CAVEATS[examined.hypotheses];
  return [examined.mode, ...sizeCells(examined.plan), error, standingLabels[standing] + caveat];
}

function measuredRows({ calibration }: Report): Inline[][] {
  if ("leftOut" in calibration || !calibration.sizes || !calibration.train) return [];
  const { sizes, train, reached, minimal, confirmation, standing } = calibration;
  const { met = 0, runs = 0 } = confirmation ?? {};
  const evidence = reached
    ? `${met} of ${runs} fresh seeds met the target${minimal ? "" : "; smaller sizes may too"}`
    : "the best found, and not seen to meet the target";
  const counts = [sizes.m, sizes.T, sizes.Ns].map(numberCell);
  const shape = shapeCell(train.width, train.depth);
  return [["measured", ...counts, shape, seedErrorsCell(calibration), `${standingLabels[standing]}; ${evidence}`]];
}

function runErrorCell({ run, squaredError }: Report): Inline {
  if (!squaredError) return "unknown";
  const { lower, upper, standing } = squaredError;
  if (standing === "enclosed") return enclosureCell(lower, upper);
  return run.errors ? roundedCell(run.errors.h1 ** 2) : joined([roundedCell(lower), roundedCell(upper)], " to ");
}

function runRow(report: Report): Inline[] {
  const { run, squaredError } = report;
  const { subnetworks, samples, fresh, width, depth } = run.settings;
  return [
    "run",
    numberCell(subnetworks),
    numberCell(run.steps),
    fresh ? "fresh" : numberCell(samples),
    shapeCell(width, depth),
    runErrorCell(report),
    standingLabels[squaredError?.standing ?? "estimated"],
  ];
}

const countOf = (count: Inline, noun: string) => [
  ...pieces(count),
  plainText(count) === "1" ? ` ${noun}` : ` ${noun}s`,
];

const sizeWords = (subnetworks: Inline, steps: Inline, samples: Inline) => [
  ...countOf(subnetworks, "sub-network"),
  ", ",
  ...countOf(steps, "step"),
  " and ",
  ...countOf(samples, "sample"),
];

/** The target and the chance are shown as they were given, since rounding either could promise too much. */
function promiseOf({ options }: Report, { m, T, Ns, fail }: Plan | RandomStartPlan) {
  const sizes = sizeWords(quantityCell(m), quantityCell(T), quantityCell(Ns));
  const error = [" give a squared H^1 error of at most ", numberCell(options.eps)];
  return [...sizes, ...error, ", except with probability ", numberCell(options.failure ?? fail.value)];
}

/** `gap` is what keeps the promise from being a guarantee. */
function promiseSentence(mode: string, promise: Inline, gap?: string): Inline {
  return gap
    ? [`There is no guarantee, since ${gap}, but our plan ${mode} suggests that `, ...pieces(promise), "."]
    : [`Our plan ${mode} guarantees that `, ...pieces(promise), " (our own proof, not machine-checked)."];
}

function randomStartSentence(report: Report, plan: RandomStartPlan): Inline {
  const promise = [...promiseOf(report, plan), `, for seed ${plan.seed} and fixed inner weights`];
  const gap = plan.standing === "derived" ? undefined : "some integrals are only estimated";
  return promiseSentence(RANDOM_START, promise, gap);
}

function gapOf({ plan, hypotheses }: ExaminedPlan): string | undefined {
  if (hypotheses !== "hold") return "a hypothesis is not shown";
  return plan.standing === "derived" ? undefined : "a constant is only estimated";
}

function sentenceWithoutBound({ plan }: Report): string {
  if (plan.applies) return "Nothing is guaranteed, since none of our plans gives a useful bound at this target.";
  // The conditions that every plan shares are listed first.
  const failed = plan.hypotheses.find(hasFailed);
  return `Nothing is guaranteed, since the problem is outside the theory: the hypothesis "${failed?.statement}" fails.`;
}

/** It speaks of the plan that can be run, or else of the best founded. The printed one has an unknown constant. */
function guaranteeSentence(report: Report): Inline {
  const { randomStart } = report;
  if (!("leftOut" in randomStart)) return randomStartSentence(report, randomStart);
  // The later modes have the smaller sizes.
  const usable = examinedPlans(report).filter((each) => each.mode !== "printed" && givesBound(each));
  const best = usable.findLast((each) => !gapOf(each)) ?? usable.at(-1);
  if (!best) return sentenceWithoutBound(report);
  return promiseSentence(best.mode, ["about ", ...promiseOf(report, best.plan)], gapOf(best));
}

/** Only an enclosure settles it. */
function targetVerdict({ met, squaredError }: Report): string {
  if (met === null) return "which may or may not meet the target";
  const verdict = met ? "meets the target" : "misses the target";
  return squaredError?.standing === "enclosed" ? `which ${verdict}` : `which by that estimate ${verdict}`;
}

function runSentence(report: Report): Inline {
  const { run, squaredError } = report;
  const { subnetworks, steps, samples, fresh } = run.settings;
  const sizes = sizeWords(numberCell(subnetworks), numberCell(steps), fresh ? "fresh" : numberCell(samples));
  const subject = ["A trial run with ", ...sizes];
  if (run.stopReason === "diverged") return [...subject, ` diverged at step ${run.steps + 1}.`];
  if (!squaredError) return [...subject, " ended with an error that could not be measured reliably."];
  const verdict = ` (${standingLabels[squaredError.standing]}), ${targetVerdict(report)}.`;
  return [...subject, " reached a squared error of ", ...pieces(runErrorCell(report)), verdict];
}

/** What is guaranteed, and what the run achieved. */
export function openingSentences(report: Report): Block[] {
  return [guaranteeSentence(report), runSentence(report)].map((text) => ({ kind: "paragraph", text }));
}

const RUN_NOTE = "The row run is the trial run, which follows none of the plans.";

export function findings(report: Report): Table {
  const planRows = [...randomStartRows(report), ...examinedPlans(report).map((each) => planRow(report, each))];
  const planNote = "A plan's error is a bound only if its hypotheses hold and nothing in it is estimated.";
  return {
    kind: "table",
    caption: [
      "Sub-networks m, steps T and samples N_s for a squared H^1 error of at most ",
      numberCell(report.options.eps),
    ],
    columns: COLUMNS,
    rows: [...planRows, ...measuredRows(report), runRow(report)],
    notes: planRows.length > 0 ? [planNote, RUN_NOTE] : [],
  };
}

/** The same flags give the same plan of random-start. */
export function trainingCommand({ randomStart, options }: Report, file: string): Block {
  const train = `ritzbound train ${fileWord(file)}`;
  if ("leftOut" in randomStart) {
    return { kind: "command", purpose: "To train with more choices, and without a guarantee:", command: train };
  }
  const flags = ["eps", "failure", "seed"]
    .filter((name) => name in options)
    .map((name) => asFlag(name, shellWord(options[name])));
  const command = [train, asFlag("plan", RANDOM_START), ...flags].join(" ");
  return { kind: "command", purpose: `To run the plan of ${RANDOM_START}:`, command };
}

/** A column of standings would wrap every row on a terminal, so they go below it, each said once. */
function withStandingsBelow(table: Table): Table {
  const namesByStanding = new Map<string, string[]>();
  for (const row of table.rows) {
    const standing = plainText(row[row.length - 1]);
    namesByStanding.set(standing, [...(namesByStanding.get(standing) ?? []), plainText(row[0])]);
  }
  const standings = [...namesByStanding].map(([standing, names]) => `${names.join(", ")}: ${standing}.`);
  return {
    ...table,
    columns: table.columns.slice(0, -1),
    rows: table.rows.map((row) => row.slice(0, -1)),
    notes: [`Standing of ${standings.join(" Of ")}`],
  };
}

/** A report in a few lines, for the terminal. */
export function reportScreen(report: Report, file: string): Document {
  return [...openingSentences(report), withStandingsBelow(findings(report)), trainingCommand(report, file)];
}
