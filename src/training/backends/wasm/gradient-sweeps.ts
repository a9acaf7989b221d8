// Sweeps for losses in u and grad u. Their cost does not grow with the dimension, past the first layer.
// A layer maps a to s(z), z = A a + b, and delta is the derivative of the sub-network's output phi in z.
import { upTo } from "../../../core/arrays.js";
import { type Int, type Pair, plus, variable } from "../../../kernels/wasm/assembler.js";
import { add, constant, mul, mulAdd, sub } from "../../../kernels/wasm/pairs.js";
import type { Cell } from "../../../kernels/wasm/tiles.js";
import type { DerivativeOrder } from "../backend.js";
import { RULES } from "./activations.js";
import type { LayerLayout, Layout } from "./layout.js";
import { addScaledTo, type Finish, type Matrices, type SweepAddresses } from "./matrices.js";

function placesOf(layout: Layout, order: DerivativeOrder, at: SweepAddresses) {
  const { hidden, stride, scratch, tapes } = layout;
  const adjoint = plus(at.scratch, scratch.adjoint);
  const layers = hidden.map((layer, index) => {
    const tape = tapes[order].layers[index];
    const tangent = plus(at.scratch, scratch.tangents[index]);
    return {
      layer,
      tape,
      rule: RULES[layer.activation],
      value: plus(at.tape, tape.value),
      memo: plus(at.tape, tape.memo),
      delta: plus(at.tape, tape.derivatives),
      tangent,
      decay: plus(tangent, layer.width * stride),
      error: plus(at.scratch, scratch.work[(hidden.length - 1 - index) % 2]),
    };
  });
  /** The input of the layer with this index, and its tangent along the adjoint of grad u. */
  const inputOf = (index: number) => layers[index - 1] ?? { value: at.points, tangent: plus(adjoint, stride) };
  return { layers, inputOf, adjoint };
}

/** Fills the tape, and adds c phi and (at order 1) c grad phi to the field. */
function forward(layout: Layout, ops: Matrices, at: SweepAddresses, order: DerivativeOrder): void {
  const { layers, inputOf } = placesOf(layout, order, at);
  for (const [index, { layer, tape }] of layers.entries()) {
    ops.applyLayer(layer, at.subnetwork, inputOf(index).value, at.tape, tape);
  }
  const top = layers[layers.length - 1];
  ops.product(layout.output, "affine", at.subnetwork, top.value, addScaledTo(at.field, at.coefficient));
  if (order === 0) return;

  const places = { memo: top.memo, delta: top.delta, weights: plus(at.subnetwork, layout.output.weights) };
  ops.entrywise(`top delta ${top.layer.activation}`, { rows: top.layer.width, pairs: 4 }, places, (cell, at) =>
    cell.store(at.delta, top.rule.timesSlope(variable(cell.load(at.memo)), cell.ofRow(at.weights))),
  );
  for (let index = layers.length - 1; index > 0; index--) {
    const { layer, memo, delta } = layers[index - 1];
    ops.product(layers[index].layer, "transposed", at.subnetwork, layers[index].delta, timesSlope(layer, memo, delta));
  }
  const gradientField = addScaledTo(plus(at.field, layout.stride), at.coefficient);
  ops.product(layers[0].layer, "transposed", at.subnetwork, layers[0].delta, gradientField);
}

const timesSlope = ({ activation }: LayerLayout, memo: Int, out: Int): Finish<"memo" | "out"> => ({
  name: `slope ${activation}`,
  places: { memo, out },
  write: (sum, cell, at) => cell.store(at.out, RULES[activation].timesSlope(variable(cell.load(at.memo)), sum)),
});

type Stages = ReturnType<typeof placesOf>;

/** With alpha the adjoint of u: leaves the top layer's error, and adds up the output weights' gradient. */
function seedFromValue(layout: Layout, ops: Matrices, at: SweepAddresses, { layers, adjoint }: Stages): void {
  const { layer, rule, memo, error } = layers[layers.length - 1];
  const weights = plus(at.subnetwork, layout.output.weights);
  const places = { memo, error, weights, adjoint, gradient: plus(at.gradient, layout.output.weights) };
  ops.rowwise(`top error ${layer.activation}`, layer.width, places, (row, at) => {
    const weight = variable(row.entry(at.weights));
    const sums = upTo(4).map(() => variable(constant(0)));
    row.eachCell(4, (cell, across) => {
      const [alpha, kept] = [variable(cell.inColumn(at.adjoint)), variable(cell.load(at.memo))];
      sums[across].set(mulAdd(alpha, rule.value?.(kept) ?? kept, sums[across]));
      cell.store(at.error, rule.timesSlope(kept, mul(alpha, weight)));
    });
    row.addLanes(variable(add(add(sums[0], sums[1]), add(sums[2], sums[3]))), at.gradient);
  });
}

/** The same at order 1, after pushing q, the adjoint of grad u, through the layers: q . grad phi is phi's tangent. */
function seedFromTangent(
  layout: Layout,
  ops: Matrices,
  at: SweepAddresses,
  { layers, inputOf, adjoint }: Stages,
): void {
  for (const [index, { layer, rule, memo, delta, tangent, decay, error }] of layers.entries()) {
    const top = index === layers.length - 1;
    ops.product(layer, "linear", at.subnetwork, inputOf(index).tangent, {
      name: `tangent ${layer.activation} ${top}`,
      places: { memo, delta, tangent, out: top ? error : decay, adjoint },
      write(sum: Pair, cell: Cell, at) {
        const kept = variable(cell.load(at.memo));
        const moved = rule.timesSlope(kept, sum);
        const decayed = rule.curved?.timesDecay(kept, sum);
        if (top) {
          const alpha = variable(cell.inColumn(at.adjoint));
          cell.store(at.tangent, mulAdd(alpha, rule.value?.(kept) ?? kept, moved));
          cell.store(at.out, mul(cell.load(at.delta), decayed ? sub(alpha, decayed) : alpha));
        } else {
          cell.store(at.tangent, moved);
          if (decayed) cell.store(at.out, mul(cell.load(at.delta), decayed));
        }
      },
    });
  }
  const { output } = layout;
  ops.addRowSums(layers[layers.length - 1].tangent, output.inputs, plus(at.gradient, output.weights));
}

/**
 * Adds the derivative of alpha phi + q . grad phi in the sub-network's parameters to the gradient.
 * A layer's error is that sum's derivative in z; the derivative in z's tangent is delta again.
 */
function backward(layout: Layout, ops: Matrices, at: SweepAddresses, order: DerivativeOrder): void {
  const stages = placesOf(layout, order, at);
  const { layers, inputOf, adjoint } = stages;
  (order === 0 ? seedFromValue : seedFromTangent)(layout, ops, at, stages);
  ops.addRowSums(adjoint, 1, plus(at.gradient, layout.output.biases));
  for (let index = layers.length - 1; index >= 0; index--) {
    const { layer, error, delta } = layers[index];
    const input = inputOf(index);
    ops.addWeightGradient(layer, at.gradient, [error, delta], [input.value, input.tangent], order + 1);
    ops.addRowSums(error, layer.width, plus(at.gradient, layer.biases));
    if (index === 0) return;
    const below = layers[index - 1];
    if (order === 0 || !below.rule.curved) {
      ops.product(layer, "transposed", at.subnetwork, error, timesSlope(below.layer, below.memo, below.error));
      continue;
    }
    ops.product(layer, "transposed", at.subnetwork, error, {
      name: `error ${below.layer.activation}`,
      places: { memo: below.memo, decay: below.decay, out: below.error },
      write(sum, cell, at) {
        cell.store(at.out, sub(below.rule.timesSlope(variable(cell.load(at.memo)), sum), cell.load(at.decay)));
      },
    });
  }
}

export const gradientSweeps = { forward, backward };
