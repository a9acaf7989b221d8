// How the outputs of a bound grow as eps tends to 0.
import { DomainError } from "../../../arithmetic/faults.js";
import { quantity } from "../../../arithmetic/reals/quantity.js";
import type { Real } from "../../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../../arithmetic/reals/real-arithmetic.js";
import { settle } from "../../../arithmetic/reals/settle.js";
import type { Bound } from "../../engine/definition.js";
import type { GivenInputs } from "../../engine/read-inputs.js";
import { FreeInputs } from "../free-inputs.js";
import { Defeated, tracer } from "../terms.js";
import { cancellation, type Leading, LeadingTerms } from "./leading-terms.js";

/** eps^-p log(1/eps)^q, up to a constant. Each exponent is an exact fraction, unless `rounded` is set. */
export interface PowerRate {
  readonly p: string;
  readonly q: string;
  /** The power of log log(1/eps), where it is not 0. */
  readonly r?: string;
  /** An exponent is not known to be a fraction, and is given as a decimal. */
  readonly rounded?: true;
}

/** Every rate between the two has the best order of cost. An end is left out where there is none. */
export interface RateRange {
  readonly least?: PowerRate;
  readonly greatest?: PowerRate;
}

export interface UnknownRate {
  /** Why, in a sentence. */
  readonly unknown: string;
  /** The step that defeats the analysis. */
  readonly step?: string;
}

/** The value is 0 for every small eps. */
export interface ZeroRate {
  readonly zero: true;
}

export type Rate = PowerRate | RateRange | UnknownRate | ZeroRate;
export type Rates = Readonly<Record<string, Rate>>;

/** The reason for a failed analysis; any other error is thrown on. */
export function unknownRate(error: unknown): UnknownRate {
  if (error instanceof DomainError) return { unknown: `for small eps, ${error.message.replace(/\.$/, "")}` };
  if (!(error instanceof Defeated)) throw error;
  const { step, message } = error;
  return step === undefined ? { unknown: message } : { unknown: `${step} ${message}`, step };
}

function powerRate(real: RealArithmetic, { coefficient, order }: Leading, step: string): PowerRate {
  if (!real.sign(coefficient)) throw Object.assign(cancellation(), { step });
  const text = (power: Real) => power.rational()?.toString() ?? quantity(real, power).value;
  const [p, q, r] = order.map(text);
  const isRounded = order.some((power) => power.rational() === undefined);
  return { p, q, ...(r !== "0" && { r }), ...(isRounded && { rounded: true }) };
}

/** The rate of each output. The bound has an input eps, whose given value plays no part. */
export function ratesOf(bound: Bound, given: GivenInputs, outputs: readonly string[], digits: number): Rates {
  const free = new FreeInputs(bound, given, ["eps"], outputs);
  return settle(digits, (real) => {
    const termOf = tracer(free, real);
    const terms = new LeadingTerms(real);
    const leadingOf = terms.folder(terms.powerOfX(-1));
    const rateOf = (name: string): Rate => {
      try {
        const leading = leadingOf(termOf(free.output(name).node, name));
        return terms.isZero(leading) ? { zero: true } : powerRate(real, leading, name);
      } catch (error) {
        return unknownRate(error);
      }
    };
    return Object.fromEntries(outputs.map((name) => [name, rateOf(name)]));
  });
}
