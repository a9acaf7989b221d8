// Sets the W^{1,inf} error of a network up as a maximisation, and says when the search may stop.

import { maxSecondsOption, wholeNumber } from "../../arithmetic/common-options.js";
import { toDouble } from "../../arithmetic/exact/double.js";
import { Rational } from "../../arithmetic/exact/rational.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { Undecided } from "../../arithmetic/faults.js";
import { readNonNegative, readWhere } from "../../arithmetic/number-readers.js";
import { LARGEST_VALUE, tooLarge } from "../../arithmetic/taylor/coefficients.js";
import type { TaylorModel } from "../../arithmetic/taylor/model.js";
import type { TaylorArithmetic } from "../../arithmetic/taylor/taylor-arithmetic.js";
import { InputError } from "../../core/input-error.js";
import { callback, type OptionsOf, type OptionTable, readOptions } from "../../core/options.js";
import type { Place } from "../../core/phrase.js";
import type { Expression } from "../../formula/expression.js";
import { circuitOf } from "../../network/circuit.js";
import { compileNetwork, type NetworkArithmetic } from "../../network/forward.js";
import { exactWeight, type Network, type Weight } from "../../network/network.js";
import type { ExactBox } from "../search/box.js";
import { formulaModel, type ModelFunction } from "../search/formula-model.js";
import { expandAtOrigin } from "../search/origin.js";
import {
  type Maximisation,
  maximise,
  NamedFault,
  nothingKnown,
  type Outcome,
  type SearchProgress,
} from "../search/search.js";

const LEAST_RATIO = Rational.of(1_000_000_001, 1_000_000_000);
const MOST_INPUTS = 1000;
const LARGEST_WEIGHT = 1e250;
/** Weights from this size on suggest the product gates of a construction, whose large terms cancel. */
const GATE_WEIGHT = 100;
/** The search aims a little inside what was asked, so that the printed digits meet it too. */
const MARGIN = 0.99;
/** And a little further inside a goal than rounding up to six digits can undo. */
const GOAL_MARGIN = 1 - 2e-5;

function readRatio(place: Place, given: RealInput): number {
  return toDouble(readWhere(place, given, "be at least 1.000000001", (value) => value.compare(LEAST_RATIO) >= 0));
}

/** A tolerance or goal below float64's range is simply never met, so it is read as zero and not refused. */
function readThreshold(place: Place, given: RealInput): number {
  return toDouble(readNonNegative(place, given));
}

export const enclosureOptions = {
  ratio: { read: readRatio, placeholder: "r", help: "stop once upper <= r * lower", default: "1.05" },
  /** It serves an error of zero, which no ratio can enclose. */
  tolerance: {
    read: readThreshold,
    placeholder: "gap",
    help: "or once upper - lower <= gap",
    derivedDefault: "1e-15 / max(1, largest weight)^2",
  },
  goal: { read: readThreshold, placeholder: "bound", help: "or once upper <= bound" },
  maxBoxes: {
    read: wholeNumber(1, 5_000_000),
    placeholder: "count",
    help: "give up after this many boxes",
    default: 200_000,
  },
  maxSeconds: maxSecondsOption("give up after this time", 120),
  /** Called between boxes, so it should be cheap. */
  onProgress: { read: callback<(progress: SearchProgress) => void>() },
} satisfies OptionTable;

export type EnclosureOptions = OptionsOf<typeof enclosureOptions>;

/** The search ends as soon as any one of these is met. */
interface StoppingRules {
  readonly ratio: number;
  readonly tolerance: number;
  readonly goal: number;
}

interface ErrorOutcome extends Outcome {
  /** As they were applied, with the defaults filled in. */
  readonly rules: StoppingRules;
}

/** The largest size of a weight, or 1 if that is more. */
function largestWeight(network: Network): number {
  let largest = 1;
  for (const { weights } of circuitOf(network).neurons) {
    for (const weight of weights) largest = Math.max(largest, Math.abs(Number(weight)));
  }
  if (largest <= LARGEST_WEIGHT) return largest;
  throw new InputError(
    `a certificate needs weights of at most ${LARGEST_WEIGHT} in size; this network has a larger one.`,
  );
}

/** The type requires the optional operations too, so that every row of the table of activations can be certified. */
function networkArithmetic(
  arithmetic: TaylorArithmetic,
  exact: (weight: Weight) => Rational,
): Required<NetworkArithmetic<TaylorModel>> {
  return {
    fromNumber: (value) => arithmetic.fromNumber(value),
    fromRational: (value) => arithmetic.fromRational(value),
    add: (a, b) => arithmetic.add(a, b),
    mul: (a, b) => arithmetic.mul(a, b),
    div: (a, b) => arithmetic.div(a, b),
    max: (a, b) => arithmetic.max(a, b),
    exp: (a) => arithmetic.exp(a),
    ln: (a) => arithmetic.ln(a),
    sqrt: (a) => arithmetic.sqrt(a),
    sin: (a) => arithmetic.sin(a),
    cos: (a) => arithmetic.cos(a),
    tanh: (a) => arithmetic.tanh(a),
    atan: (a) => arithmetic.atan(a),
    linearCombination: (weights, bias) => arithmetic.affine(weights.map(exact), exact(bias)),
  };
}

function networkModel(
  network: Network,
  arithmetic: TaylorArithmetic,
  exact: (weight: Weight) => Rational,
): ModelFunction {
  let forward: ModelFunction | undefined;
  return (x) => {
    try {
      forward ??= compileNetwork(network, networkArithmetic(arithmetic, exact));
      const model = forward(x);
      const { size, slope } = arithmetic.algebra.extentOf(model);
      if (!(size + slope < LARGEST_VALUE)) throw tooLarge();
      return model;
    } catch (fault) {
      throw fault instanceof Undecided ? new NamedFault("the network", fault.message) : fault;
    }
  };
}

/** `exactWeight`, remembering its results, since the network is compiled again whenever the precision rises. */
function cachedExactWeight(): (weight: Weight) => Rational {
  const known = new Map<Weight, Rational>();
  return (weight) => {
    const exact = known.get(weight) ?? exactWeight(weight);
    known.set(weight, exact);
    return exact;
  };
}

/** network - target on Taylor models: the polynomials are subtracted before anything is bounded. */
function errorModel(arithmetic: TaylorArithmetic, networkAt: ModelFunction, targetAt: ModelFunction): ModelFunction {
  return (x) => {
    // The target goes first, so that its faults are reported before the network is paid for.
    const target = targetAt(x);
    return arithmetic.sub(networkAt(x), target);
  };
}

/** Rounded to the one digit that the certificate prints. */
function defaultTolerance(weight: number): number {
  return Number(Math.max(1e-280, 1e-15 / weight / weight).toPrecision(1));
}

/** The upper bound that meets one of the rules, given a lower bound. */
function sufficientUpper({ ratio, tolerance, goal }: StoppingRules, lower: number): number {
  const allowedGap = Math.max(Math.min(ratio - 1, LARGEST_VALUE) * lower, tolerance);
  return Math.min(LARGEST_VALUE, Math.max(lower + MARGIN * allowedGap, goal * GOAL_MARGIN));
}

/**
 * Encloses max(sup |E|, sup |dE/dx_1|, ..., sup |dE/dx_d|) over the box, for E = network - target: the norm lies from
 * `witness.value` to `upper`. Without a network it is the norm of the formula.
 */
export function encloseError(
  network: Network | undefined,
  target: Expression,
  box: ExactBox,
  options: EnclosureOptions = {},
): ErrorOutcome {
  const startedAt = performance.now();
  const { ratio, tolerance, goal = 0, ...budget } = readOptions(enclosureOptions, options);
  const dimension = box.length;
  if (dimension > MOST_INPUTS) {
    throw new InputError(`a certificate takes at most ${MOST_INPUTS} inputs, got ${dimension}.`);
  }
  const weight = network ? largestWeight(network) : 1;
  const rules = { ratio, tolerance: tolerance ?? defaultTolerance(weight), goal };
  const exact = cachedExactWeight();
  const task: Maximisation = {
    name: "the target",
    dimension,
    box,
    objective: "norm",
    prepare(arithmetic) {
      const targetAt = formulaModel(target, arithmetic, dimension);
      const networkAt = network ? networkModel(network, arithmetic, exact) : () => arithmetic.fromNumber(0);
      return errorModel(arithmetic, networkAt, targetAt);
    },
    startBits: 24 + Math.log2(weight),
    sufficientUpper: (lower) => sufficientUpper(rules, lower),
  };

  let outcome = nothingKnown(box, 0);
  const mayBeLongProduct = dimension >= 3 && weight >= GATE_WEIGHT;
  if (mayBeLongProduct) {
    const isOutOfTime = () => performance.now() - startedAt > 1000 * budget.maxSeconds;
    outcome = expandAtOrigin(task, outcome, isOutOfTime);
  }
  if (outcome.stopReason !== "reached") outcome = maximise(task, budget, outcome, startedAt);
  return { ...outcome, rules };
}
