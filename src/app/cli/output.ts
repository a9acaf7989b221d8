import { type Command, Option } from "commander";
import { choose } from "../../core/choice.js";
import type { Document } from "../views/document.js";
import { renderCsv } from "../views/render/csv.js";
import { renderLatex, renderTabular } from "../views/render/latex.js";
import { renderMarkdown } from "../views/render/markdown.js";
import { renderText } from "../views/render/text.js";
import { print, terminalWidth } from "./standard-output.js";

const formats = ["text", "json", "csv", "markdown", "latex", "tabular"] as const;

const SCREEN_WIDTH = 100;

export type Format = (typeof formats)[number];

const renderers: Record<Exclude<Format, "json">, (document: Document) => string> = {
  text: (document) => renderText(document, terminalWidth()),
  csv: renderCsv,
  markdown: renderMarkdown,
  latex: renderLatex,
  tabular: renderTabular,
};

/** Adds `--format`; the action then finds a checked `Format` in `options.format`. */
export function addFormatOption(command: Command): Command {
  const option = new Option("--format <format>", formats.join(", ")).default("text");
  return command.addOption(option.argParser((given) => choose("--format", given, formats)));
}

export interface OutputFlags {
  readonly format: Format;
  readonly explain?: boolean;
}

/** For a command whose library function has no option `explain` of its own. */
export function addExplainOption(command: Command): Command {
  return command.option("--explain", "show all the details, and not only the answer");
}

/**
 * Text opens with a first screen of at most 30 lines of 100 columns: the answer, its standing, and the next command.
 * `--explain`, and every other format, give the whole view.
 */
export function printAnswer<Result>(
  { format, explain }: OutputFlags,
  result: Result,
  firstScreen: (result: Result) => Document,
  whole: (result: Result) => Document,
): void {
  printResult(format, result, format === "text" && !explain ? firstScreen : whole);
}

/** For a first screen whose width the user's request decides: a wide table is cut into parts even in a pipe. */
export function printWithinScreen(document: Document): void {
  print(renderText(document, Math.min(terminalWidth() ?? SCREEN_WIDTH, SCREEN_WIDTH)));
}

/** JSON is the library's result as it is; every other format renders its view. */
export function printResult<Result>(format: Format, result: Result, view: (result: Result) => Document): void {
  print(format === "json" ? `${JSON.stringify(result, null, 2)}\n` : renderers[format](view(result)));
}
