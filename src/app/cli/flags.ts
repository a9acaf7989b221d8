import type { Command } from "commander";
import type { OptionEntry, OptionTable } from "../../core/options.js";
import { spell } from "../../core/phrase.js";
import { asFlag } from "../flag-spelling.js";

function defaultNote(entry: OptionEntry): string {
  if (entry.required) return " (required)";
  const usual = entry.derivedDefault ?? entry.default;
  return usual === undefined || usual === false ? "" : ` (default: ${usual})`;
}

/** Adds a flag for each option that has help. Values pass through as text: the library checks them and has the defaults. */
export function addFlags(command: Command, table: OptionTable): Command {
  for (const [name, entry] of Object.entries(table)) {
    if (entry.help === undefined) continue;
    const flag = asFlag(name, entry.placeholder && `<${entry.placeholder}>`);
    command.option(flag, spell(entry.help, asFlag) + defaultNote(entry));
    if (entry.helpWhenOff !== undefined) command.option(`--no${asFlag(name).slice(1)}`, entry.helpWhenOff);
  }
  return command;
}

/** Puts flags under headings in the help. Each heading lists its flags by name, with spaces between them. */
export function groupFlags(command: Command, groups: Readonly<Record<string, string>>): void {
  for (const option of command.options) {
    const heading = Object.keys(groups).find((heading) => groups[heading].split(" ").includes(option.name()));
    if (heading) option.helpGroup(heading);
  }
}
