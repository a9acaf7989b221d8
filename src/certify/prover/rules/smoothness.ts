// The provisos under which a sum without max, ceil or factorials may be differentiated, or followed to a limit.
import { valueOfAtom } from "../algebra/functions.js";
import type { Substitution } from "../algebra/substitute.js";
import { atomsOf, negated, type Sum } from "../algebra/sum.js";
import { cached } from "../algebra/workspace.js";
import { type Goal, nonnegative, positive } from "../goal.js";
import { seemsFalse } from "../samples.js";

/** A part of a sum that must keep away from 0. */
interface Singularity {
  readonly kind: "logarithm" | "root" | "divisor";
  readonly part: Sum;
}

const singularitiesOf = cached((sum: Sum): Singularity[] => {
  const atoms = atomsOf(sum);
  const found = atoms.flatMap(({ kind, operands }): Singularity[] =>
    kind === "log" ? [{ kind: "logarithm", part: operands[0] }] : [],
  );
  const monomials = [sum, ...atoms.flatMap(({ operands }) => operands)].flatMap((inner) => [...inner.keys()]);
  for (const atom of atoms) {
    if (atom.kind === "exp") continue;
    const exponents = monomials.flatMap(({ powers }) => powers.get(atom) ?? []);
    if (exponents.some((exponent) => !exponent.isInteger())) found.push({ kind: "root", part: valueOfAtom(atom) });
    if (exponents.some((exponent) => exponent.sign() < 0)) found.push({ kind: "divisor", part: valueOfAtom(atom) });
  }
  return found;
});

function keepsAway({ kind, part }: Singularity, substitute: Substitution): Goal {
  const sum = substitute(part);
  return positive(kind === "divisor" && seemsFalse(nonnegative(sum)) ? negated(sum) : sum);
}

/** With these, the sum is defined and has every derivative, at each point that the substitution reaches. */
export function smoothness(sum: Sum, substitute: Substitution = (part) => part): Goal[] {
  return singularitiesOf(sum).map((singularity) => keepsAway(singularity, substitute));
}

/** With these, a smooth sum tends to its value at the edge that the substitution reaches. A root may reach 0 there. */
export function continuity(sum: Sum, substitute: Substitution): Goal[] {
  return singularitiesOf(sum).flatMap((singularity) =>
    singularity.kind === "root" ? [] : keepsAway(singularity, substitute),
  );
}
