import { type AuditOptions, type AuditResult, audit, auditOptions } from "../../../claims/audit.js";
import { auditView } from "../../views/audit.js";
import { addExamples, type DefineCommand, missTarget } from "../command.js";
import { addFlags } from "../flags.js";
import { addFormatOption, type Format, printResult } from "../output.js";
import { printMessage } from "../standard-output.js";

interface Flags extends AuditOptions {
  readonly format: Format;
  readonly explain?: boolean;
}

function showStatus(text: string): void {
  if (process.stderr.isTTY) printMessage(`\r\x1b[K${text}`);
}

function replayCommand(id: string, { seed, runs, shrink }: AuditResult): string {
  const command = `ritzbound audit ${id} --seed ${seed} --runs ${runs}`;
  return shrink ? `${command} --shrink ${shrink}` : command;
}

/** "drm/lemma-20" names a statement, and "drm" only a paper. */
const namesStatement = (id: string) => /\/./.test(id);

const define: DefineCommand = (command) => {
  addFlags(addFormatOption(command), auditOptions)
    .argument("[ids...]", "claims or their leading parts, such as drm or drm/lemma-20 (default: all)")
    .option("--explain", "show every claim in full, as happens when a statement is named")
    .action(async (ids: string[], { format, explain, ...options }: Flags) => {
      const onProgress = (id: string, done: number, total: number) => showStatus(`${done + 1}/${total} ${id}`);
      const result = await audit({ ...options, ids, onProgress }).finally(() => showStatus(""));
      const inFull = Boolean(explain) || (ids.length > 0 && ids.every(namesStatement));
      printResult(format, result, (audited) => auditView(audited, { inFull }));
      for (const { id, verdict, expected } of result.claims) {
        if (verdict === expected) continue;
        const replay = replayCommand(id, result);
        missTarget(command, `${id} is ${verdict}, but ${expected} was expected. To replay it: ${replay}`);
      }
    });
  addExamples(command, "audit drm/lemma-20", "audit drm/equation-2 drm/lemma-7 --seed 7 --runs 5000 --format json");
};

export default define;
