// The certificate of a glued network that is too large to be certified whole: the error of the glued polynomials
// f_N, patch by patch, plus the error of the gates.
import { exactValue } from "../arithmetic/exact/double.js";
import { Rational } from "../arithmetic/exact/rational.js";
import { encloseError } from "../certify/network-error/error-enclosure.js";
import type { Expression } from "../formula/expression.js";
import { exactWeight, type Network } from "../network/network.js";
import type { ErrorEnclosure, OnShareDone } from "./blueprint.js";
import type { Partition } from "./bumps.js";
import { gateError } from "./gate-certificate.js";
import { coefficientSum, type LocalPolynomials } from "./local-polynomials.js";
import type { LocalisedMonomial } from "./localised-monomials.js";
import { patchesOf } from "./patches.js";
import { rounded } from "./promises.js";

/** The error of f_N is most of the whole, so it is enclosed closely. */
const RATIO = 1.02;

/** The sum f_N of Psi_j p_j, and the function that it approximates. */
export interface GluedPolynomials {
  readonly target: Expression;
  readonly polynomials: LocalPolynomials;
  readonly partition: Partition;
  /** How far apart the ends of the certificate may be, whatever their ratio. */
  readonly tolerance: Rational;
}

/** Encloses the W^{1,inf} norm of f_N - f. */
function localError(
  { target, polynomials, partition, tolerance }: GluedPolynomials,
  onProgress?: OnShareDone,
): [Rational, Rational] {
  const { patches, neglected } = patchesOf(target, polynomials, partition, tolerance.div(Rational.of(2)));
  let lower = 0;
  let upper = 0;
  let shareDone = 0;
  for (const { nodes, error } of patches) {
    const box = nodes.map(
      ([first, last]) => [Rational.of(first, partition.grid), Rational.of(last, partition.grid)] as const,
    );
    const effort = { ratio: RATIO, tolerance: rounded(tolerance, "down"), goal: RATIO * lower };
    const found = encloseError(undefined, error, box, { ...effort, onProgress: () => onProgress?.(shareDone) });
    shareDone += nodes.reduce((volume, [first, last]) => (volume * (last - first)) / partition.grid, 1);
    lower = Math.max(lower, found.witness.value);
    upper = Math.max(upper, found.upper);
  }
  return [exactValue(lower).sub(neglected), exactValue(upper).add(neglected)];
}

/** By the triangle inequality through f_N, the sum of the network's own coefficients times the Psi_j x^alpha. */
export function encloseInParts(
  network: Network,
  monomials: readonly LocalisedMonomial[],
  gluing: GluedPolynomials,
  { digits, onProgress }: { readonly digits: number; readonly onProgress?: OnShareDone },
): ErrorEnclosure {
  const { partition, tolerance } = gluing;
  const { exponents, coefficients } = gluing.polynomials;
  const roundedCoefficient = (row: number, column: number) =>
    exactWeight(network.subnetworks[row * exponents.length + column].coefficient);
  const polynomials = {
    ...gluing.polynomials,
    coefficients: coefficients.map((own, row) => own.map((_, column) => roundedCoefficient(row, column))),
  };
  const [lower, upper] = localError({ ...gluing, polynomials }, onProgress);
  // The error of a gate reaches the result times a coefficient and the slope of a bump.
  const magnification = coefficientSum(polynomials)
    .max(tolerance)
    .mul(partition.steepness)
    .mul(Rational.of(100 * partition.grid));
  const gates = gateError(network, monomials, partition, { tolerance: tolerance.div(magnification), digits });
  return { lower: rounded(lower.sub(gates).max(Rational.ZERO), "down"), upper: rounded(upper.add(gates), "up") };
}
