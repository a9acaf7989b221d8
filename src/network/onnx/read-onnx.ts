// An ONNX model as a network: the exact real function of its stored weights and constants.
import { readInteger } from "../../arithmetic/number-readers.js";
import { InputError, quote } from "../../core/input-error.js";
import { optionName, type Place, phrase } from "../../core/phrase.js";
import { chainIfPlain } from "../chain.js";
import type { AnyNetwork } from "../network.js";
import { damaged, ModelFault } from "./faults.js";
import { graphOf } from "./graph-of-terms.js";
import { Budget } from "./limits.js";
import { Message } from "./message.js";
import { type Output, runGraph } from "./run-graph.js";
import { isStandardDomain, MODEL, OPSET } from "./schema.js";
import { type ReadData, StoredTensors } from "./stored-tensors.js";
import { real, type Term } from "./terms.js";

/** Before the first, broadcasting had other rules. The last is the latest whose operators were checked. */
const OPSETS = { first: 7, last: 26 };
const MOST_NAMED_OUTPUTS = 10;

function checkOpset(model: Message): void {
  const opset = model.messages(MODEL.opsets).find((entry) => isStandardDomain(entry.text(OPSET.domain)));
  const version = opset?.integer(OPSET.version);
  if (version === undefined) throw damaged("it names no operator set");
  if (version >= OPSETS.first && version <= OPSETS.last) return;
  throw new ModelFault(`it has operator set ${version}; export it with one from ${OPSETS.first} to ${OPSETS.last}`);
}

/** By name, or by position among the entries of all the outputs. */
function pickOutput(outputs: readonly Output[], place: Place, wanted: string | number | undefined): Term {
  const option = optionName("output");
  const named = outputs.find(({ name, entries }) => name === wanted && entries.length === 1);
  const count = outputs.reduce((sum, { entries }) => sum + entries.length, 0);
  if (count === 0) throw new ModelFault("it has no output");
  // An exporter's own names are often numbers, so a number is always a position.
  const isPosition = wanted === undefined ? count === 1 : /^\d+$/.test(String(wanted));
  if (isPosition) {
    let index = readInteger(option, wanted ?? 1, 1, count) - 1;
    for (const { entries } of outputs) {
      if (index < entries.length) return entries[index];
      index -= entries.length;
    }
  }
  if (named) return named.entries[0];
  const names = outputs
    .filter(({ entries }) => entries.length === 1)
    .slice(0, MOST_NAMED_OUTPUTS)
    .map(({ name }) => quote(name));
  const byName = names.length > 0 ? `, or by its name: ${names.join(", ")}` : "";
  const found = wanted === undefined ? `${count} outputs` : `no single output named ${quote(String(wanted))}`;
  throw new InputError(
    phrase`${place} has ${found}. Pick one with ${option}, by its position from 1 to ${count}${byName}.`,
  );
}

/** A model that is a plain chain of layers comes as one, and any other as a graph. */
export function readOnnx(bytes: Uint8Array, place: Place, output?: string | number, readData?: ReadData): AnyNetwork {
  try {
    const budget = new Budget();
    const model = new Message(bytes, budget);
    const graph = model.message(MODEL.graph);
    if (!graph) throw damaged("it has no graph");
    checkOpset(model);
    const { dimension, outputs } = runGraph(graph, new StoredTensors(budget, readData), budget);
    return chainIfPlain(graphOf(real(pickOutput(outputs, place, output)), dimension, budget));
  } catch (fault) {
    throw fault instanceof ModelFault ? new InputError(phrase`${place}: ${fault.message}.`) : fault;
  }
}
