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

const OUTPUT_SWITCHES = ["--overwrite", "--slide"];
const OUTPUT_FLAGS = ["--out", "--format", "--plot", "--against", "--x-scale", "--y-scale"];

/** The user's words after `ritzbound`, for a next command. That must overwrite nothing, so the outputs are left out. */
export function typedWords(command: Command): readonly string[] {
  const words = command.parent?.args ?? [];
  return words.filter((word, index) => {
    const [flag] = word.split("=");
    const isOutput = OUTPUT_SWITCHES.includes(flag) || OUTPUT_FLAGS.includes(flag);
    return !isOutput && !OUTPUT_FLAGS.includes(words[index - 1]);
  });
}
