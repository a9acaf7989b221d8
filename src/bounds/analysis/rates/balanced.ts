// The rates of the cheapest sizes. With each size at X^a (log X)^b, every requirement is linear in the exponents.
import { Rational } from "../../../arithmetic/exact/rational.js";
import type { RealArithmetic } from "../../../arithmetic/reals/real-arithmetic.js";
import { settle } from "../../../arithmetic/reals/settle.js";
import type { Bound } from "../../engine/definition.js";
import type { GivenInputs } from "../../engine/read-inputs.js";
import { FreeInputs } from "../free-inputs.js";
import { Defeated, tracer } from "../terms.js";
import { LeadingTerms } from "./leading-terms.js";
import {
  type Envelope,
  Envelopes,
  type Logarithm,
  type Monomial,
  monomialsOf,
  type Powers,
  product,
  raised,
} from "./monomials.js";
import { type Comparison, staysPositive } from "./positive.js";
import { type PowerRate, type Rate, type Rates, unknownRate } from "./rates.js";
import { extremeOrder, type Inequality, type Order } from "./simplex.js";

const { ZERO, ONE } = Rational;
const MOST_INEQUALITIES = 100;

const signOf = ([p, q]: Order) => p.sign() || q.sign();

function demand(holds: boolean, step: string, reason: string): void {
  if (!holds) throw Object.assign(new Defeated(reason), { step });
}

/** The unknowns are the sizes, the cost, and one spare. */
class Programme {
  readonly inequalities: Inequality[] = [];
  /** Those that hold however the logarithms are counted. */
  private readonly withoutLogarithms: Inequality[] = [];
  /** The ranges and assumptions that a size enters. */
  readonly comparisons: Comparison[] = [];
  readonly envelopes: Envelopes;
  readonly cost: number;
  private readonly spare: number;
  /** What an exponential must outweigh. Its exponent must reach the logarithm of this, which is counted as log X. */
  private readonly outweighed: (Logarithm & { readonly requirement: Inequality })[] = [];

  constructor(
    private readonly real: RealArithmetic,
    sizes: readonly string[],
  ) {
    this.envelopes = new Envelopes(new LeadingTerms(real), sizes);
    this.cost = sizes.length;
    this.spare = sizes.length + 1;
  }

  /** The monomial is at most the unknown at `position`, or else at most a constant. */
  inequality(powers: Powers, position?: number): Inequality {
    const weights = [...powers.slice(0, -2), ZERO, ZERO];
    if (position !== undefined) weights[position] = ONE.neg();
    const [p, q] = powers.slice(-2);
    return { weights, limit: [p.neg(), q.neg()] };
  }

  requireBounded(value: Envelope, step: string): void {
    for (const { powers, decay } of monomialsOf("largest", value)) {
      const logarithmOverDecay = decay?.map((power, at) => (at === decay.length - 1 ? ONE.sub(power) : power.neg()));
      const inequality = this.inequality(logarithmOverDecay ?? powers);
      this.inequalities.push(inequality);
      if (decay) this.outweighed.push({ argument: [powers], step, requirement: inequality });
      if (!decay && inequality.limit[1].sign() === 0) this.withoutLogarithms.push(inequality);
    }
    if (this.inequalities.length > MOST_INEQUALITIES) throw new Defeated("has too many terms when multiplied out");
  }

  requireCost(cost: Envelope): void {
    for (const { powers, decay } of monomialsOf("largest", cost)) {
      if (decay) throw new Defeated("has an exponential");
      this.inequalities.push(this.inequality(powers, this.cost));
    }
  }

  capCost(limit: Order): Inequality {
    return { weights: this.envelopes.unit(this.cost), limit };
  }

  /** Where the cost has its least power, with any power of log X. */
  private nearlyCheapest([costPower]: Order): Inequality[] {
    const anyLogPower = Rational.of(10n ** 9n);
    return [...this.inequalities, this.capCost([costPower, anyLogPower])];
  }

  /**
   * Counting a logarithm as log X is right if its argument lies between two powers of X wherever the cost has the least
   * power, and if no sizes make it far smaller than 1, as in log(1 + tiny), which might be cheaper. What an exponential
   * outweighs must be a power of X at all sizes, or else the exponential might not be needed.
   */
  justifyLogarithms(cost: Order): void {
    const cheapest = this.nearlyCheapest(cost);
    const reason = "has a logarithm that need not be of the order of log(1/eps)";
    for (const { argument, step } of this.envelopes.logarithms) {
      const varying = argument.filter((powers) => powers.some((power) => power.sign() !== 0));
      const isNeverTiny = signOf(this.leastOf(varying, this.withoutLogarithms)) >= 0;
      const isBoundedByPower = argument.every((powers) => this.greatestOf(powers, cheapest) !== undefined);
      demand(isNeverTiny && isBoundedByPower && this.leastOf(argument, cheapest)[0].sign() > 0, step, reason);
    }
    for (const { argument, step } of this.outweighed) {
      demand(this.leastOf(argument, this.withoutLogarithms)[0].sign() > 0, step, reason);
    }
  }

  /**
   * An exponent must reach a certain multiple of log X, and the programme knows no constants. So it must be free to
   * reach (log X)^2, which that of exp(-log N) is not. And (1 - u)^k needs k to grow only if u cannot be 1.
   */
  justifyExponentials(cost: Order): void {
    const cheapest = this.nearlyCheapest(cost);
    const roomier = [...cheapest];
    for (const { requirement, step } of this.outweighed) {
      const [p, q] = requirement.limit;
      roomier.push({ ...requirement, limit: [p, q.sub(ONE)] });
      const hasRoom = extremeOrder(roomier, this.cost, "least") !== "infeasible";
      demand(hasRoom, step, "has an exponential whose exponent cannot outgrow log(1/eps)");
    }
    const vanishes = ({ powers }: Monomial) => {
      const greatest = this.greatestOf(powers, cheapest);
      return greatest !== undefined && signOf(greatest) < 0;
    };
    for (const { u, base } of this.envelopes.contractions) {
      const isBelowOne = staysPositive(this.real, base, this.comparisons) || u.monomials.every(vanishes);
      demand(isBelowOne, base.step, "has a factor (1 - u)^k in which u may reach 1");
    }
  }

  /** The greatest order of a monomial in a region, if it has one. */
  private greatestOf(powers: Powers, region: readonly Inequality[]): Order | undefined {
    const reciprocalAtMostSpare = this.inequality(
      powers.map((power) => power.neg()),
      this.spare,
    );
    const least = extremeOrder([...region, reciprocalAtMostSpare], this.spare, "least");
    return typeof least === "string" ? undefined : [least[0].neg(), least[1].neg()];
  }

  /** The least order of the largest of some monomials in a region. If there is no least, a vanishing one. */
  private leastOf(monomials: readonly Powers[], region: readonly Inequality[]): Order {
    const above = monomials.map((powers) => this.inequality(powers, this.spare));
    const least = above.length > 0 ? extremeOrder([...region, ...above], this.spare, "least") : "unbounded";
    return typeof least === "string" ? [ONE.neg(), ZERO] : least;
  }
}

function inStep(step: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (error instanceof Defeated) error.step ??= step;
    throw error;
  }
}

function programmeOf(free: FreeInputs, sizes: readonly string[], real: RealArithmetic): Programme {
  const termOf = tracer(free, real);
  const programme = new Programme(real, sizes);
  const { envelopes } = programme;
  const output = (name: string) => envelopes.of(termOf(free.output(name).node, name));
  const only = (powers: Powers): Envelope => ({ kind: "largest", monomials: [{ powers }] });

  const overEps = only(envelopes.unit(sizes.length));
  inStep("error", () => programme.requireBounded(product(output("error"), overEps), "error"));
  inStep("cost", () => programme.requireCost(output("cost")));
  for (const { left, relation, right, place } of free.conditions) {
    if (relation === "!=") continue;
    const [smaller, larger] = (relation.startsWith("<") ? [left, right] : [right, left]).map((side) =>
      termOf(side, place),
    );
    programme.comparisons.push([smaller, larger]);
    inStep(place, () => {
      // This comes first, as it refuses a larger side that may be negative.
      const limit = envelopes.of(larger);
      if (envelopes.isNeverPositive(smaller)) return;
      programme.requireBounded(product(envelopes.of(smaller), raised(limit, ONE.neg())), place);
    });
  }
  for (const [position, name] of sizes.entries()) {
    const reciprocal = raised(only(envelopes.unit(position)), ONE.neg());
    if (free.bound.inputs[name].integer) programme.requireBounded(reciprocal, name);
  }
  for (const { u } of envelopes.contractions) inStep("error", () => programme.requireBounded(u, "error"));
  return programme;
}

const powerRate = ([p, q]: Order): PowerRate => ({ p: `${p}`, q: `${q}` });

function solved(programme: Programme, sizes: readonly string[]): Rates {
  const { inequalities } = programme;
  const cost = inequalities.length > 0 ? extremeOrder(inequalities, programme.cost, "least") : "unbounded";
  if (cost === "infeasible") throw new Defeated("no sizes that are powers of eps were found to meet every small eps");
  if (cost === "unbounded") throw new Defeated("the cost has no least order");
  programme.justifyLogarithms(cost);
  programme.justifyExponentials(cost);

  const cheapest = [...inequalities, programme.capCost(cost)];
  const rateOf = (position: number): Rate => {
    const [least, greatest] = (["least", "greatest"] as const).map((extreme) => {
      const order = extremeOrder(cheapest, position, extreme);
      return typeof order === "string" ? undefined : powerRate(order);
    });
    if (least && least.p === greatest?.p && least.q === greatest.q) return least;
    return { ...(least && { least }), ...(greatest && { greatest }) };
  };
  return { ...Object.fromEntries(sizes.map((name, position) => [name, rateOf(position)])), cost: powerRate(cost) };
}

/** The rates of the sizes and of the cost. The bound has the steps `error` and `cost`. */
export function balancedRates(bound: Bound, given: GivenInputs, sizes: readonly string[]): Rates {
  const names = Object.hasOwn(bound.inputs, "eps") ? [...sizes, "eps"] : sizes;
  const free = new FreeInputs(bound, given, names, ["error", "cost"]);
  try {
    return settle(1, (real) => solved(programmeOf(free, sizes, real), sizes));
  } catch (error) {
    const unknown = unknownRate(error);
    return Object.fromEntries([...sizes, "cost"].map((name) => [name, unknown]));
  }
}
