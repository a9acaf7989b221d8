// The ways in which a goal holds without further goals.
import { Rational } from "../../../arithmetic/exact/rational.js";
import { encloseMonomial, encloseTerm, isNonzero } from "../algebra/enclose.js";
import { addDown, addUp, multiplyDown, multiplyUp, reciprocalSpan, sizeSpan, spanOf } from "../algebra/span.js";
import { combined, MINUS_ONE, type Monomial, monomialOf, negated } from "../algebra/sum.js";
import { spend } from "../algebra/workspace.js";
import { type Goal, holdsAtSight, type Inequality, inequalityKey, inequalityText, stripped } from "../goal.js";

const MOST_QUOTIENTS = 1500;

type Term = readonly [Monomial, Rational];

/** A term that is never negative, and the share of it that has not been spent. */
interface Payer {
  readonly term: Term;
  share: number;
}

/** The payers that are always at least `ratio` times the size of a term, the most alike first. */
function offersFor([monomial, coefficient]: Term, payers: readonly Payer[]) {
  const offers = payers.map((payer) => {
    const quotient = monomialOf(combined(payer.term[0].powers, monomial.powers, MINUS_ONE));
    const ratio = multiplyDown(sizeSpan(encloseMonomial(quotient)).lo, spanOf(payer.term[1].div(coefficient).abs()).lo);
    const distance = [...quotient.powers.values()].reduce((total, power) => total.add(power.abs()), Rational.ZERO);
    return { payer, ratio, distance };
  });
  spend(3 * payers.length);
  return offers.filter(({ ratio }) => ratio > 0).sort((a, b) => a.distance.compare(b.distance));
}

function pay(offers: ReturnType<typeof offersFor>): boolean {
  let debt = 1;
  for (const { payer, ratio } of offers) {
    const needed = multiplyUp(debt, reciprocalSpan({ lo: ratio, hi: ratio }).hi);
    if (needed <= payer.share) {
      payer.share = addDown(payer.share, -needed);
      return true;
    }
    debt = addUp(debt, -multiplyDown(payer.share, ratio));
    payer.share = 0;
    if (debt <= 0) return true;
  }
  return false;
}

/** Pays for each term that may be negative with shares of the others. Where such a term is 0, nothing is owed. */
function isDominated({ sum, strict }: Inequality): boolean {
  const isNeverNegative = (term: Term) => encloseTerm(...term).lo >= 0;
  const payers = [...sum].filter(isNeverNegative).map((term) => ({ term, share: 1 }));
  const debtors = [...sum].filter((term) => !isNeverNegative(term));
  if (payers.length * debtors.length > MOST_QUOTIENTS) return false;
  const allOffers = [];
  for (const debtor of debtors) {
    const offers = offersFor(debtor, payers);
    if (offers.length === 0) return false;
    allOffers.push(offers);
  }
  if (!allOffers.sort((a, b) => a.length - b.length).every(pay)) return false;
  return !strict || payers.some(({ term, share }) => share > 0 && isNonzero(term[0]));
}

/** Why the goal holds, if that takes no further goal. */
export function closingReason(goal: Goal): (() => string) | undefined {
  if (goal.sum.size === 0 && !goal.strict) return () => "Both sides are the same.";
  if (holdsAtSight(goal)) return () => "An enclosure of its terms shows it.";
  const impossible = goal.givens.find(({ sum, strict }) => holdsAtSight({ sum: negated(sum), strict: !strict }));
  if (impossible) return () => `No point of these ranges has ${inequalityText(impossible)}.`;

  const simpler = { sum: stripped(goal), strict: goal.strict };
  const lead = () =>
    simpler.sum === goal.sum ? "" : `Clearing denominators and common factors leaves ${inequalityText(simpler)}. `;
  if (holdsAtSight(simpler)) return () => `${lead()}An enclosure of its terms shows it.`;
  const implies = ({ sum, strict }: Inequality) =>
    inequalityKey({ sum, strict: strict && goal.strict }) === inequalityKey(simpler);
  if (goal.givens.some(implies)) return () => `${lead()}That is one of the conditions.`;
  if (!isDominated(simpler)) return undefined;
  return () => `${lead()}Shares of the positive terms outweigh each other term, as enclosures of their quotients show.`;
}
