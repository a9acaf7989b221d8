// The bumps of the partition of unity, as networks and as formulas.
import { Rational } from "../arithmetic/exact/rational.js";
import { binary, call, type Expression, literal, variable } from "../formula/expression.js";
import { ONE, opposite, plus, times } from "../formula/simplify.js";
import type { Chain } from "./algebra.js";

const HALF = Rational.of(1, 2);

/**
 * Definition 3's bumps along one axis: psi_j = (T_j - T_{j+1})/2 for j = 0..N, with the edges
 * T_i(x) = tanh(3s(Nx - i + 1/2)).
 */
export interface Partition {
  readonly grid: number;
  readonly steepness: Rational;
  /** Takes T_0 = 1 and T_{N+1} = -1, so that the bumps sum to exactly 1. The paper's bumps are not `exact`. */
  readonly exact: boolean;
}

/** With a steepness in quarters, doubles and short decimals hold the edges exactly. A certificate in parts needs that. */
export const STEEPNESS_PARTS = 4;
export const isExactlyWritten = ({ steepness }: Partition) => steepness.mul(Rational.of(STEEPNESS_PARTS)).isInteger();

/** T_i = tanh(slope x + offset), or a constant at the ends of an exact partition. */
function edge({ grid, steepness, exact }: Partition, index: number) {
  if (exact && (index === 0 || index === grid + 1)) return index === 0 ? 1 : -1;
  return { slope: steepness.mul(Rational.of(3 * grid)), offset: steepness.mul(Rational.of(3 - 6 * index, 2)) };
}

/** psi_j exactly, by two neurons. A constant edge keeps an idle neuron, so that all bumps have one shape. */
export function bump(partition: Partition, cell: number): Chain {
  const { ZERO } = Rational;
  const edges = [edge(partition, cell), edge(partition, cell + 1)];
  const neurons = edges.map((each) => (typeof each === "number" ? { slope: ZERO, offset: ZERO } : each));
  const readOut = [HALF, HALF.neg()].map((weight, side) => (typeof edges[side] === "number" ? ZERO : weight));
  return [
    { weights: neurons.map(({ slope }) => [slope]), biases: neurons.map(({ offset }) => offset) },
    { weights: [readOut], biases: [readOut.includes(ZERO) ? HALF : ZERO] },
  ];
}

export function rationalFormula(value: Rational): Expression {
  if (value.sign() < 0) return opposite(rationalFormula(value.neg()));
  return value.isInteger() ? literal(value.num) : binary("/", literal(value.num), literal(value.den));
}

export function edgeFormula(partition: Partition, index: number, name: string): Expression {
  const found = edge(partition, index);
  if (typeof found === "number") return found > 0 ? ONE : opposite(ONE);
  return call("tanh", plus(times(rationalFormula(found.slope), variable(name)), rationalFormula(found.offset)));
}

/** The sum of the bumps from `first` to `last`, which telescopes. */
export function bumpFormula(partition: Partition, name: string, first: number, last = first): Expression {
  const rising = edgeFormula(partition, first, name);
  const falling = edgeFormula(partition, last + 1, name);
  return binary("/", plus(rising, opposite(falling)), literal(2));
}
