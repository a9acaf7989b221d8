import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { flagOf } from "../../core/wording.js";
import type { Bound } from "../engine/definition.js";

/** The option that supplies each input of a mode's bound. */
export const inputOptions = {
  d: "dim",
  n: "smoothness",
  eps: "eps",
  F: "normBound",
  om: "volume",
  sg: "surface",
  B0: "dataBound",
  c0: "coercivity",
  fail: "failure",
  beta: "beta",
  eta: "eta",
  mu: "mu",
  C: "c",
  Cp: "cPrime",
  Cpp: "cDoublePrime",
} as const;

/** The option that caps each size. */
export const budgetOptions = { m: "maxSubnetworks", T: "maxSteps", Ns: "maxSamples" } as const;

export type BudgetedSize = keyof typeof budgetOptions;

type NumericOption = (typeof inputOptions)[keyof typeof inputOptions] | (typeof budgetOptions)[BudgetedSize];

/** The flags of `ritzbound plan`, in camelCase. Give `eps`, or else budgets. */
export interface PlanOptions extends Readonly<Partial<Record<NumericOption, RealInput>>> {
  readonly dim: RealInput;
  readonly smoothness: RealInput;
  /** One mode, or several; by default all that apply. */
  readonly mode?: string | readonly string[];
  /** "H" (the default) or "sup". */
  readonly norm?: string;
  readonly digits?: RealInput;
  readonly explain?: boolean;
}

export const planOptionNames: readonly string[] = [
  ...Object.values(inputOptions),
  ...Object.values(budgetOptions),
  ...["mode", "norm", "digits", "explain"],
];

const inputFlags = new Map(Object.entries(inputOptions).map(([input, option]) => [input, flagOf(option)]));

export const flagOfInput = (input: string) => inputFlags.get(input) ?? input;

/** The options that `bound` takes, under the names of its inputs. */
export function givenTo(bound: Bound, options: PlanOptions): Record<string, RealInput | undefined> {
  const given: Record<string, RealInput | undefined> = {};
  for (const input in bound.inputs) given[input] = options[inputOptions[input as keyof typeof inputOptions]];
  return given;
}
