// Step 2. The left sides are summed term by term, and the right sides come from the formulas that a plan uses.
import { descentFilter, FEWEST_STEPS, FILTER_BOUND, remainderFilter } from "../../workflows/random-start/theorem.js";
import { statistical } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { withinTolerance } from "../runnable/galerkin.js";
import { citeRandomStart, inFloat64 } from "./source.js";

/** The step size is 1, which only scales s and t. */
type Case = Readonly<Record<"s" | "t" | "T", number>>;

/** The sums of p^i q^j over i, j < T: those with i + j <= T - 2, which make up -G[t, s], and the rest, k(t, s). */
function sums({ s, t, T }: Case) {
  const partialSums = [0];
  for (let j = 0; j < T; j++) partialSums.push(partialSums[j] + (1 - s) ** j);
  let divided = 0;
  let rest = 0;
  for (let i = 0; i < T; i++) {
    divided += (1 - t) ** i * partialSums[T - 1 - i];
    rest += (1 - t) ** i * (partialSums[T] - partialSums[T - 1 - i]);
  }
  return { s, t, T, divided, rest, whole: partialSums[T] };
}

export const scalarClaim = defineClaim({
  id: "random-start/step-2",
  source: citeRandomStart("Step 2"),
  statement: "For T >= 100, -G[t, s] <= G(t) G(s), k(t, s) <= G(t) rho(s), and (s + 1/tau) G(s) <= 1.31.",
  check: statistical({
    scope: "eigenvalues from 2^-14 to 1 times the inverse step size, and from 100 to 1,000 steps",
    confidence: inFloat64,
    extremal: [{ s: 0.018, t: 0.0001, T: FEWEST_STEPS }],
    generate: (draw): Case => ({ s: draw.scale(-14, 0), t: draw.scale(-14, 0), T: draw.integer(FEWEST_STEPS, 1000) }),
    effort: 0.5,
    prepare: sums,
    sides: ({ s, t, T, divided, rest, whole }) => [
      {
        label: "divided difference",
        left: withinTolerance(divided),
        right: descentFilter(t, 1, T) * descentFilter(s, 1, T),
      },
      { label: "rest", left: withinTolerance(rest), right: descentFilter(t, 1, T) * remainderFilter(s, 1, T) },
      { label: "filter", left: withinTolerance((s + 1 / T) * whole), right: FILTER_BOUND },
    ],
  }),
});
