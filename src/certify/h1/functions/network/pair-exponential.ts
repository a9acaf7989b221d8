// The exponential of a pair of doubles, to 73 bits. Relative errors are counted with u = 2^-53.
import { expFixed } from "../../../../arithmetic/intervals/fixed-point.js";
import { twoTo } from "../../../../arithmetic/taylor/outward.js";
import { addPairs, dividePairs, exactSum, multiplyPairs, type Pair, pairOf } from "../../polynomials/pairs.js";

export const LARGEST_EXPONENT = 100;
/** The relative error of `pairExponential`. */
export const EXPONENTIAL_ERROR = twoTo(-73);

const STEPS_PER_UNIT = 1024;
const BITS = 128;

/** e^(1 / STEPS_PER_UNIT), within 2 u^2. */
function stepFactor(): Pair {
  const fixed = expFixed((1n << BigInt(BITS)) / BigInt(STEPS_PER_UNIT), BITS);
  const high = Number(fixed);
  return { high: high * twoTo(-BITS), low: Number(fixed - BigInt(high)) * twoTo(-BITS) };
}

function powersOf(base: Pair, highest: number): Pair[] {
  const powers = [pairOf(1)];
  for (let k = 0; k < highest; k++) powers.push(multiplyPairs(powers[k], base));
  return powers;
}

/** Each step adds 18 u^2, so even e^100, which is 102,400 steps, is within 2^-85. */
function exponentialTables(): { ofSteps: Pair[]; ofUnits: Pair[] } {
  const ofSteps = powersOf(stepFactor(), STEPS_PER_UNIT);
  const rising = powersOf(ofSteps[STEPS_PER_UNIT], LARGEST_EXPONENT);
  const falling = rising.slice(1).map((power) => dividePairs(pairOf(1), power));
  return { ofSteps, ofUnits: [...falling.reverse(), ...rising] };
}

let tables: ReturnType<typeof exponentialTables> | undefined;

/**
 * For |x| <= LARGEST_EXPONENT, as e^(whole units) e^(whole steps) e^r. The rest r is exact, and hardly above 2^-11. The
 * series' terms from r^2 on are then about 2^-23 at most, and are off by under 7 u of that: 2 u for the low part of r, and
 * four roundings. That is 7/8 of EXPONENTIAL_ERROR. The terms left out, the tables and the pairs add under 2^-84.
 */
export function pairExponential(x: Pair): Pair {
  tables ??= exponentialTables();
  const steps = Math.round(x.high * STEPS_PER_UNIT);
  const units = Math.floor(steps / STEPS_PER_UNIT);
  const { high: r, low } = exactSum(x.high - steps / STEPS_PER_UNIT, x.low);
  const curve = r * r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r / 720))));
  const ofRest = addPairs(exactSum(1, r), pairOf(low + curve));
  const ofWhole = multiplyPairs(
    tables.ofUnits[units + LARGEST_EXPONENT],
    tables.ofSteps[steps - units * STEPS_PER_UNIT],
  );
  return multiplyPairs(ofWhole, ofRest);
}
