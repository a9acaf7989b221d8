// Bounds what the gates of a glued network add to its error, by certifying each distinct product tree once.
import { Rational } from "../arithmetic/exact/rational.js";
import { certify } from "../certify/network-error/certify.js";
import { coordinateNames } from "../formula/vocabulary.js";
import { exactWeight, type Layer, type Network } from "../network/network.js";
import { type Affine, blockDiagonal, merge } from "./algebra.js";
import type { Partition } from "./bumps.js";
import type { Leaf, LocalisedMonomial } from "./localised-monomials.js";
import { exact, rounded } from "./promises.js";

const { ZERO, ONE } = Rational;
/** The gates' part is a small share of the error, so its certificates may be loose. */
const RATIO = 1.5;

type Side = readonly [Rational, Rational];

/** Every weight is a finite decimal, and so are their sums and products. */
function decimal({ num, den }: Rational): string {
  const places = den.toString(2).length;
  return `${(num * 10n ** BigInt(places)) / den}e-${places}`;
}

const exactMap = ({ weights, biases }: Layer): Affine => ({
  weights: weights.map((row) => row.map(exactWeight)),
  biases: biases.map(exactWeight),
});

/** A leaf as a variable y in `range`, of which its neurons are an affine function. It is within `error` of its factor. */
interface LeafVariable {
  readonly neurons: Affine;
  readonly range: Side;
  readonly error: Rational;
}

/**
 * A bump's first layer is exact (see `isExactlyWritten`), and rounding keeps its two neurons' outgoing weights opposite.
 * So they act as (y, -y) would. Beside an idle neuron, the other is 2y - 1 or 1 - 2y.
 */
function bumpVariable({ chain: [, readOut] }: Leaf): LeafVariable {
  const signs = readOut.weights[0].map((weight) => Rational.of(weight.sign()));
  const oneSided = readOut.biases[0].sign() !== 0;
  const neurons = {
    weights: signs.map((sign) => [oneSided ? sign.add(sign) : sign]),
    biases: signs.map((sign) => (oneSided ? sign.neg() : ZERO)),
  };
  return { neurons, range: [ZERO, ONE], error: ZERO };
}

/**
 * A bound in W^{1,inf} on the distance between a rounded network and the sum of its coefficients times the
 * Psi_j x^alpha. Past its first layer a sub-network is a function of its leaves that should be their product, and only a
 * few such functions occur. Each is certified once, to within `tolerance`, and the chain rule does the rest.
 */
export function gateError(
  network: Network,
  monomials: readonly LocalisedMonomial[],
  { grid, steepness }: Partition,
  { tolerance, digits }: { readonly tolerance: Rational; readonly digits: number },
): Rational {
  function errorOf(layers: readonly Layer[], target: string, sides: readonly Side[], scale = ONE): Rational {
    const box = sides.map(([from, to]): [string, string] => [`${from}`, `${to}`]);
    const options = { target, box, ratio: RATIO, tolerance: rounded(tolerance.mul(scale), "down") };
    return exact(certify({ subnetworks: [{ coefficient: 1, layers }] }, options).error.upper).div(scale);
  }

  /** The one neuron of a coordinate or of a constant is offset + scale y, which inverts its read-out up to rounding. */
  function unitVariable({ kind, axis, chain: [, readOut] }: Leaf, first: Layer, neuron: number): LeafVariable {
    const inverse = readOut.weights[0][0].inverse();
    const scale = exact(rounded(inverse, "down", digits));
    const offset = exact(rounded(inverse.mul(readOut.biases[0]).neg(), "down", digits));
    const layers: Layer[] = [
      { weights: [[first.weights[neuron][axis]]], biases: [first.biases[neuron]], activation: "tanh" },
      { weights: [[1]], biases: [decimal(offset.neg())], activation: "linear" },
    ];
    const target = `(${decimal(scale)})*${kind === "one" ? 1 : "x1"}`;
    const error = exact(rounded(errorOf(layers, target, [[ZERO, ONE]], scale.abs()), "up", 2));
    const range: Side = [(kind === "one" ? ONE : ZERO).sub(error), ONE.add(error)];
    return { neurons: { weights: [[scale]], biases: [offset] }, range, error };
  }

  const units = new Map<Leaf["kind"], LeafVariable>();

  /** The W^{1,inf} error of one sub-network, without its coefficient. */
  function termError(leaves: readonly Leaf[], [first, second, ...rest]: readonly Layer[]): Rational {
    let neuron = 0;
    const variables = leaves.map((leaf) => {
      const variable =
        leaf.kind === "bump" ? bumpVariable(leaf) : (units.get(leaf.kind) ?? unitVariable(leaf, first, neuron));
      units.set(leaf.kind, variable);
      neuron += variable.neurons.biases.length;
      return variable;
    });
    const { weights, biases } = merge(exactMap(second), blockDiagonal(variables.map(({ neurons }) => neurons)));
    const entry = { ...second, weights: weights.map((row) => row.map(decimal)), biases: biases.map(decimal) };
    const treeError = errorOf(
      [entry, ...rest],
      coordinateNames(leaves.length).join("*"),
      variables.map(({ range }) => range),
    );
    // The value, and the derivative in each leaf, are within this of those of the ideal factors' product.
    const errorOfLeaves = variables.reduce((product, { error }) => product.mul(ONE.add(error)), ONE).sub(ONE);
    const productError = treeError.add(errorOfLeaves);
    const coordinates = variables.filter((_, index) => leaves[index].kind === "coordinate");
    const slopeError = coordinates.reduce((sum, { error }) => sum.add(error), ZERO);
    // The leaves' slopes along any one axis add up to at most this.
    const bumpSlope = steepness.mul(Rational.of(3 * grid, 2));
    const slopes = bumpSlope.add(Rational.of(coordinates.length)).add(slopeError);
    return exact(rounded(productError.mul(slopes).add(slopeError), "up"));
  }

  // Sub-networks that agree past their first layer hold the same object for their second.
  const byTail = new Map<Layer, Rational>();
  return network.subnetworks.reduce((sum, { coefficient, layers }, index) => {
    const error = byTail.get(layers[1]) ?? termError(monomials[index].leaves, layers);
    byTail.set(layers[1], error);
    return sum.add(exactWeight(coefficient).abs().mul(error));
  }, ZERO);
}
