import { InputError } from "../../../core/input-error.js";
import { type EvaluateOptions, evaluateNetwork, evaluateOptions } from "../../../network/evaluation/evaluate.js";
import { readPointsCsv, readReferenceCsv } from "../../../network/files/points-csv.js";
import { inputDimension } from "../../../network/network.js";
import { BeyondFloat64, evaluateInFloat64 } from "../../../training/backends/float64-evaluation.js";
import { evaluationDocument } from "../../views/evaluation.js";
import { addExamples, type DefineCommand } from "../command.js";
import { readText } from "../files.js";
import { addFlags } from "../flags.js";
import { addOutputFlag, NETWORK_ARGUMENT, type OutputFlag, readNetworkFile } from "../network-file.js";
import { addFormatOption, type Format, printResult } from "../output.js";

interface Flags extends OutputFlag {
  points: string;
  columns?: string;
  reference?: string;
  digits?: string;
  float64?: boolean;
  format: Format;
}

async function evaluateInFloat64OrAdvise(options: EvaluateOptions) {
  try {
    return await evaluateInFloat64(options);
  } catch (error) {
    throw error instanceof BeyondFloat64 ? new InputError(`${error.message} Leave --float64 out.`) : error;
  }
}

function readTable({ points: path, columns: listed, reference }: Flags, dimension: number) {
  const text = readText(path);
  const columns = listed?.split(",");
  if (reference === undefined) return { points: readPointsCsv(text, dimension, path, columns) };
  return readReferenceCsv(text, dimension, reference, path, columns);
}

const define: DefineCommand = (command) => {
  command
    .argument("<network>", NETWORK_ARGUMENT)
    .requiredOption("--points <file>", "a CSV file with a point in each row")
    .option("--columns <list>", 'the column of each coordinate, by name or by position from 1, as in "t,x" or "2,3"')
    .option("--reference <column>", "compare with the values in this column of the points' file, by name or position");
  addOutputFlag(command);
  // The network and the points come from files.
  addFlags(command, { digits: evaluateOptions.digits });
  command.option("--float64", "much faster on a large network, but with fewer digits, and not rigorous");
  addFormatOption(command).action(async (path: string, options: Flags) => {
    const network = readNetworkFile(path, options);
    const table = readTable(options, inputDimension(network));
    const evaluate = options.float64 ? evaluateInFloat64OrAdvise : evaluateNetwork;
    const result = await evaluate({ network, ...table, digits: options.digits });
    printResult(options.format, result, () => evaluationDocument(result, options.format === "latex"));
  });
  addExamples(command, "eval examples/product.json --points examples/points.csv");
};

export default define;
