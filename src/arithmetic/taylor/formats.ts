// Chooses the format of a Taylor model's coefficients by the precision that is needed.
import { type Coefficients, DoubleDoubles, Doubles, FixedPoints } from "./coefficients.js";
import { TripleDoubles } from "./triple-doubles.js";

/** Sizes of terms are kept in float64, so the unit must stay well above its underflow. */
export const MOST_BITS = 960;
const SPARE_BITS = 10;

/** From the quickest on, each with the most bits that it serves. Beyond them, fixed point takes over. */
const formats = [
  { mostBits: 48, Format: Doubles },
  { mostBits: 104, Format: DoubleDoubles },
  { mostBits: 148, Format: TripleDoubles },
];

/** The quickest format for models that drop terms below 2^-bits. */
export function coefficientsFor(bits: number): Coefficients {
  const Format = formats.find(({ mostBits }) => bits <= mostBits)?.Format ?? FixedPoints;
  return new Format(bits + SPARE_BITS);
}

/** The most bits of the quickest format that has more than these. */
export function nextFormatLimit(bits: number): number {
  return formats.find(({ mostBits }) => mostBits > bits)?.mostBits ?? MOST_BITS;
}
