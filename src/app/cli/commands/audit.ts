import { audit } from "../../../claims/audit.js";
import { auditView } from "../../views/audit.js";
import { addExamples, type DefineCommand, missTarget } from "../command.js";
import { addFormatOption, type Format, printResult } from "../output.js";
import { printMessage } from "../standard-output.js";

interface Options {
  readonly format: Format;
  readonly seed?: string;
  readonly runs?: string;
  readonly shrink?: string;
  readonly explain?: boolean;
}

function showStatus(text: string): void {
  if (process.stderr.isTTY) printMessage(`\r\x1b[K${text}`);
}

const define: DefineCommand = (command) => {
  addFormatOption(command)
    .argument("[ids...]", "claims or their leading parts, such as drm or drm/lemma-20 (default: all)")
    .option("--seed <integer>", "seed of the searches and simulations (default: 1)")
    .option("--runs <count>", "cases that a search generates; fewer where each is costly (default: 1000)")
    .option("--shrink <factor>", "multiply every right side by a factor below 1, to see that the checks can fail")
    .option("--explain", "show every claim in full, as happens when a statement is named")
    .action(async (ids: string[], { format, seed, runs, shrink, explain }: Options) => {
      const onProgress = (id: string, done: number, total: number) => showStatus(`${done + 1}/${total} ${id}`);
      const result = await audit({ ids, seed, runs, shrink, onProgress }).finally(() => showStatus(""));
      const inFull = Boolean(explain) || (ids.length > 0 && ids.every((id) => /\/./.test(id)));
      printResult(format, result, (audited) => auditView(audited, { inFull }));
      const settings = `--seed ${result.seed} --runs ${result.runs}${result.shrink ? ` --shrink ${result.shrink}` : ""}`;
      for (const { id, verdict, expected } of result.claims.filter(({ id }) => result.unexpected.includes(id))) {
        const replay = `ritzbound audit ${id} ${settings}`;
        missTarget(command, `${id} is ${verdict}, but ${expected} was expected. To replay it: ${replay}`);
      }
    });
  addExamples(command, "audit drm/lemma-20", "audit drm/equation-2 drm/lemma-7 --seed 7 --runs 5000 --format json");
};

export default define;
