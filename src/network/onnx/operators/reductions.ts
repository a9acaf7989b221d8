// The operators that combine the entries along some axes: matrix products, sums and norms.
import { upTo } from "../../../core/arrays.js";
import { ModelFault } from "../faults.js";
import { distinctAxes, indexWithin, type Tensor, unsqueezed } from "../tensor.js";
import type { Term, TermBuilder } from "../terms.js";
import type { Operator, Operators, Tools } from "./call.js";

/** As NumPy's matmul, but summing over these axes: leading axes are broadcast, and a vector adds none to the result. */
function matrixProduct({ tensors, terms }: Tools, a: Tensor, aAxis: number, b: Tensor, bAxis: number): Tensor {
  const rows = tensors.groups(a, [aAxis]);
  const columns = tensors.groups(b, [bAxis]);
  if (a.shape[aAxis] !== b.shape[bAxis]) {
    throw new ModelFault(`it multiplies rows of ${a.shape[aAxis]} entries by columns of ${b.shape[bAxis]}`);
  }
  const areMatrices = a.shape.length > 1 && b.shape.length > 1;
  const factors = areMatrices ? [unsqueezed(rows, [-1]), unsqueezed(columns, [-2])] : [rows, columns];
  return tensors.broadcast(factors, ([row, column]) => terms.dot(row, column));
}

const matMul: Operator = {
  mostInputs: 2,
  run(call, tools) {
    const a = call.input(0);
    const b = call.input(1);
    if (a.shape.length === 0 || b.shape.length === 0) throw new ModelFault("a factor has no axis");
    return matrixProduct(tools, a, a.shape.length - 1, b, Math.max(0, b.shape.length - 2));
  },
};

/** alpha A B + beta C, where A and B may be given transposed. */
const gemm: Operator = {
  mostInputs: 3,
  attributes: ["alpha", "beta", "transA", "transB"],
  run(call, tools) {
    const { tensors, terms } = tools;
    const a = call.input(0);
    const b = call.input(1);
    if (a.shape.length !== 2 || b.shape.length !== 2) throw new ModelFault("its factors must be matrices");
    const product = matrixProduct(tools, a, call.integer("transA", 0) ? 0 : 1, b, call.integer("transB", 0) ? 1 : 0);
    const alpha = call.float("alpha", 1);
    const beta = call.float("beta", 1);
    return tensors.broadcast([product, call.optionalInput(2) ?? { shape: [], entries: [0] }], ([entry, offset]) =>
      terms.add(terms.multiply(entry, alpha), terms.multiply(offset, beta)),
    );
  },
};

function reduction(reduce: (terms: TermBuilder, entries: Term[]) => Term): Operator {
  return {
    mostInputs: 2,
    attributes: ["axes", "keepdims", "noop_with_empty_axes"],
    run(call, { tensors, terms }) {
      const data = call.input(0);
      const listed = distinctAxes(call.integers("axes", 1) ?? [], data.shape.length);
      const axes = listed.length > 0 || call.integer("noop_with_empty_axes", 0) ? listed : upTo(data.shape.length);
      const reduced = tensors.map(tensors.groups(data, axes), (entries) => reduce(terms, entries));
      return call.integer("keepdims", 1) ? unsqueezed(reduced, axes) : reduced;
    },
  };
}

const meanOf = (terms: TermBuilder, entries: readonly Term[]) => terms.divide(terms.sum(entries), entries.length);
const sumOfSquares = (terms: TermBuilder, entries: readonly Term[]) =>
  terms.sum(entries.map((entry) => terms.multiply(entry, entry)));

function standardised(terms: TermBuilder, entries: readonly Term[], epsilon: number): Term[] {
  const mean = meanOf(terms, entries);
  const centred = entries.map((entry) => terms.subtract(entry, mean));
  const variance = terms.divide(sumOfSquares(terms, centred), entries.length);
  const scale = terms.power(terms.add(variance, epsilon), -0.5);
  return centred.map((entry) => terms.multiply(entry, scale));
}

const layerNormalization: Operator = {
  mostInputs: 3,
  // The last sets the precision of a float run, and so changes nothing here.
  attributes: ["axis", "epsilon", "stash_type"],
  run(call, { tensors, terms }) {
    const data = call.input(0);
    const rank = data.shape.length;
    const axes = upTo(rank).slice(indexWithin(call.integer("axis", -1), rank, "axis"));
    const epsilon = call.float("epsilon", 1e-5);
    const entries = tensors.groups(data, axes).entries.flatMap((group) => standardised(terms, group, epsilon));
    const offsets = call.optionalInput(2) ?? { shape: [], entries: [0] };
    return tensors.broadcast([{ ...data, entries }, call.input(1), offsets], ([entry, scale, offset]) =>
      terms.add(terms.multiply(entry, scale), offset),
    );
  },
};

export const reductionOperators: Operators = {
  MatMul: matMul,
  Gemm: gemm,
  ReduceSum: reduction((terms, entries) => terms.sum(entries)),
  ReduceMean: reduction(meanOf),
  ReduceProd: reduction((terms, entries) => entries.reduce((product, entry) => terms.multiply(product, entry), 1)),
  ReduceSumSquare: reduction(sumOfSquares),
  ReduceL2: reduction((terms, entries) => terms.activate("sqrt", sumOfSquares(terms, entries))),
  LayerNormalization: layerNormalization,
};
