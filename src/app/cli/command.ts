import type { Command } from "commander";
import { EXIT_MISSED_TARGET } from "./exit-codes.js";
import { printMessage } from "./standard-output.js";

/** Each module in `commands/` default-exports one of these; it adds the flags, the example and the action. */
export type DefineCommand = (command: Command) => void;

/** Ends `--help` with command lines that work as they stand. */
export function addExamples(command: Command, ...lines: string[]): void {
  command.addHelpText("after", `\nExample:\n${lines.map((line) => `  ritzbound ${line}`).join("\n")}`);
}

/** The command ran, but its target was not met: say why, and exit 1 once the results are out. */
export function missTarget(command: Command, reason: string): void {
  printMessage(`${command.name()}: ${reason}\n`);
  process.exitCode = EXIT_MISSED_TARGET;
}

const PLOT_FLAGS_WITH_VALUES = ["--plot", "--against", "--x-scale", "--y-scale"];
const PLOT_FLAGS = [...PLOT_FLAGS_WITH_VALUES, "--slide"];

/** The words that the user gave after `ritzbound`, for a next command that adds to them and must not redraw the plot. */
export function typedWords(command: Command): readonly string[] {
  const words = command.parent?.args ?? [];
  return words.filter(
    (word, index) => !PLOT_FLAGS.includes(word.split("=")[0]) && !PLOT_FLAGS_WITH_VALUES.includes(words[index - 1]),
  );
}
