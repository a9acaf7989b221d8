// A report as one HTML page. Each function below returns the markup of one section.

import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { standingLabels } from "../../../core/standing.js";
import { problemFrom } from "../../../problems/read.js";
import { RANDOM_START } from "../../../workflows/random-start/options.js";
import type { Report } from "../../../workflows/report/report.js";
import { asFlag } from "../../flag-spelling.js";
import { calibrationDocument } from "../calibration.js";
import { derivationBlocks } from "../derivation.js";
import type { Block, Document } from "../document.js";
import { errorTermsDocument } from "../error-terms.js";
import { calibrationFigure } from "../figures/calibration.js";
import { trainingFigures } from "../figures/training.js";
import { findings, openingSentences, trainingCommand } from "../findings.js";
import { hypothesesBlocks } from "../hypotheses.js";
import { planDocument } from "../plan.js";
import type { Figure, Series } from "../plot/figure.js";
import { escapeXml } from "../plot/markup.js";
import { randomStartBlocks } from "../random-start.js";
import { htmlFigure, htmlInline, renderHtml, tag } from "../render/html.js";
import { fileWord, shellWord } from "../shell.js";
import { estimateDocument } from "../solution.js";
import { trainingDocument } from "../training.js";
import { folded, htmlPage, preformatted } from "./page.js";
import { statementOf } from "./statement.js";

const paragraph = (text: string) => renderHtml([{ kind: "paragraph", text }]);
const aside = (text: string) => tag("p", htmlInline(text), { class: "aside" });
const notApplicable = (reason: string) => aside(`Does not apply: ${reason}`);
const plot = (figure: Figure, note: string) => htmlFigure({ ...figure, notes: [...(figure.notes ?? []), note] });

/** With npx, a command runs whether the package is installed in a project or globally. */
function renderWithNpx(document: Document): string {
  return renderHtml(
    document.map((block) => (block.kind === "command" ? { ...block, command: `npx ${block.command}` } : block)),
  );
}

function statement({ problem }: Report): string {
  const { equations, data } = statementOf(problemFrom(problem));
  const line = (parts: typeof data) =>
    tag("p", parts.map((part) => tag("span", htmlInline(part))).join(" "), { class: "equation statement" });
  return line(equations) + line(data);
}

function randomStartSection(report: Report, file: string): string {
  const { randomStart } = report;
  if ("leftOut" in randomStart) return aside(`Mode ${RANDOM_START} has no plan: ${randomStart.leftOut}`);
  return renderWithNpx([...randomStartBlocks(randomStart), trainingCommand(report, file)]);
}

function plannedSizes(report: Report): string {
  const { plans, constants } = report.plan;
  if (constants.length === 0)
    return notApplicable("a hypothesis fails, so neither Theorem 1 nor its variants speak of this problem.");
  const withoutDerivations = Object.entries(plans).map(([mode, each]) => [mode, { ...each, derivation: undefined }]);
  const sizes = renderHtml(planDocument({ ...report.plan, plans: Object.fromEntries(withoutDerivations) }));
  return paragraph("These plans follow from the problem's constants.") + sizes;
}

function derivations({ plan }: Report): string {
  const folds = Object.entries(plan.plans).map(([mode, { summary, standing, derivation = [] }]) => {
    const lead: Block = { kind: "paragraph", text: `Standing: ${standingLabels[standing]}.` };
    const steps = tag("div", renderHtml([lead, ...derivationBlocks(derivation)]), { class: "derivation" });
    return folded(`Derivation of ${mode}: ${summary}`, steps);
  });
  return folds.length > 0 ? folds.join("\n") : notApplicable("Theorem 1 and its variants give no plan here.");
}

function measuredSizes({ calibration }: Report, file: string): string {
  if ("leftOut" in calibration) return notApplicable(calibration.leftOut);
  const figure = calibrationFigure(calibration);
  return renderWithNpx(calibrationDocument(calibration, file)) + (figure.panels.length > 0 ? htmlFigure(figure) : "");
}

function runSection(report: Report): string {
  const { run, estimate, met } = report;
  const parts = [
    run.settings.optimizer === "adam" ? aside("The run uses Adam, of which DRM Revisited says nothing.") : "",
    run.stopReason === "diverged" ? aside(`The run diverged at step ${run.steps + 1}.`) : "",
    met === false ? aside("More --samples, --steps or --subnetworks may reach the target.") : "",
    ...run.warnings.map(aside),
    renderHtml(trainingDocument(run)),
  ];
  if (estimate && "leftOut" in estimate) parts.push(aside(`The error is unknown: ${estimate.leftOut}`));
  else if (estimate) parts.push(renderHtml(estimateDocument(estimate)));
  return parts.join("");
}

function convergence({ errorHistory: { step, l2, h1 }, eps }: Report): Figure {
  const series: Series[] = [
    { label: "H^{1} error", x: step, y: h1, style: "line-points" },
    { label: "L^{2} error", x: step, y: l2, style: "line-points" },
    { label: "target for H^{1}", x: step, y: step.map(() => Math.sqrt(eps)), style: "dashed", colour: 0 },
  ];
  const panel = {
    x: { label: "step", scale: "log" },
    y: { label: "error, not squared", scale: "log" },
    series,
  } as const;
  return { title: "Convergence of the error", panels: [panel] };
}

/** The curve is sampled against exact, which the run's own errors may not bear out. */
function convergencePlot(report: Report): string {
  const { errors } = report.run;
  const isBorneOut = errors?.reliable && errors.quadrature;
  if (!isBorneOut) return notApplicable("samples of exact do not give this run's error, so its course is not drawn.");
  return plot(convergence(report), "Standing: estimated, by quadrature on points that training never saw.");
}

function plots(report: Report): string {
  const { solution, error, loss } = trainingFigures(report.run);
  const sampled = "Standing: estimated, from values in float64 on a grid.";
  const errors = error
    ? plot(error, sampled) + convergencePlot(report)
    : notApplicable("plots of the error need exact, the problem's solution.");
  const lossPlot = plot(
    { ...loss, title: `The course of the run: ${loss.title}` },
    "Standing: estimated, as the loss is taken on the samples alone.",
  );
  return tag("div", plot(solution, sampled) + errors + lossPlot, { class: "plots" });
}

function clockNote({ calibration }: Report): string {
  if ("leftOut" in calibration) return "No weight of the run depends on the machine's speed or its number of cores.";
  return calibration.outOfTime
    ? "The time limit cut short the search for the measured sizes, so they depend on the machine's speed. A larger --max-seconds lets the search finish."
    : "The search for the measured sizes ended within its time limit. A slower machine may need a larger --max-seconds to repeat it.";
}

/** The flags that repeat a report, with their values. */
export function flagsOf({ options }: Report): Record<string, string> {
  return Object.fromEntries(Object.entries(options).map(([option, value]) => [asFlag(option), value]));
}

const DIGEST_LENGTH = 8;

/** The name follows from the problem, the options and this page's own name, so that no other report has it. */
function nameOfCopy({ problem, options, version }: Report, page: string): string {
  const digest = bytesToHex(sha256(JSON.stringify([problem, options, version, page])));
  return `report-${digest.slice(0, DIGEST_LENGTH)}.html`;
}

function reproduction(report: Report, file: string, page: string): string {
  const { problem, version, run } = report;
  const words = [...Object.entries(flagsOf(report)).flat(), "--out", nameOfCopy(report, page)];
  const lines = Object.entries(problem).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return [
    paragraph(
      `Made by ritzbound ${version} with seed ${run.settings.seed}. This command makes it again, in a new file:`,
    ),
    preformatted(`npx ritzbound report ${fileWord(file)} ${words.map(shellWord).join(" ")}`),
    paragraph("The problem file says:"),
    preformatted(lines.join("\n")),
    paragraph(
      `${clockNote(report)} The search for a random start and the enclosure of the error have time limits, so a slow machine may find another start or a wider enclosure. Another processor or version of Node may round differently, which can change what is measured.`,
    ),
  ].join("\n");
}

const STANDINGS = `Each figure has a standing. "As printed": the paper's formula. "Up to an unknown constant": the paper
leaves a constant open. "Derived here": our own proof, not machine-checked. "Enclosed rigorously": by interval arithmetic.
"Estimated": measured or sampled, and no proof. The theorems are those of DRM Revisited (Jiao, Li, Wu, Yang, Zhang).`;

/** A report as one HTML file. `file` is the name of the problem file in the commands that it shows, and `page` is its own. */
export async function reportHtml(report: Report, file = "problem.yaml", page = "report.html"): Promise<string> {
  const { terms } = report;
  const sections = Object.entries({
    "Random start": randomStartSection(report, file),
    Hypotheses: renderHtml(hypothesesBlocks(report.plan)),
    Plans: plannedSizes(report),
    "Measured sizes": measuredSizes(report, file),
    "The run": runSection(report),
    "Error terms": "leftOut" in terms ? notApplicable(terms.leftOut) : renderHtml(errorTermsDocument(terms)),
    Plots: plots(report),
    Reproduction: reproduction(report, file, page),
    // On paper they fill many pages, which must not come between the results.
    Derivations: derivations(report),
  }).map(([title, markup]) => ({ title, markup, id: title.toLowerCase().replace(" ", "-") }));
  const title = `Error report for ${file}`;
  const links = sections.map(({ title, id }) => tag("a", title, { href: `#${id}` }));
  const main = [
    tag("div", renderHtml(openingSentences(report)), { class: "opening" }),
    statement(report),
    renderHtml([findings(report)]),
    tag("nav", links.join("")),
    ...sections.map(({ title, markup, id }) => tag("section", tag("h2", title) + markup, { id })),
  ];
  const body = [
    tag("header", tag("h1", escapeXml(title))),
    tag("main", main.join("\n")),
    tag("footer", paragraph(STANDINGS)),
  ];
  return htmlPage({ title, body: body.join("\n") });
}
