import type { Command } from "commander";
import { largestSize } from "../../../core/arrays.js";
import { decodeText } from "../../../core/decode-text.js";
import { InputError } from "../../../core/input-error.js";
import { evaluateNetwork, evaluateOptions } from "../../../network/evaluation/evaluate.js";
import { readPointsCsv, readReferenceCsv } from "../../../network/files/points-csv.js";
import { isFromNumPy, readPointsNpy, writeValuesNpy } from "../../../network/files/points-npy.js";
import { type AnyNetwork, inputDimension } from "../../../network/network.js";
import { BeyondFloat64, evaluateArrays, evaluateInFloat64 } from "../../../training/backends/float64-evaluation.js";
import { evaluationDocument, type SavedEvaluation, savedEvaluationDocument } from "../../views/evaluation.js";
import { nextCommand } from "../../views/screen.js";
import { addExamples, type DefineCommand, typedWords } from "../command.js";
import { valuesFile } from "../file-kinds.js";
import { readBytes } from "../files.js";
import { addFlags } from "../flags.js";
import { addOutputFlag, NETWORK_ARGUMENT, type OutputFlag, readNetworkFile } from "../network-file.js";
import { addExplainOption, addFormatOption, type OutputFlags, printAnswer, printResult } from "../output.js";
import { addOverwriteOption, OutputFiles } from "../output-files.js";
import { isStandardOutput } from "../standard-output.js";

interface Flags extends OutputFlag, OutputFlags {
  points: string;
  columns?: string;
  reference?: string;
  digits?: string;
  float64?: boolean;
  out?: string;
  overwrite?: boolean;
}

type Points = string[][] | Float64Array;

function adviseOnFloat64(error: unknown): never {
  throw error instanceof BeyondFloat64 ? new InputError(`${error.message} Leave --float64 out.`) : error;
}

function readTable(flags: Flags, dimension: number): { points: Points; reference?: string[] | Float64Array } {
  const { points: path, reference } = flags;
  const bytes = readBytes(path);
  const columns = flags.columns?.split(",");
  if (isFromNumPy(bytes)) return readPointsNpy(bytes, dimension, path, { columns, reference });
  const text = decodeText(bytes);
  if (reference === undefined) return { points: readPointsCsv(text, dimension, path, columns) };
  return readReferenceCsv(text, dimension, reference, path, columns);
}

function listOf(points: Points, dimension: number) {
  if (Array.isArray(points)) return points;
  return Array.from({ length: points.length / dimension }, (_, index) => [
    ...points.subarray(index * dimension, (index + 1) * dimension),
  ]);
}

/** The correctly rounded decimals, each as the double nearest to it. */
function roundedArrays(network: AnyNetwork, given: Points, flags: Flags) {
  const list = listOf(given, inputDimension(network));
  const { points, ...accuracy } = evaluateNetwork({ network, points: list, digits: flags.digits });
  const value = Float64Array.from(points, (point) => Number(point.value));
  const gradient = Float64Array.from(points.flatMap((point) => point.gradient.map(Number)));
  if (Math.max(largestSize(value), largestSize(gradient)) === Infinity) {
    throw new InputError("a result is past the range of float64, so an .npy file cannot hold it. Leave --out out.");
  }
  return { ...accuracy, value, gradient };
}

async function saveArrays(network: AnyNetwork, points: Points, flags: Flags, out: string, files: OutputFiles) {
  const { value, gradient, ...accuracy } = flags.float64
    ? await evaluateArrays({ network, points }).catch(adviseOnFloat64)
    : roundedArrays(network, points, flags);
  files.save({ out: writeValuesNpy({ value, gradient }) }, { quietly: true });
  // A summary after the array would spoil it.
  if (isStandardOutput(out)) return;
  const saved: SavedEvaluation = { out, count: value.length, ...accuracy };
  printResult(flags.format, saved, savedEvaluationDocument);
}

async function run(path: string, flags: Flags, command: Command): Promise<void> {
  const { out, overwrite, float64, digits, format } = flags;
  if (out !== undefined && flags.reference !== undefined) {
    throw new InputError("--out saves values and gradients alone, so it cannot be used with --reference.");
  }
  if (out !== undefined && float64 && digits !== undefined) {
    throw new InputError("--out with --float64 saves every bit, so it cannot be used with --digits.");
  }
  const inputs = { "the network": path, "--points": flags.points };
  const files = new OutputFiles({ out, overwrite }, { out: valuesFile }, inputs);
  const network = readNetworkFile(path, flags);
  const dimension = inputDimension(network);
  const { points, reference } = readTable(flags, dimension);
  if (out !== undefined) return saveArrays(network, points, flags, out, files);
  const options = { network, points: listOf(points, dimension), reference: reference && [...reference], digits };
  const result = float64 ? await evaluateInFloat64(options).catch(adviseOnFloat64) : evaluateNetwork(options);
  const table = () => evaluationDocument(result, format === "latex" || format === "tabular");
  const asCsv = nextCommand("For the same numbers as CSV:", [...typedWords(command), "--format", "csv"]);
  printAnswer(flags, result, () => [...table(), asCsv], table);
}

const define: DefineCommand = (command) => {
  command
    .argument("<network>", NETWORK_ARGUMENT)
    .requiredOption("--points <file>", "a CSV file, or NumPy's .npy, with a point in each row")
    .option("--columns <list>", 'the column of each coordinate, by name or by position from 1, as in "t,x" or "2,3"')
    .option("--reference <column>", "compare with the values in this column of the points' file, by name or position");
  addOutputFlag(command);
  // The network and the points come from files.
  addFlags(command, { digits: evaluateOptions.digits });
  command
    .option("--float64", "much faster on a large network, but with fewer digits, and not rigorous")
    .option("--out <file.npy>", "save the values and gradients for NumPy, instead of printing them");
  addOverwriteOption(command);
  addFormatOption(addExplainOption(command)).action(run);
  addExamples(command, "eval examples/product.json --points examples/points.csv");
};

export default define;
