// Sweeps through a sub-network with no hidden layer: phi = v . x + b, so grad phi = v and Laplace phi = 0.
import { plus } from "../../../kernels/wasm/assembler.js";
import { mulAdd } from "../../../kernels/wasm/pairs.js";
import type { DerivativeOrder } from "../backend.js";
import type { Layout } from "./layout.js";
import { addScaledTo, type Matrices, type SweepAddresses } from "./matrices.js";

function forward({ output, stride }: Layout, operations: Matrices, at: SweepAddresses, order: DerivativeOrder): void {
  operations.product(output, "affine", at.subnetwork, at.points, addScaledTo(at.field, at.coefficient));
  if (order === 0) return;
  const places = { out: plus(at.field, stride), weights: at.subnetwork, coefficient: at.coefficient };
  operations.entrywise("slopes", { rows: output.inputs, quads: 1 }, places, (cell, at) =>
    cell.store(at.out, mulAdd(cell.ofRow(at.coefficient, 0), cell.ofRow(at.weights), cell.load(at.out))),
  );
}

function backward(
  { output, stride, scratch }: Layout,
  operations: Matrices,
  at: SweepAddresses,
  order: DerivativeOrder,
): void {
  const adjoint = plus(at.scratch, scratch.adjoint);
  operations.addWeightGradient(output, at.gradient, [adjoint], [at.points]);
  operations.addRowSums(adjoint, 1, plus(at.gradient, output.biases));
  if (order > 0) operations.addRowSums(plus(adjoint, stride), output.inputs, at.gradient);
}

export const affineSweeps = { forward, backward };
