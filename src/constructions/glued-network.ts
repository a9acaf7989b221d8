// The network that glues local polynomials together by a partition of unity.
import { Rational } from "../arithmetic/exact/rational.js";
import { ONE, times } from "../formula/simplify.js";
import { toText } from "../formula/text.js";
import { coordinateNames } from "../formula/vocabulary.js";
import type { Blueprint } from "./blueprint.js";
import { bumpFormula, type Partition } from "./bumps.js";
import { encloseInParts, type GluedPolynomials } from "./certificate-in-parts.js";
import { monomialsWithin, type Style } from "./lemmas.js";
import { coefficientSum, degreeOf, gridNodes } from "./local-polynomials.js";
import { exact, rounded, withinLemmas } from "./promises.js";

interface Gluing extends GluedPolynomials {
  readonly style: Style;
  /** The analytic bound that the gates of all the sub-networks may reach together. */
  readonly gateBudget: Rational;
}

/** Theorem 6: a sub-network for each term of the sum of Psi_j p_j. Its bound is on the distance from that sum. */
export function gluedNetwork(gluing: Gluing): Omit<Blueprint, "finer"> {
  const { style, target, polynomials, partition, gateBudget, tolerance } = gluing;
  const { exponents, coefficients } = polynomials;
  const shape = { partition, dimension: exponents[0].length, degree: Math.max(...exponents.map(degreeOf)) };
  const sum = exact(rounded(coefficientSum(polynomials).max(gateBudget), "up"));
  const { build, choices, promised, bound, digits } = monomialsWithin(style, shape, withinLemmas(gateBudget.div(sum)));
  const terms = gridNodes(shape.dimension, partition.grid).flatMap((cell, row) =>
    exponents.map((alpha, column) => ({ coefficient: coefficients[row][column], ...build(cell, alpha) })),
  );
  return {
    terms,
    digits,
    target: toText(target),
    interval: [Rational.ZERO, Rational.ONE],
    choices,
    promised: { subnetworks: terms.length, ...promised },
    bound: { ...bound, value: rounded(exact(bound.value).mul(sum), "up") },
    tolerance,
    encloseInParts: (network, onProgress) => encloseInParts(network, terms, gluing, { digits, onProgress }),
  };
}

/** Definition 3's bumps, added up: exactly 1 for an exact partition, and otherwise a product of telescoped sums. */
export function partitionBlueprint(style: Style, partition: Partition, dimension: number, eps: Rational): Blueprint {
  const { grid } = partition;
  const coefficients = gridNodes(dimension, grid).map(() => [Rational.ONE]);
  const sums = coordinateNames(dimension).map((name) => bumpFormula(partition, name, 0, grid));
  return {
    ...gluedNetwork({
      style,
      partition,
      target: partition.exact ? ONE : sums.reduce(times),
      polynomials: { grid, exponents: [new Array(dimension).fill(0)], coefficients },
      gateBudget: eps,
      tolerance: eps.div(Rational.of(100)),
    }),
    finer: () => partitionBlueprint(style, partition, dimension, eps.div(Rational.of(4))),
  };
}
