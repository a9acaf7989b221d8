import type { Command } from "commander";
import { isTheorem, listBounds } from "../../../bounds/catalogue/catalogue.js";
import { InputError, quote } from "../../../core/input-error.js";
import type { OptionsOf } from "../../../core/options.js";
import { type TableOptions, tableInputOptions, tableOptions } from "../../../workflows/tables/options.js";
import { listTables, table } from "../../../workflows/tables/table.js";
import { asFlag } from "../../flag-spelling.js";
import { plotTable, plotTableOptions } from "../../views/figures/table-plot.js";
import { tableDocument, tableListDocument, tableScreen } from "../../views/table.js";
import { readAssignments } from "../assignments.js";
import { addExamples, type DefineCommand, typedWords } from "../command.js";
import { plotFile } from "../file-kinds.js";
import { addFlags } from "../flags.js";
import { addExplainOption, addFormatOption, type Format, printResult, printWithinScreen } from "../output.js";
import { addOverwriteOption, OutputFiles } from "../output-files.js";
import { defaultDigits, pageDigitsOption } from "../page-digits.js";
import { addPlotFlags, type PlotFlags } from "../plot-flags.js";
import { readSubject } from "../subjects.js";

type Flags = TableOptions &
  PlotFlags &
  OptionsOf<typeof plotTableOptions> & {
    readonly format: Format;
    readonly explain?: boolean;
    readonly label?: string;
  };

const PLOT = plotFile("table", () =>
  [...listTables(), ...listBounds().bounds].map(({ title }) => title).concat("Deeper or wider"),
);

const RANGES = `
Every number may be a range: 2,3,5 or 1..10, with a step (0.1..0.5:0.1) or a ratio (2..64:x2),
or by decades (1e-1..1e-10). The table holds every combination.`;

/** The ids and files that come before the inputs. */
function leadingBounds(words: readonly string[]): string[] {
  const isBound = (word: string) => !word.includes("=") && (word.includes("/") || /\.(ya?ml|json)$/i.test(word));
  const firstInput = words.findIndex((word) => !isBound(word));
  return firstInput < 0 ? [...words] : words.slice(0, firstInput);
}

function checkLabel(label: string, format: Format): void {
  if (format !== "latex") throw new InputError("--label needs --format latex.");
  if (/^[\w:./-]+$/.test(label)) return;
  throw new InputError(`--label may hold only letters, digits and the signs _ : . / -, got ${quote(label)}.`);
}

async function run(
  id: string | undefined,
  words: string[],
  { format, explain, label, plot, overwrite, against, xScale, yScale, slide, ...flags }: Flags,
  command: Command,
): Promise<void> {
  if (id === undefined) {
    if (plot === undefined && Object.keys(flags).length === 0)
      return printResult(format, { tables: listTables() }, ({ tables }) => tableListDocument(tables));
    throw new InputError("name a table first, as in: ritzbound table drm/theorem-1. With no flags, it lists them.");
  }
  if (label !== undefined) checkLabel(label, format);
  const files = new OutputFiles({ plot, overwrite }, { plot: PLOT });
  const cutAtSpace = Object.values(flags).find((value) => String(value).endsWith(","));
  if (cutAtSpace) throw new InputError(`a list must have no spaces, as in 2,3,5, got ${quote(String(cutAtSpace))}.`);
  const others = leadingBounds(words);
  const inputs = readAssignments(words.slice(others.length));
  const twice = Object.keys(inputs).find((name) => Object.hasOwn(flags, name));
  if (twice) throw new InputError(`${twice} is given twice; put its values in one list, as in 2,3,5.`);
  const digits = defaultDigits(format);
  const subjects = await Promise.all([id, ...others].map(readSubject));
  // A theorem's input may be named like an option, such as norm.
  const isTheorems = (name: string) =>
    subjects.some((subject) => isTheorem(subject) && Object.hasOwn(subject.bound.inputs, name));
  const ofTheorems = Object.entries(inputs).filter(([name]) => isTheorems(name) && Object.hasOwn(tableOptions, name));
  for (const [name] of ofTheorems) delete inputs[name];
  const options = { digits, spelling: asFlag, ...flags, ...inputs };
  const result = await table(subjects, options, Object.fromEntries(ofTheorems));
  if (plot !== undefined) files.save({ plot: await plotTable(result, { against, xScale, yScale, slide }) });
  if (format === "text" && !explain) printWithinScreen(tableScreen(result, typedWords(command)));
  else printResult(format, result, () => tableDocument(result, format === "csv", label));
}

const define: DefineCommand = (command) => {
  command
    .argument("[id]", "a table, any formula that `bound` lists, or a theorem file; without it, the list of tables")
    .argument("[inputs...]", "other formulas or files to set beside it; then inputs by their symbols, as NAME=RANGE");
  addFlags(command, { ...tableInputOptions, ...tableOptions, digits: pageDigitsOption() });
  addPlotFlags(command, "draw the table too", plotTableOptions);
  command.option("--label <label>", "the LaTeX label (default: from the id, such as tab:drm-theorem-1)");
  addExplainOption(command);
  addFormatOption(addOverwriteOption(command)).addHelpText("after", RANGES).action(run);
  addExamples(
    command,
    'table drm/theorem-1 --dim 1..10 --smoothness "2,3,5" --eps "0.1,0.01" --format latex',
    'table drm/theorem-5 "M=1,10" Ns=1e6..1e12',
    "table examples/theorems/finite-class.yaml K=10 N=1e2..1e6",
  );
};

export default define;
