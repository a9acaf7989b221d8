// `plan` for a theorem of the user's: the cheapest sizes that bring its error to eps, or the sizes that it prescribes.
import { type RealInput, readScaled } from "../../arithmetic/exact/read-real.js";
import { refusal } from "../../arithmetic/number-readers.js";
import { type Quantity, quantity } from "../../arithmetic/reals/quantity.js";
import { decide, settle } from "../../arithmetic/reals/settle.js";
import { InputError } from "../../core/input-error.js";
import { type OptionsOf, readOptions, type ValuesOf } from "../../core/options.js";
import { optionName, phrase } from "../../core/phrase.js";
import { balance } from "../analysis/balance/balance.js";
import { FreeInputs } from "../analysis/free-inputs.js";
import { theoremPlanOptions } from "../analysis/options.js";
import { balancedRates } from "../analysis/rates/balanced.js";
import { type Rates, ratesOf } from "../analysis/rates/rates.js";
import { type Sensitivity, sensitivityOf } from "../analysis/sensitivity.js";
import { checkNames, type Subject, theoremAt, theoremOf } from "../catalogue/catalogue.js";
import type { Bound } from "../engine/definition.js";
import type { BoundHeader } from "../engine/describe.js";
import { type BoundResult, boundReals, computeBound } from "../engine/evaluate.js";
import { determines, programFor } from "../engine/program.js";
import type { GivenInputs } from "../engine/read-inputs.js";
import { type Change, changesIn, outputsBefore, unlessRefused, withReplacedSteps } from "./what-if.js";

export type TheoremPlanOptions = OptionsOf<typeof theoremPlanOptions>;
type Options = ValuesOf<typeof theoremPlanOptions>;
type Quantities = Readonly<Record<string, Quantity>>;

export interface TheoremPlan extends BoundHeader, Pick<BoundResult, "inputs" | "assumptions" | "derivation"> {
  readonly eps: Quantity;
  /** Chosen sizes are exact as printed, and verified so. For a theorem without `sizes`, these are its outputs. */
  readonly sizes: Quantities;
  readonly meanings: Readonly<Record<string, string>>;
  readonly cost?: Quantity;
  readonly error?: Quantity;
  /** Only where sizes were chosen. "convex" comes with a `gap`; "cheapest-found" leaves open that others are cheaper. */
  readonly optimality?: "convex" | "cheapest-found";
  /** The share by which the cost may exceed the least, estimated in float64. */
  readonly gap?: number;
  /** False if the theorem prescribes the sizes, and an assumption fails or the error exceeds eps. */
  readonly met: boolean;
  /** With `set` or `extends`: what was replaced, and the sizes, the cost and the error without that. */
  readonly changes?: readonly Change[];
  readonly before?: Quantities;
  readonly rates?: Rates;
  readonly sensitivity?: Sensitivity;
}

const placeOf = (name: string) => (name === "eps" ? optionName("eps") : name);

/** The sizes that were chosen, among the other inputs. */
function chosenSizes(bound: Bound, given: GivenInputs, sizes: readonly string[], { eps, digits }: Options) {
  if (!determines(bound, "error"))
    throw new InputError(`${bound.id} has sizes, but no key error for them to bring to eps.`);
  const listed = sizes.find((name) => bound.inputs[name].list);
  if (listed) throw new InputError(`${bound.id}: sizes.${listed} is a list, which a plan cannot choose.`);
  const free = new FreeInputs(bound, given, sizes, ["error", "cost"], { placeOf });
  const rates = balancedRates(bound, given, sizes);
  const { sizes: values, gap } = balance(free, eps, rates, digits);
  return { inputs: { ...given, ...values }, gap, rates };
}

function isErrorWithin(bound: Bound, inputs: GivenInputs, eps: RealInput): boolean {
  return settle(1, (real) => {
    const { error } = boundReals(bound, real, inputs, { outputs: ["error"], lenient: true });
    return decide(real.lessOrEqual(error, real.read(optionName("eps"), eps)), "whether the error is at most eps");
  });
}

function withEps(bound: Bound, inputs: GivenInputs, eps: RealInput): GivenInputs {
  if (readScaled(optionName("eps"), eps).ratio.sign() <= 0) throw refusal(optionName("eps"), "be positive", eps);
  if (inputs.eps !== undefined) throw new InputError(phrase`eps is given twice. Give it only as ${optionName("eps")}.`);
  if (Object.hasOwn(bound.inputs, "eps")) return { ...inputs, eps };
  if (determines(bound, "error")) return inputs;
  throw new InputError(`${bound.id} has nothing to plan: it needs the keys sizes and error, or an input named eps.`);
}

/** A size that is given among the inputs stays at that value. */
export function planTheorem(subject: Subject, inputs: GivenInputs, givenOptions: TheoremPlanOptions): TheoremPlan {
  const options = readOptions(theoremPlanOptions, givenOptions);
  const { eps, digits, explain, set } = options;
  const original = theoremOf(subject);
  const whole = withReplacedSteps(original, set);
  const goals = ["cost", "error"].filter((name) => determines(whole.bound, name));
  const sizeNames = whole.sizes.length > 0 ? whole.sizes : whole.bound.outputs.filter((name) => !goals.includes(name));
  const outputs = [...sizeNames, ...goals];
  const theorem = theoremAt(whole, inputs, [...whole.sizes, "eps"], outputs);
  const { bound } = theorem;
  checkNames(theorem, inputs, [...theorem.sizes, "eps"]);
  const given = withEps(bound, inputs, eps);
  const open = theorem.sizes.filter((name) => given[name] === undefined);
  const chosen = open.length > 0 ? chosenSizes(bound, given, open, options) : undefined;
  const values = chosen?.inputs ?? given;

  const {
    outputs: computed,
    vacuous: _,
    ...result
  } = computeBound(bound, values, { digits, explain, outputs, placeOf });
  const { cost, error, ...sizes } = computed;
  const entries = programFor(bound, Object.keys(bound.inputs), outputs).outputs;

  const replanned = () => {
    const earlier = planTheorem(original, inputs, { eps, digits });
    return { ...earlier.sizes, cost: earlier.cost as Quantity, error: earlier.error as Quantity };
  };
  const before = chosen ? set && unlessRefused(replanned) : outputsBefore(theorem, values, digits);
  const rates = options.rates && (chosen?.rates ?? prescribedRates(bound, values, outputs, digits));
  const assumptionsHold = result.assumptions.every(({ holds }) => holds);
  return {
    ...result,
    inputs: result.inputs.filter(({ name }) => !sizeNames.includes(name) && name !== "eps"),
    eps: settle(digits, (real) => quantity(real, real.read(optionName("eps"), eps))),
    sizes,
    meanings: Object.fromEntries(entries.map(([name, { meaning }]) => [name, meaning])),
    ...(cost && { cost }),
    ...(error && { error }),
    ...(chosen &&
      (chosen.gap === undefined ? { optimality: "cheapest-found" } : { optimality: "convex", gap: chosen.gap })),
    met: assumptionsHold && (error === undefined || isErrorWithin(bound, values, eps)),
    ...(theorem.base && { changes: changesIn(theorem) }),
    ...(before && { before }),
    ...(rates && { rates }),
    ...(options.sensitivity && { sensitivity: sensitivityOf(bound, values, chosen ? goals : Object.keys(computed)) }),
  };
}

function prescribedRates(bound: Bound, given: GivenInputs, outputs: readonly string[], digits: number): Rates {
  if (Object.hasOwn(bound.inputs, "eps")) return ratesOf(bound, given, outputs, digits);
  throw new InputError(phrase`${optionName("rates")} needs a size to choose, or an input named eps, in ${bound.id}.`);
}
