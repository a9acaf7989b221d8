#!/usr/bin/env node
// The entry of the `ritzbound` command: it runs one subcommand, and turns its errors into messages and exit codes.
import { setFlagsFromString } from "node:v8";
import { Command, CommanderError } from "commander";
import { InputError } from "../../core/input-error.js";
import { version } from "../../core/version.js";
import { offerWideVectors } from "../../kernels/wasm/wide-vectors.js";
import { isExperiment } from "../../workflows/tables/experiments.js";
import { asFlag } from "../flag-spelling.js";
import { commands } from "./commands.js";
import { EXIT_BAD_INPUT, EXIT_OUR_FAULT } from "./exit-codes.js";
import { handleOutputErrors, print, printMessage } from "./standard-output.js";

/** `table` lists the experiments among its tables, but they have their own flags, so `experiment` runs them. */
function withExperimentsRouted([name, ...rest]: string[]): string[] {
  const namesExperiment = name === "table" && rest.some((word) => isExperiment(word.toLowerCase()));
  return name === undefined ? [] : [namesExperiment ? "experiment" : name, ...rest];
}

/**
 * The kernels' fused multiply-add needs relaxed SIMD, which Node 20 keeps behind a flag. Later versions have it on, and
 * complain of flags that they do not know. Node loads its own modules more slowly once a flag has changed, so this comes last.
 */
function enableRelaxedSimd(): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--experimental-wasm-relaxed-simd");
}

async function main(words: string[]): Promise<void> {
  const requested = words[0] === "help" ? words[1] : words[0];
  const prefix = Object.hasOwn(commands, requested) ? requested : "ritzbound";
  const program = new Command("ritzbound")
    .description("The error theory of neural PDE solvers, made runnable.")
    .version(version)
    .commandsGroup("Get help:")
    .helpCommand("help [command]", "a command's flags, with an example")
    .enablePositionalOptions()
    .exitOverride()
    .hook("preAction", enableRelaxedSimd)
    .configureOutput({
      writeOut: print,
      writeErr: printMessage,
      outputError: (message, write) => write(message.replace(/^error/, prefix)),
    });
  try {
    for (const [name, { job, summary, load }] of Object.entries(commands)) {
      const command = program.command(name).description(summary).helpGroup(job);
      if (name === requested) (await load()).default(command);
    }
    await program.parseAsync(words.length > 0 ? words : ["--help"], { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
    } else if (error instanceof InputError) {
      printMessage(`${prefix}: ${error.spelled(asFlag)}\n`);
      process.exitCode = EXIT_BAD_INPUT;
    } else {
      console.error(`${prefix}: internal error; please report it.`, error);
      process.exitCode = EXIT_OUR_FAULT;
    }
  }
}

handleOutputErrors();
offerWideVectors(async () => (await import("./vector-probe.js")).tryWideVectors());
await main(withExperimentsRouted(process.argv.slice(2)));
