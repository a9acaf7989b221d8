// Networks with exact weights, and the ways to combine them.
import { Rational } from "../arithmetic/exact/rational.js";

const { ZERO, ONE } = Rational;

/** x -> weights x + biases, exactly, with one row of weights for each output. */
export interface Affine {
  readonly weights: readonly (readonly Rational[])[];
  readonly biases: readonly Rational[];
}

/** Affine maps with tanh between them. Its depth is its length. */
export type Chain = readonly Affine[];

const inputCount = ({ weights }: Affine) => weights[0].length;
const zeros = (count: number) => new Array<Rational>(count).fill(ZERO);

function dot(row: readonly Rational[], entry: (index: number) => Rational): Rational {
  return row.reduce((sum, weight, index) => {
    if (weight.sign() === 0 || entry(index).sign() === 0) return sum;
    return sum.add(weight.mul(entry(index)));
  }, ZERO);
}

/** `outer` after `inner`, as one map. */
export function merge(outer: Affine, inner: Affine): Affine {
  return {
    weights: outer.weights.map((row) => inner.weights[0].map((_, column) => dot(row, (k) => inner.weights[k][column]))),
    biases: outer.weights.map((row, index) => outer.biases[index].add(dot(row, (k) => inner.biases[k]))),
  };
}

/** `outer` after `inner`. The two maps that meet are merged, so the depth is one less than the sum. */
export function compose(outer: Chain, inner: Chain): Chain {
  return [...inner.slice(0, -1), merge(outer[0], inner[inner.length - 1]), ...outer.slice(1)];
}

/** Maps side by side, each on inputs of its own. */
export function blockDiagonal(blocks: readonly Affine[]): Affine {
  const columns = blocks.reduce((sum, block) => sum + inputCount(block), 0);
  let before = 0;
  const weights = blocks.flatMap((block) => {
    const left = zeros(before);
    const right = zeros(columns - before - inputCount(block));
    before += inputCount(block);
    return block.weights.map((row) => [...left, ...row, ...right]);
  });
  return { weights, biases: blocks.flatMap(({ biases }) => biases) };
}

/** Chains of one depth side by side, each on inputs of its own. */
export function stack(chains: readonly Chain[]): Chain {
  return chains[0].map((_, layer) => blockDiagonal(chains.map((chain) => chain[layer])));
}

/** x -> (x[axes[0]], x[axes[1]], ...). */
export function select(axes: readonly number[], dimension: number): Affine {
  return { weights: axes.map((axis) => zeros(dimension).with(axis, ONE)), biases: zeros(axes.length) };
}

/** x -> (x, 1, ..., 1), of the given length. */
export function padWithOnes(dimension: number, length: number): Affine {
  const places = Array.from({ length }, (_, place) => place);
  return {
    weights: places.map((place) => (place < dimension ? zeros(dimension).with(place, ONE) : zeros(dimension))),
    biases: places.map((place) => (place < dimension ? ZERO : ONE)),
  };
}
