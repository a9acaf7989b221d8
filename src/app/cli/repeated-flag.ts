import type { Command } from "commander";

/** Collects every value of a flag that was added before, where otherwise only the last would count. */
export function collectRepeats(command: Command, flag: string): void {
  const option = command.options.find(({ long }) => long === flag);
  option?.argParser((value: string, earlier: string[] = []) => [...earlier, value]);
}
