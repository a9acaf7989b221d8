// Compares a network's values with reference values, and shows no digit that the values leave unknown.
import { Decimal } from "decimal.js";
import { fractionOf, type Weight } from "../weight.js";
import type { Evaluation, ReferenceComparison } from "./evaluation.js";

const SUMMARY_DIGITS = 4;
const SPARE_DIGITS = 20;

/** The decimal places to which a printed value is known. A bare "0" is exact. */
function placesOf(value: string): number {
  if (value === "0") return Infinity;
  const [significand, exponent = 0] = value.split("e");
  return (significand.split(".")[1]?.length ?? 0) - Number(exponent);
}

const digitsKnown = (x: Decimal, places: number) => (x.isZero() ? 0 : x.e + 1 + places);

function textTo(x: Decimal, places: number, digits: number): string {
  const known = Math.min(digitsKnown(x, places), digits);
  if (known >= 1) return x.toPrecision(known);
  return places === Infinity ? "0" : `0e${places > 0 ? "" : "+"}${-places}`;
}

function rootMeanSquareOf(values: readonly Decimal[]): Decimal {
  const squares = values.map((value) => value.times(value));
  return squares
    .reduce((sum, square) => sum.plus(square))
    .div(values.length)
    .sqrt();
}

function summary({ points }: Evaluation, differences: Decimal[], references: Decimal[]): ReferenceComparison {
  const places = points.reduce((fewest, { value }) => Math.min(fewest, placesOf(value)), Infinity);
  const sizes = differences.map((difference) => difference.abs());
  const worst = sizes.reduce((best, size, index) => (size.gt(sizes[best]) ? index : best), 0);
  const rootMeanSquare = rootMeanSquareOf(differences);
  const scale = rootMeanSquareOf(references);
  // A quotient's leading digit may be larger, so it is known to one digit fewer.
  const relativeDigits = Math.min(digitsKnown(rootMeanSquare, places) - 1, SUMMARY_DIGITS);
  const hasRelative = relativeDigits >= 1 && !scale.isZero();
  return {
    standing: "estimated",
    largestDifference: textTo(sizes[worst], places, SUMMARY_DIGITS),
    worstPoint: points[worst].x,
    rootMeanSquare: textTo(rootMeanSquare, places, SUMMARY_DIGITS),
    ...(hasRelative && { relativeRootMeanSquare: rootMeanSquare.div(scale).toPrecision(relativeDigits) }),
  };
}

export function withReference(evaluation: Evaluation, reference: readonly Weight[] | undefined): Evaluation {
  if (reference === undefined) return evaluation;
  const { digits } = evaluation;
  const Precise = Decimal.clone({ defaults: true, precision: digits + SPARE_DIGITS });
  const references = reference.map((weight) => {
    if (typeof weight === "string") return new Precise(weight);
    const { num, den } = fractionOf(weight);
    return Precise.div(String(num), String(den));
  });
  const differences = evaluation.points.map(({ value }, index) => Precise.sub(value, references[index]));
  const points = evaluation.points.map((point, index) => ({
    ...point,
    reference: reference[index],
    difference: textTo(differences[index], placesOf(point.value), digits),
  }));
  return { ...evaluation, points, comparison: summary(evaluation, differences, references) };
}
