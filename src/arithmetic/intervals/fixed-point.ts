/**
 * Elementary functions on binary fixed point: the integer x stands for x / 2^bits, and a unit is 2^-bits.
 * Every exported function is within one unit of the true value at the exact argument, for 1 <= bits <= 100,000.
 *
 * Each works with GUARD more bits and rounds to nearest, which costs half a unit. A series has fewer than 2^17 terms,
 * each off by at most 4 working units, and stops at a zero term, so that its tail is below 8 units. Hence it is off by
 * at most E = 2^19 working units, and the comments below show that the total stays under 2^(GUARD - 1) = 16 E.
 */
import { bitLength, floorDivide, integerRoot, magnitude } from "../exact/integers.js";

const GUARD = 24;
const GUARD_BITS = BigInt(GUARD);

/** x / 2^dropped, rounded to nearest. */
const roundOff = (x: bigint, dropped: bigint) => ((x >> (dropped - 1n)) + 1n) >> 1n;

/** z + z^3/3 + z^5/5 + ... (atanh), or with alternating signs (atan), for |z| <= 1/2. */
function oddSeries(z: bigint, work: bigint, alternating: boolean): bigint {
  if (z < 0n) return -oddSeries(-z, work, alternating);
  const square = (z * z) >> work;
  let sum = z;
  let subtract = alternating;
  let power = (z * square) >> work;
  for (let k = 3n; power > 0n; k += 2n) {
    sum += subtract ? -(power / k) : power / k;
    power = (power * square) >> work;
    subtract = alternating && !subtract;
  }
  return sum;
}

/** A constant, kept at multiples of 128 bits so that its value does not depend on what was asked before. */
function constant(compute: (bits: number) => bigint): (bits: number) => bigint {
  const known = new Map<number, bigint>();
  return (bits) => {
    const kept = 128 * Math.ceil((bits + 2) / 128);
    const value = known.get(kept) ?? compute(kept);
    known.set(kept, value);
    return roundOff(value, BigInt(kept - bits));
  };
}

/** Machin's formula; its weights magnify the error 20 times, which five more bits absorb. */
export const piFixed = constant((bits) => {
  const atanOfInverse = (n: bigint) => {
    let sum = 0n;
    let power = (1n << BigInt(bits + GUARD + 5)) / n;
    for (let k = 1n; power !== 0n; k += 2n) {
      sum += power / k;
      power /= -n * n;
    }
    return sum;
  };
  return roundOff(16n * atanOfInverse(5n) - 4n * atanOfInverse(239n), GUARD_BITS + 5n);
});

export const ln2Fixed = constant((bits) => lnFixed(2n << BigInt(bits), bits));
export const ln10Fixed = constant((bits) => lnFixed(10n << BigInt(bits), bits));

/** e^x. The result has about 1.44 x bits more than x, so reduce a large positive x first. */
export function expFixed(x: bigint, bits: number): bigint {
  const size = Number(magnitude(x) >> BigInt(bits)) + 1;
  if (x < 0n && size > bits + 2) return 0n;
  // e^x = (e^r)^(2^halvings) with |r| < 1/4. The squarings magnify an error by at most 2^(halvings+1) max(1, e^x).
  const halvings = 32 - Math.clz32(size) + Math.ceil(Math.sqrt(bits) / 2) + 1;
  const extra = GUARD + halvings + (x > 0n ? Math.ceil(1.5 * size) : 0);
  const work = BigInt(bits + extra);
  const r = x << BigInt(extra - halvings);
  let sum = (1n << work) + r;
  let term = r;
  for (let k = 2n; term !== 0n; k++) {
    term = ((term * r) >> work) / k;
    sum += term;
  }
  for (let i = 0; i < halvings; i++) sum = (sum * sum) >> work;
  return roundOff(sum, BigInt(extra));
}

/** Up to this many bits, `lnFixed` starts from a coarse guess y. That costs a few more terms, but e^-y is in a table. */
const MOST_TABULATED_BITS = 160;
const TABULATED_SEED_BITS = 7;
const exponentials: bigint[][] = [];

/** e^(-seed / 2^TABULATED_SEED_BITS). */
function tabulatedExp(seed: number, bits: number): bigint {
  exponentials[bits] ??= [];
  exponentials[bits][seed] ??= expFixed(BigInt(-seed) << BigInt(bits - TABULATED_SEED_BITS), bits);
  return exponentials[bits][seed];
}

/** ln x for x > 0. */
export function lnFixed(x: bigint, bits: number): bigint {
  if (x <= 0n) throw new RangeError("lnFixed needs a positive argument.");
  const workBits = Math.max(bits, 32) + GUARD;
  const work = BigInt(workBits);
  const whole = x >> BigInt(bits);
  const twos = whole >= 1n && whole < 16n ? 0 : bitLength(x) - bits - 1;
  const reduced = x << BigInt(workBits - bits - twos);
  // ln m = y + 2 atanh((u - 1)/(u + 1)) with u = m e^-y, for any y: Math.log only has to make u near 1.
  // With 1 <= m < 16, u is off by at most 18 working units, and the total by 2 E + 24.
  const guess = Math.log(Number(reduced >> (work - 52n)) / 2 ** 52);
  const isTabulated = workBits <= MOST_TABULATED_BITS;
  const seedBits = isTabulated ? TABULATED_SEED_BITS : 50;
  const seed = Math.round(guess * 2 ** seedBits);
  const y = BigInt(seed) << BigInt(workBits - seedBits);
  const u = (reduced * (isTabulated ? tabulatedExp(seed, workBits) : expFixed(-y, workBits))) >> work;
  const one = 1n << work;
  const scale = twos === 0 ? 0n : (BigInt(twos) * ln2Fixed(workBits + 32)) >> 32n;
  const atanh = oddSeries(((u - one) << work) / (u + one), work, false);
  return roundOff(scale + y + 2n * atanh, BigInt(workBits - bits));
}

/** The square root of x >= 0, rounded down. */
export function sqrtFixed(x: bigint, bits: number): bigint {
  if (x < 0n) throw new RangeError("sqrtFixed needs an argument of at least zero.");
  return integerRoot(x << BigInt(bits), 2);
}

/** sin x and cos x. The bits of x's whole part count toward the limit on bits. */
export function sinCosFixed(x: bigint, bits: number): { sin: bigint; cos: bigint } {
  // pi carries as many more bits as x's whole part, so r = x - quarters pi/2 is off by at most 2 working units.
  const spare = bitLength(x >> BigInt(bits)) + 2;
  const halfPi = piFixed(bits + GUARD + spare - 1);
  const wide = x << BigInt(GUARD + spare);
  const quarters = floorDivide(wide + (halfPi >> 1n), halfPi);
  const r = (wide - quarters * halfPi) >> BigInt(spare);
  const work = BigInt(bits + GUARD);
  // The series of e^(ir), whose term k is r^k / k! times i^k.
  const sumsByPowerOfI = [0n, 0n, 0n, 0n];
  let term = 1n << work;
  for (let k = 0; term !== 0n; k++) {
    sumsByPowerOfI[k % 4] += term;
    term = ((term * r) >> work) / BigInt(k + 1);
  }
  const cos = roundOff(sumsByPowerOfI[0] - sumsByPowerOfI[2], GUARD_BITS);
  const sin = roundOff(sumsByPowerOfI[1] - sumsByPowerOfI[3], GUARD_BITS);
  const cycle = [sin, cos, -sin, -cos];
  const turn = Number(quarters & 3n);
  return { sin: cycle[turn], cos: cycle[(turn + 1) % 4] };
}

export function tanhFixed(x: bigint, bits: number): bigint {
  if (x < 0n) return -tanhFixed(-x, bits);
  // (1 - t)/(1 + t) has slope at most 2, so it is off by at most 3 sixteenths of a unit before rounding.
  const work = BigInt(bits + 4);
  const one = 1n << work;
  const t = expFixed(-x << 5n, bits + 4);
  return roundOff(((one - t) << work) / (one + t), 4n);
}

export function atanFixed(x: bigint, bits: number): bigint {
  if (x < 0n) return -atanFixed(-x, bits);
  const work = BigInt(bits + GUARD);
  const one = 1n << work;
  // atan z = 2 atan(z / (1 + sqrt(1 + z^2))). Three such steps leave z < 0.2, off by at most 4 units: 8 E + 32 in all.
  let z = x << GUARD_BITS;
  for (let i = 0; i < 3; i++) z = (z << work) / (one + integerRoot((one << work) + z * z, 2));
  return roundOff(8n * oddSeries(z, work, true), GUARD_BITS);
}

/** 2 / sqrt(pi), the slope of erf at zero. It is off by at most 3 working units before it is rounded. */
export const erfSlopeFixed = constant((bits) => {
  const work = bits + GUARD;
  return roundOff((2n << BigInt(2 * work)) / sqrtFixed(piFixed(work), work), GUARD_BITS);
});

/** By its Taylor series, 2 / sqrt(pi) times the sum of (-1)^n x^(2n+1) / (n! (2n+1)). */
export function erfFixed(x: bigint, bits: number): bigint {
  if (x < 0n) return -erfFixed(-x, bits);
  const square = x * x;
  const squareBits = BigInt(2 * bits);
  const wholeSquare = Number(square >> squareBits);
  // 1 - erf x <= e^(-x^2), which is then under half a unit.
  if (wholeSquare >= 0.7 * (bits + 1)) return 1n << BigInt(bits);
  // Later powers magnify a rounding by at most e^(x^2), which these bits absorb. Each of the fewer than 2^19 terms is
  // then off by at most 2 working units, and so is the tail: with the factor, the total is under 3 E.
  const extra = BigInt(Math.ceil(1.5 * (wholeSquare + 1)));
  let sum = 0n;
  let power = x << (GUARD_BITS + extra);
  for (let n = 0n; power > 0n; n++) {
    sum += (n % 2n === 0n ? power : -power) / (2n * n + 1n);
    power = ((power * square) >> squareBits) / (n + 1n);
  }
  return roundOff((sum >> extra) * erfSlopeFixed(bits + GUARD), BigInt(bits + 2 * GUARD));
}
