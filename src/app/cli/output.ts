import { type Command, Option } from "commander";
import { choose } from "../../core/choice.js";
import type { Document } from "../views/document.js";
import { renderCsv } from "../views/render/csv.js";
import { renderLatex } from "../views/render/latex.js";
import { renderMarkdown } from "../views/render/markdown.js";
import { renderText } from "../views/render/text.js";
import { print, terminalWidth } from "./standard-output.js";

const formats = ["text", "json", "csv", "markdown", "latex"] as const;

export type Format = (typeof formats)[number];

const renderers: Record<Exclude<Format, "json">, (document: Document) => string> = {
  text: (document) => renderText(document, terminalWidth()),
  csv: renderCsv,
  markdown: renderMarkdown,
  latex: renderLatex,
};

/** Adds `--format`; the action then finds a checked `Format` in `options.format`. */
export function addFormatOption(command: Command): Command {
  const option = new Option("--format <format>", formats.join(", ")).default("text");
  return command.addOption(option.argParser((given) => choose("--format", given, formats)));
}

/** JSON is the library's result as it is; every other format renders its view. */
export function printResult<Result>(format: Format, result: Result, view: (result: Result) => Document): void {
  print(format === "json" ? `${JSON.stringify(result, null, 2)}\n` : renderers[format](view(result)));
}
