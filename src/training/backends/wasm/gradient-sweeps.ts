// Sweeps for losses in u and grad u. Their cost does not grow with the dimension, past the first layer.
// A layer maps a to s(z), z = A a + b, and delta is the derivative of the sub-network's output phi in z.
import { upTo } from "../../../core/arrays.js";
import { type Int, type Pair, plus, variable } from "../../../kernels/wasm/assembler.js";
import { add, mul, mulAdd, quadSum, sub } from "../../../kernels/wasm/pairs.js";
import type { Cell } from "../../../kernels/wasm/tiles.js";
import type { DerivativeOrder } from "../backend.js";
import { ruleOf } from "./activations.js";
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
      rule: ruleOf(layer.activation),
      value: plus(at.tape, tape.value),
      saved: plus(at.tape, tape.saved),
      delta: plus(at.tape, tape.derivatives),
      tangent,
      // -delta s''/s' times the tangent of z: what the activation's curvature takes from the error.
      curvatureTerm: plus(tangent, layer.width * stride),
      error: plus(at.scratch, scratch.work[(hidden.length - 1 - index) % 2]),
    };
  });
  /** The input of the layer with this index, and its tangent along the adjoint of grad u. */
  const inputOf = (index: number) => layers[index - 1] ?? { value: at.points, tangent: plus(adjoint, stride) };
  return { layers, inputOf, adjoint };
}

/** Fills the tape, and adds c phi and (at order 1) c grad phi to the field. */
function forward(layout: Layout, operations: Matrices, at: SweepAddresses, order: DerivativeOrder): void {
  const { layers, inputOf } = placesOf(layout, order, at);
  for (const [index, { layer, tape }] of layers.entries()) {
    operations.applyLayer(layer, at.subnetwork, inputOf(index).value, at.tape, tape);
  }
  const top = layers[layers.length - 1];
  operations.product(layout.output, "affine", at.subnetwork, top.value, addScaledTo(at.field, at.coefficient));
  if (order === 0) return;

  const places = { saved: top.saved, delta: top.delta, weights: plus(at.subnetwork, layout.output.weights) };
  operations.entrywise(`top delta ${top.layer.activation}`, { rows: top.layer.width, quads: 2 }, places, (cell, at) =>
    cell.store(at.delta, top.rule.timesSlope(variable(cell.load(at.saved)), cell.ofRow(at.weights))),
  );
  for (let index = layers.length - 1; index > 0; index--) {
    const { layer, saved, delta } = layers[index - 1];
    operations.product(
      layers[index].layer,
      "transposed",
      at.subnetwork,
      layers[index].delta,
      timesSlope(layer, saved, delta),
    );
  }
  const gradientField = addScaledTo(plus(at.field, layout.stride), at.coefficient);
  operations.product(layers[0].layer, "transposed", at.subnetwork, layers[0].delta, gradientField);
}

const timesSlope = ({ activation }: LayerLayout, saved: Int, out: Int): Finish<"saved" | "out"> => ({
  name: `slope ${activation}`,
  places: { saved, out },
  write: (sum, cell, at) => cell.store(at.out, ruleOf(activation).timesSlope(variable(cell.load(at.saved)), sum)),
});

type Stages = ReturnType<typeof placesOf>;

/** With alpha the adjoint of u: leaves the top layer's error, and adds up the output weights' gradient. */
function seedFromValue(layout: Layout, operations: Matrices, at: SweepAddresses, { layers, adjoint }: Stages): void {
  const { layer, rule, saved, error } = layers[layers.length - 1];
  const weights = plus(at.subnetwork, layout.output.weights);
  const places = { saved, error, weights, adjoint, gradient: plus(at.gradient, layout.output.weights) };
  operations.rowwise(`top error ${layer.activation}`, layer.width, places, (row, at) => {
    const weight = variable(row.entry(at.weights));
    const sums = upTo(2).map(quadSum);
    row.eachCell(2, (cell, across) => {
      const alpha = variable(cell.inColumn(at.adjoint));
      const kept = variable(cell.load(at.saved));
      sums[across].set(mulAdd(alpha, rule.value?.(kept) ?? kept, sums[across]));
      cell.store(at.error, rule.timesSlope(kept, mul(alpha, weight)));
    });
    row.addLanes(add(sums[0], sums[1]), at.gradient);
  });
}

/** The same at order 1, after pushing q, the adjoint of grad u, through the layers: q . grad phi is phi's tangent. */
function seedFromTangent(
  layout: Layout,
  operations: Matrices,
  at: SweepAddresses,
  { layers, inputOf, adjoint }: Stages,
): void {
  for (const [index, { layer, rule, saved, delta, tangent, curvatureTerm, error }] of layers.entries()) {
    const top = index === layers.length - 1;
    operations.product(layer, "linear", at.subnetwork, inputOf(index).tangent, {
      name: `tangent ${layer.activation} ${top}`,
      places: { saved, delta, tangent, out: top ? error : curvatureTerm, adjoint },
      write(sum: Pair, cell: Cell, at) {
        const kept = variable(cell.load(at.saved));
        const tangentOfOutput = rule.timesSlope(kept, sum);
        const curvatureOfSum = rule.curved?.timesCurvatureRatio(kept, sum);
        if (top) {
          const alpha = variable(cell.inColumn(at.adjoint));
          cell.store(at.tangent, mulAdd(alpha, rule.value?.(kept) ?? kept, tangentOfOutput));
          cell.store(at.out, mul(cell.load(at.delta), curvatureOfSum ? sub(alpha, curvatureOfSum) : alpha));
        } else {
          cell.store(at.tangent, tangentOfOutput);
          if (curvatureOfSum) cell.store(at.out, mul(cell.load(at.delta), curvatureOfSum));
        }
      },
    });
  }
  const { output } = layout;
  operations.addRowSums(layers[layers.length - 1].tangent, output.inputs, plus(at.gradient, output.weights));
}

/**
 * Adds the derivative of alpha phi + q . grad phi in the sub-network's parameters to the gradient.
 * A layer's error is that sum's derivative in z; the derivative in z's tangent is delta again.
 */
function backward(layout: Layout, operations: Matrices, at: SweepAddresses, order: DerivativeOrder): void {
  const stages = placesOf(layout, order, at);
  const { layers, inputOf, adjoint } = stages;
  if (order === 0) seedFromValue(layout, operations, at, stages);
  else seedFromTangent(layout, operations, at, stages);
  operations.addRowSums(adjoint, 1, plus(at.gradient, layout.output.biases));
  for (let index = layers.length - 1; index >= 0; index--) {
    const { layer, error, delta } = layers[index];
    const input = inputOf(index);
    operations.addWeightGradient(layer, at.gradient, [error, delta], [input.value, input.tangent], order + 1);
    operations.addRowSums(error, layer.width, plus(at.gradient, layer.biases));
    if (index === 0) return;
    const below = layers[index - 1];
    if (order === 0 || !below.rule.curved) {
      operations.product(layer, "transposed", at.subnetwork, error, timesSlope(below.layer, below.saved, below.error));
      continue;
    }
    operations.product(layer, "transposed", at.subnetwork, error, {
      name: `error ${below.layer.activation}`,
      places: { saved: below.saved, curvatureTerm: below.curvatureTerm, out: below.error },
      write(sum, cell, at) {
        cell.store(at.out, sub(below.rule.timesSlope(variable(cell.load(at.saved)), sum), cell.load(at.curvatureTerm)));
      },
    });
  }
}

export const gradientSweeps = { forward, backward };
