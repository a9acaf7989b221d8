// What BigInt lacks: bit lengths, greatest common divisors, roots and long products.
const LARGEST_SAFE = BigInt(Number.MAX_SAFE_INTEGER);

export const magnitude = (n: bigint): bigint => (n < 0n ? -n : n);

/** The number of binary digits of |n|; 0 for 0. */
export function bitLength(n: bigint): number {
  const size = Math.abs(Number(n));
  if (size < 2 ** 32) return 32 - Math.clz32(size);
  const hex = magnitude(n).toString(16);
  const leadingBits = 32 - Math.clz32(Number.parseInt(hex[0], 16));
  return 4 * (hex.length - 1) + leadingBits;
}

export function gcd(first: bigint, second: bigint): bigint {
  let a = magnitude(first);
  let b = magnitude(second);
  if (a === 1n || b === 1n) return 1n;
  while (b > LARGEST_SAFE) {
    const remainder = a % b;
    a = b;
    b = remainder;
  }
  if (b === 0n) return a;
  // The remaining steps are exact in doubles, which allocate nothing.
  let x = Number(b);
  let y = Number(a % b);
  while (y !== 0) {
    const remainder = x % y;
    x = y;
    y = remainder;
  }
  return BigInt(x);
}

/** floor(a / b) for b > 0. */
export function floorDivide(a: bigint, b: bigint): bigint {
  return a >= 0n ? a / b : (a - b + 1n) / b;
}

const MOST_CACHED_TENS = 4096;
const tens = new Map<number, bigint>();

export function powerOfTen(exponent: number): bigint {
  let power = tens.get(exponent);
  if (power === undefined) {
    power = 10n ** BigInt(exponent);
    if (exponent <= MOST_CACHED_TENS) tens.set(exponent, power);
  }
  return power;
}

/** floor(n^(1/degree)) for n >= 0. */
export function integerRoot(n: bigint, degree: number): bigint {
  if (n < 2n) return n;
  const k = BigInt(degree);
  const newton = (x: bigint) => (degree === 2 ? (x + n / x) >> 1n : ((k - 1n) * x + n / x ** (k - 1n)) / k);
  // One step from any positive guess lands at or above the root (AM-GM); from there the steps fall to it.
  let root = newton(guessRoot(n, degree));
  for (let next = newton(root); next < root; next = newton(root)) root = next;
  return root;
}

function guessRoot(n: bigint, degree: number): bigint {
  const approximate = Number(n);
  if (approximate < Infinity) return BigInt(Math.ceil(approximate ** (1 / degree)));
  const dropped = bitLength(n) - 64;
  const log2 = (Math.log2(Number(n >> BigInt(dropped))) + dropped) / degree;
  const shift = Math.max(0, Math.floor(log2) - 50);
  return BigInt(Math.ceil(2 ** (log2 - shift))) << BigInt(shift);
}

/** from * (from + 1) * ... * to, by halves so that the factors stay balanced. */
export function rangeProduct(from: bigint, to: bigint): bigint {
  if (from >= to) return from === to ? from : 1n;
  const middle = (from + to) >> 1n;
  return rangeProduct(from, middle) * rangeProduct(middle + 1n, to);
}
