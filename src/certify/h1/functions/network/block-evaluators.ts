// A network's values at a run of a grid's points, in float64 or in split doubles.
import { up } from "../../../../arithmetic/taylor/outward.js";
import { type Activation, activationTable } from "../../../../network/activations.js";
import type { Circuit } from "../../../../network/circuit.js";
import { UNIT_ROUNDOFF } from "../../../../network/evaluation/rounding.js";
import { SplitArithmetic } from "../../../../network/evaluation/split-arithmetic.js";
import { SplitBlock } from "../../../../network/evaluation/split-doubles.js";
import { compileCircuit } from "../../../../network/forward.js";
import type { CircuitLayer } from "./dense-layers.js";
import { type RoundedBlock, RoundedBlocks } from "./rounded-blocks.js";

/** One coordinate of a block of points. Each is within `error` of high + low. */
export interface Coordinates {
  readonly high: Float64Array;
  readonly low: Float64Array;
  error: number;
}

/** The values last only until the evaluator's next call. */
export interface BlockValues {
  readonly values: Float64Array;
  readonly radius: number;
}

export type BlockEvaluator = (points: readonly Coordinates[]) => BlockValues;

const largestSize = (values: Float64Array) => values.reduce((largest, x) => Math.max(largest, Math.abs(x)), 0);

export function float64Evaluator(circuit: Circuit, layers: readonly CircuitLayer[], lanes: number): BlockEvaluator {
  const blocks = new RoundedBlocks(lanes);
  const activations = new Map<Activation, (z: RoundedBlock) => RoundedBlock>();
  const nodes = new Array<RoundedBlock>(circuit.dimension + circuit.neurons.length);

  function activate(activation: Activation, z: RoundedBlock): RoundedBlock {
    let apply = activations.get(activation);
    if (!apply) {
      apply = activationTable[activation].value(blocks);
      activations.set(activation, apply);
    }
    return apply(z);
  }

  return (points) => {
    blocks.reset();
    for (const [axis, { high, low, error }] of points.entries()) {
      nodes[axis] = blocks.fresh().bounded(largestSize(high), largestSize(low) + error);
      nodes[axis].values.set(high);
    }
    for (const layer of layers) {
      const inputs = layer.sources.map((node) => nodes[node]);
      if ("target" in layer) {
        nodes[layer.target] = blocks.mul(inputs[0], inputs[1]);
        continue;
      }
      const sums = blocks.combine(layer, layer.biases, inputs);
      for (let row = 0; row < sums.length; row++) {
        nodes[layer.targets[row]] = activate(layer.neurons[row].activation, sums[row]);
      }
    }
    const { values, error } = nodes[nodes.length - 1];
    return { values, radius: error };
  };
}

export function splitEvaluator(circuit: Circuit, lanes: number): BlockEvaluator {
  const split = new SplitArithmetic(lanes);
  const evaluate = compileCircuit(circuit, split);
  const inputs = Array.from({ length: circuit.dimension }, () => new SplitBlock(lanes));
  const values = new Float64Array(lanes);
  return (points) => {
    for (const [axis, { high, low, error }] of points.entries()) {
      inputs[axis].high.set(high);
      inputs[axis].low.set(low);
      inputs[axis].renormalise(largestSize(low) + Number.EPSILON * largestSize(high), error);
    }
    const output = evaluate(inputs);
    for (let lane = 0; lane < lanes; lane++) values[lane] = output.high[lane] + output.low[lane];
    const radius = up(output.error + UNIT_ROUNDOFF * largestSize(values));
    split.release(output);
    return { values, radius };
  };
}
