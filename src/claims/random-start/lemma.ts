// The tail bound, against every outcome of a few draws from a small distribution in the plane.
import { indicesBelow } from "../../certify/h1/polynomials/cells.js";
import { mean, upTo } from "../../core/arrays.js";
import { tail } from "../../workflows/random-start/theorem.js";
import { statistical } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { withinTolerance } from "../runnable/galerkin.js";
import { citeRandomStart, inFloat64 } from "./source.js";

type Vector = readonly number[];

/** X is one of `values`, less their mean. Each is as likely as any other. */
type Case = { readonly values: readonly Vector[]; readonly f: Vector; readonly N: number; readonly xi: number };

const inner = (first: Vector, second: Vector) => first[0] * second[0] + first[1] * second[1];
const meanOf = (vectors: readonly Vector[]) => [0, 1].map((axis) => mean(vectors.map((vector) => vector[axis])));

function chanceOfExceeding({ values, f, N, xi }: Case): number {
  const centre = meanOf(values);
  const centred = values.map((value) => value.map((entry, axis) => entry - centre[axis]));
  const moments = {
    V: mean(centred.map((x) => inner(x, x))),
    S: mean(centred.flatMap((x) => centred.map((other) => inner(x, other) ** 2))),
    Q: mean(centred.map((x) => inner(x, x) ** 2)),
    F: inner(f, f),
    P: mean(centred.map((x) => inner(f, x) ** 2)),
  };
  // Rounding must not count an outcome that only equals the bound.
  const [, limit] = withinTolerance(tail(moments, N, xi) + Number.EPSILON);
  const exceeds = indicesBelow(upTo(N).map(() => values.length)).map((outcome) => {
    const sum = meanOf(outcome.map((index) => centred[index])).map((entry, axis) => entry + f[axis]);
    return inner(sum, sum) > limit ? 1 : 0;
  });
  return mean(exceeds);
}

export const lemmaClaim = defineClaim({
  id: "random-start/lemma",
  source: citeRandomStart("Lemma"),
  statement: "The squared norm of f plus the mean of N centred vectors exceeds tail(xi) with probability at most xi.",
  check: statistical({
    scope: "every outcome of up to four draws from up to five points of the plane",
    confidence: inFloat64,
    generate: (draw): Case => ({
      values: draw.list(draw.integer(2, 5), () => draw.vector(2, -2, 2)),
      f: draw.vector(2, -4, 4),
      N: draw.integer(1, 4),
      xi: draw.grid(1 / 16, 15 / 16),
    }),
    effort: 0.5,
    prepare: (input) => ({ chance: chanceOfExceeding(input), xi: input.xi }),
    sides: ({ chance, xi }) => ({ left: withinTolerance(chance), right: xi }),
  }),
});
