import { type AuditOptions, type AuditResult, audit, auditOptions } from "../../../claims/audit.js";
import { auditTable, auditView } from "../../views/audit.js";
import { addExamples, type DefineCommand, missTarget } from "../command.js";
import { addFlags } from "../flags.js";
import { addFormatOption, type Format, printResult } from "../output.js";
import { collectRepeats } from "../repeated-flag.js";
import { printMessage } from "../standard-output.js";
import { readSubject } from "../subjects.js";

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

function unexpectedVerdict(id: string, result: AuditResult, isSupplied: boolean): string {
  const claim = result.claims.find((listed) => listed.id === id);
  if (isSupplied) return `${id} is ${claim?.verdict ?? "not proved"}.`;
  const outcome = claim
    ? `is ${claim.verdict}, but ${claim.expected} was expected`
    : "has an unexpected verdict, which --verdict hides";
  return `${id} ${outcome}. To replay it: ${replayCommand(id, result)}`;
}

/** A file in first place is the theorem, and the other words are then keys of its claims. */
async function subjectOf(words: string[]): Promise<Pick<AuditOptions, "ids" | "theorem">> {
  const subject = await readSubject(words[0] ?? "");
  return typeof subject === "string" ? { ids: words } : { theorem: subject, ids: words.slice(1) };
}

const define: DefineCommand = (command) => {
  addFlags(addFormatOption(command), auditOptions)
    .argument("[ids...]", "claims or their leading parts, such as drm/lemma-20, or a theorem file (default: all)")
    .option("--explain", "show every claim in full, with the steps of each proof")
    .action(async (words: string[], { format, explain = false, ...options }: Flags) => {
      const subject = await subjectOf(words);
      const onProgress = (id: string, done: number, total: number) => showStatus(`${done + 1}/${total} ${id}`);
      const result = await audit({ ...options, ...subject, onProgress }).finally(() => showStatus(""));
      const isSupplied = subject.theorem !== undefined || options.claim !== undefined;
      const display = { explain, isSupplied, isTitled: format !== "text" };
      printResult(format, result, (audited) =>
        format === "csv" ? [auditTable(audited, isSupplied)] : auditView(audited, display),
      );
      for (const id of result.unexpected) missTarget(command, unexpectedVerdict(id, result, isSupplied));
    });
  collectRepeats(command, "--verdict");
  collectRepeats(command, "--for");
  collectRepeats(command, "--integer");
  addExamples(
    command,
    "audit drm/lemma-20",
    "audit drm/lemma-7 drm/lemma-16 --verdict refuted",
    "audit drm/equation-2 drm/lemma-7 --seed 7 --runs 5000 --format json",
    'audit --claim "tanh(x) <= x" --for "x >= 0" --explain',
  );
};

export default define;
