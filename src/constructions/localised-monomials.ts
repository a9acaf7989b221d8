// Lemma 6's networks: a product tree whose leaves are bumps, coordinates and ones.
import type { Rational } from "../arithmetic/exact/rational.js";
import { blockDiagonal, type Chain, compose, merge, select } from "./algebra.js";
import { bump, type Partition } from "./bumps.js";
import { constantOne, type GateSetting, identityGate, leafCount, productTree } from "./gates.js";

interface MonomialSetting extends GateSetting {
  /** The step of the units for x. The paper uses the gates' own. */
  readonly identityStep: Rational;
  readonly partition: Partition;
  readonly dimension: number;
  /** Every product is padded with ones to the size of one with this degree, as Theorem 6 needs. */
  readonly degree: number;
}

/** A factor of the product: a network of depth 2 in one coordinate. */
export interface Leaf {
  readonly kind: "bump" | "coordinate" | "one";
  readonly axis: number;
  readonly chain: Chain;
}

export interface LocalisedMonomial {
  readonly leaves: readonly Leaf[];
  readonly chain: Chain;
}

/** Lemma 6: returns the constructor of the networks for Psi_cell(x) x^alpha. Equal layers are the same objects. */
export function localisedMonomials(setting: MonomialSetting) {
  const { partition, dimension, degree } = setting;
  const count = leafCount(dimension + degree);
  const tree = productTree(setting, count);
  const coordinate = identityGate({ ...setting, step: setting.identityStep });
  const one: Leaf = { kind: "one", axis: 0, chain: constantOne(setting.digits) };
  const tails = new Map<string, Chain>();

  return (cell: readonly number[], alpha: readonly number[]): LocalisedMonomial => {
    const bumps = cell.map((index, axis): Leaf => ({ kind: "bump", axis, chain: bump(partition, index) }));
    const coordinates = alpha.flatMap((power, axis) =>
      new Array<Leaf>(power).fill({ kind: "coordinate", axis, chain: coordinate }),
    );
    const leaves = [...bumps, ...coordinates, ...new Array<Leaf>(count - dimension - coordinates.length).fill(one)];
    const layer = (index: number) => blockDiagonal(leaves.map(({ chain }) => chain[index]));
    const axes = leaves.map(({ axis }) => axis);
    // Past the first layer, only the degree and the bumps' read-outs tell two networks apart.
    const key = `${coordinates.length} ${bumps.map(({ chain }) => chain[1].weights)}`;
    const tail = tails.get(key) ?? compose(tree, [layer(1)]);
    tails.set(key, tail);
    return { leaves, chain: [merge(layer(0), select(axes, dimension)), ...tail] };
  };
}
