// The theorem's functions of an eigenvalue, from sums of positive terms, which need no exp or log and do not cancel.
import { add, div, mul, ONE, type Strip, strip, sub, ZERO } from "../../../arithmetic/strips/strip.js";

/** Encloses K = s + 1/tau, G(s), rho(s), and `left`, which is (1 - lambda s)^T. */
export type EnclosedFilters = Readonly<Record<"K" | "G" | "rho" | "left", Strip>>;

/** With q = 1 - lambda s and j < T, G is lambda times the sum of q^j, and rho is lambda/T times that of (j + 1) q^j. */
export function enclosedFilters(s: number, stepSize: number, steps: number): EnclosedFilters {
  const lambda = strip(stepSize);
  const q = sub(ONE, mul(lambda, strip(s)));
  let count = 0;
  let power = ONE;
  let plain = ZERO;
  let weighted = ZERO;
  // Each binary digit of T doubles the terms, and a 1 then adds one more.
  for (const digit of steps.toString(2)) {
    weighted = add(weighted, mul(power, add(weighted, mul(strip(count), plain))));
    plain = add(plain, mul(power, plain));
    power = mul(power, power);
    count *= 2;
    if (digit === "0") continue;
    count++;
    weighted = add(weighted, mul(strip(count), power));
    plain = add(plain, power);
    power = mul(power, q);
  }
  return {
    K: add(strip(s), div(ONE, mul(lambda, strip(steps)))),
    G: mul(lambda, plain),
    rho: div(mul(lambda, weighted), strip(steps)),
    left: power,
  };
}
