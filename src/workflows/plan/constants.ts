import { exactValue } from "../../arithmetic/exact/double.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { readPositive } from "../../arithmetic/number-readers.js";
import type { ModeName } from "../../bounds/plans/modes.js";
import { inputOptions } from "../../bounds/plans/options.js";
import { outwardText } from "../../certify/outward-text.js";
import type { Extent } from "../../certify/problem/extent.js";
import type { Standing } from "../../core/standing.js";
import { flagOf } from "../../core/wording.js";
import { type Finding, type ProblemHypothesis, unless } from "./conditions.js";

type Letter = "om" | "sg" | "B0" | "c0" | "F";

/** An input of the plans, as it is taken for one problem. */
export interface ProblemConstant {
  readonly symbol: Letter;
  /** The option of `plan` that overrides it. */
  readonly option: (typeof inputOptions)[Letter];
  readonly meaning: string;
  readonly modes: readonly ModeName[];
  /** A derived one is rounded to the safe side. */
  readonly value: string;
  /** `guessed`: nothing bounds it, so it is the size that the data suggest. */
  readonly origin: "derived" | "given" | "guessed";
  /** Absent for a given one. */
  readonly standing?: Standing;
}

export interface Need {
  readonly symbol: Letter;
  /** What the constant bounds. */
  readonly quantity: string;
  readonly modes: readonly ModeName[];
  readonly extent?: Extent;
  /** For when the extent is unknown. */
  readonly guess?: number;
  /** The extent rests on something that was not shown. */
  readonly doubted?: boolean;
}

const DIGITS = 4;
/** Of a value that was sampled in float64, or a domain that was rounded to it. */
const ROUNDING = 1e-9;

function judge(given: RealInput, flag: string, { seen, bound }: Extent, { symbol, quantity, doubted }: Need): Finding {
  const side = symbol === "c0" ? -1 : 1;
  const clears = (value: number) => side * readPositive(flag, given).compare(exactValue(value)) >= 0;
  if (bound !== undefined && !doubted && clears(bound)) return { status: "holds" };
  if (clears(seen * (1 - side * ROUNDING))) return unless("it was neither enclosed nor contradicted", "assumed");
  return unless(`${quantity} reaches about ${Number(seen.toPrecision(DIGITS))}, but ${flag} is ${given}`);
}

/** The value that the plans get. One that was given is compared with the problem, which makes it a hypothesis. */
export function chooseConstant(
  need: Need,
  options: Readonly<Partial<Record<ProblemConstant["option"], RealInput>>>,
): { constant: ProblemConstant; check?: ProblemHypothesis } {
  const { symbol, quantity, modes, guess = 1, doubted } = need;
  const extent = need.extent?.fault ? undefined : need.extent;
  const option = inputOptions[symbol];
  const isLower = symbol === "c0";
  const common = { symbol, option, meaning: `${isLower ? "lower bound" : "bound"} on ${quantity}`, modes };
  const given = options[option];
  if (given !== undefined) {
    const finding = extent ? judge(given, flagOf(option), extent, need) : unless("it was given", "assumed");
    const statement = `${quantity} ${isLower ? ">=" : "<="} ${symbol}`;
    return {
      constant: { ...common, value: String(given), origin: "given" },
      check: { name: option, statement, modes, ...finding },
    };
  }
  // The plans divide by F, and any positive number bounds the norm of 0.
  const size = (extent ? (extent.bound ?? extent.seen) : guess) || 1;
  const value = String(Number(outwardText(size, DIGITS, isLower ? "down" : "up")));
  const standing = extent?.bound === undefined || doubted ? "estimated" : "enclosed";
  return { constant: { ...common, value, origin: extent ? "derived" : "guessed", standing } };
}
