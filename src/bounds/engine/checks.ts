// Tests the ranges and the assumptions of a bound, and words the refusals.
import { type RealInput, shown } from "../../arithmetic/exact/read-real.js";
import { Undecided } from "../../arithmetic/faults.js";
import { quantity } from "../../arithmetic/reals/quantity.js";
import type { Real } from "../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { InputError } from "../../core/input-error.js";
import { type Place, phrase, type Wording } from "../../core/phrase.js";
import type { Relation } from "../../formula/expression.js";
import type { Computation } from "./computation.js";
import type { Node } from "./graph.js";
import type { AssumptionCheck, InputCheck, Test } from "./program.js";

/** The signs of left - right with which each relation holds. */
const SIGNS: Record<Relation, readonly number[]> = {
  "<": [-1],
  "<=": [-1, 0],
  "==": [0],
  "!=": [-1, 1],
  ">=": [0, 1],
  ">": [1],
};
const WORDS: Partial<Record<Relation, string>> = { ">": "above", ">=": "at least", "<": "below", "<=": "at most" };
const SHOWN_DIGITS = 6;

/** One of the bound's own inputs lies outside its range. */
export class InputRangeError extends InputError {
  constructor(
    readonly input: string,
    wording: Wording,
  ) {
    super(wording);
  }
}

/** The inputs lie in their ranges, but break an assumption. */
export class AssumptionError extends InputError {}

/** What follows "must" in a refusal, such as "be positive". `limits` are the ends of the range, as text. */
function expectation({ input, ends }: InputCheck, limits: readonly string[]): string {
  const relations = ends.map(({ relation }) => relation).join(" ");
  if (relations === "> <" && !input.integer) return `lie between ${limits.join(" and ")}`;

  let range = ends.map(({ relation }, index) => `${WORDS[relation]} ${limits[index]}`).join(" and ");
  if (relations === ">" && limits[0] === "0") range = "positive";
  if (relations === ">= <=") range = `from ${limits[0]} to ${limits[1]}`;
  if (!input.integer) return `be ${range}`;
  return `be a whole number${range.startsWith("at") ? " of" : ""} ${range}`.trim();
}

const inBrackets = (reason: string | undefined) => (reason ? ` (${reason})` : "");

export class Checks {
  constructor(
    private readonly real: RealArithmetic,
    private readonly computation: Computation<Real>,
  ) {}

  holds({ left, relation, right }: Test): boolean {
    if (left === right) return SIGNS[relation].includes(0);
    const a = this.computation.value(left);
    const b = this.computation.value(right);
    const sign = this.real.compare(a, b);
    if (sign !== undefined) return SIGNS[relation].includes(sign);
    if (relation === "<=" && this.real.lessOrEqual(a, b)) return true;
    if (relation === ">=" && this.real.lessOrEqual(b, a)) return true;
    throw new Undecided("whether an assumption holds");
  }

  requireInRange(check: InputCheck, place: Place, given?: RealInput): void {
    const { entry, input, defaulted, own, ends } = check;
    const isFraction = input.integer === true && this.isFraction(check);
    if (!isFraction && ends.every((end) => this.holds(end))) return;

    const limits = ends.map(({ formula, right }) =>
      /^[\d.]+$/.test(formula) ? formula : `${formula} = ${this.text(right)}`,
    );
    const got = given === undefined ? `${this.text(entry.node)}${defaulted ? " (its default)" : ""}` : shown(given);
    const wording = phrase`${place} must ${expectation(check, limits)}${inBrackets(input.reason)}, got ${got}.`;
    throw own ? new InputRangeError(entry.name, wording) : new InputError(wording);
  }

  requireAssumption({ scope, condition, reason, tests }: AssumptionCheck): void {
    const failed = tests.find((test) => !this.holds(test));
    if (failed === undefined) return;
    const got = `${this.text(failed.left)} against ${this.text(failed.right)}`;
    throw new AssumptionError(`${scope.bound.id} assumes ${condition}${inBrackets(reason)}, got ${got}.`);
  }

  private isFraction({ entry, own, defaulted, isUsersChoice }: InputCheck): boolean {
    const wasGiven = own && !defaulted;
    if (!wasGiven && !isUsersChoice) return false;
    const value = this.computation.value(entry.node);
    const excess = this.real.compare(value, this.real.floor(value));
    // A computed integer may be too large to be held exactly, so only one that is certainly not whole is refused.
    return wasGiven ? excess !== 0 : excess === 1;
  }

  private text(node: Node): string {
    return quantity(this.real, this.computation.value(node), SHOWN_DIGITS).value;
  }
}
