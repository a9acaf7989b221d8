import { toDouble } from "../../arithmetic/exact/double.js";
import { Rational } from "../../arithmetic/exact/rational.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { Undecided } from "../../arithmetic/faults.js";
import { readInteger, readNonNegative, readPositive, readWhere } from "../../arithmetic/number-readers.js";
import { LARGEST_VALUE, tooLarge } from "../../arithmetic/taylor/coefficients.js";
import type { TaylorModel } from "../../arithmetic/taylor/model.js";
import type { TaylorArithmetic } from "../../arithmetic/taylor/taylor-arithmetic.js";
import { InputError } from "../../core/input-error.js";
import type { Expression } from "../../formula/expression.js";
import { circuitOf } from "../../network/circuit.js";
import { compileNetwork, type NetworkArithmetic } from "../../network/forward.js";
import { exactWeight, type Network, type Weight } from "../../network/network.js";
import type { ExactBox } from "../search/box.js";
import { formulaModel, type ModelFunction } from "../search/formula-model.js";
import { expandAtOrigin } from "../search/origin.js";
import { type Budget, type Maximisation, maximise, nothingKnown, type Outcome, PartFault } from "../search/search.js";

export interface EnclosureOptions {
  /** Stop once upper <= ratio * lower. By default 1.05. */
  readonly ratio?: RealInput;
  /** Or once upper - lower is at most this, which serves an error of zero. By default 1e-15 / max(1, weights)^2. */
  readonly tolerance?: RealInput;
  /** Or once upper is at most this. */
  readonly goal?: RealInput;
  readonly maxBoxes?: RealInput;
  readonly maxSeconds?: RealInput;
  /** Called between boxes, so it should be cheap. */
  readonly onProgress?: Budget["onProgress"];
}

export const DEFAULTS = { ratio: "1.05", maxBoxes: 200_000, maxSeconds: 120 } as const;

const LEAST_RATIO = Rational.of(1_000_000_001, 1_000_000_000);
const MOST_INPUTS = 1000;
const LARGEST_WEIGHT = 1e250;
/** Weights from this size on suggest gates that cancel. */
const GATE_WEIGHT = 100;
/** The search aims a little inside what was asked, so that the printed digits meet it too. */
const MARGIN = 0.99;

function largestWeight(network: Network): number {
  const largest = circuitOf(network).neurons.reduce(
    (most, { weights }) => weights.reduce((size: number, weight) => Math.max(size, Math.abs(Number(weight))), most),
    1,
  );
  if (largest <= LARGEST_WEIGHT) return largest;
  throw new InputError(
    `a certificate needs weights of at most ${LARGEST_WEIGHT} in size; this network has a larger one.`,
  );
}

function onNetworks(arithmetic: TaylorArithmetic, exact: (weight: Weight) => Rational): NetworkArithmetic<TaylorModel> {
  return {
    fromNumber: (value) => arithmetic.fromNumber(value),
    fromRational: (value) => arithmetic.fromRational(value),
    add: (a, b) => arithmetic.add(a, b),
    mul: (a, b) => arithmetic.mul(a, b),
    max: (a, b) => arithmetic.max(a, b),
    tanh: (a) => arithmetic.tanh(a),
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
      forward ??= compileNetwork(network, onNetworks(arithmetic, exact));
      const model = forward(x);
      const { size, slope } = arithmetic.extentOf(model);
      if (!(size + slope < LARGEST_VALUE)) throw tooLarge();
      return model;
    } catch (fault) {
      throw fault instanceof Undecided ? new PartFault("the network", fault.message) : fault;
    }
  };
}

/** network - target on Taylor models: the polynomials are subtracted before anything is bounded. */
function errorModel(network: Network | undefined, target: Expression, dimension: number) {
  const known = new Map<Weight, Rational>();
  const exact = (weight: Weight) =>
    known.get(weight) ?? (known.set(weight, exactWeight(weight)).get(weight) as Rational);
  return (arithmetic: TaylorArithmetic): ModelFunction => {
    const wanted = formulaModel(target, arithmetic, dimension);
    const actual = network ? networkModel(network, arithmetic, exact) : () => arithmetic.fromNumber(0);
    return (x) => {
      const subtracted = wanted(x);
      return arithmetic.sub(actual(x), subtracted);
    };
  };
}

/** The options as checked numbers, each rounded to the stricter side. */
export function readEnclosureOptions(network: Network | undefined, options: EnclosureOptions) {
  const { ratio = DEFAULTS.ratio, maxBoxes = DEFAULTS.maxBoxes, maxSeconds = DEFAULTS.maxSeconds, goal = 0 } = options;
  const weight = network ? largestWeight(network) : 1;
  const { tolerance = Math.max(1e-280, 1e-15 / weight / weight).toPrecision(1) } = options;
  return {
    weight,
    ratio: toDouble(readWhere("--ratio", ratio, "be at least 1.000000001", (value) => value.compare(LEAST_RATIO) >= 0)),
    tolerance: toDouble(readNonNegative("--tolerance", tolerance)),
    goal: toDouble(readNonNegative("--goal", goal)),
    maxBoxes: readInteger("--max-boxes", maxBoxes, 1, 5_000_000),
    maxSeconds: toDouble(readPositive("--max-seconds", maxSeconds)),
    onProgress: options.onProgress,
  };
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
): Outcome {
  const startedAt = performance.now();
  const dimension = box.length;
  if (dimension > MOST_INPUTS)
    throw new InputError(`a certificate takes at most ${MOST_INPUTS} inputs, got ${dimension}.`);
  const { weight, ratio, tolerance, goal, ...budget } = readEnclosureOptions(network, options);
  const task: Maximisation = {
    name: "the target",
    dimension,
    box,
    objective: "norm",
    prepare: errorModel(network, target, dimension),
    startBits: 24 + Math.log2(weight),
    enough: (lower) =>
      Math.min(
        1e300,
        Math.max(lower + MARGIN * Math.max(Math.min(ratio - 1, 1e300) * lower, tolerance), goal * (1 - 2e-5)),
      ),
  };
  let start = nothingKnown(box, 0);
  if (dimension >= 3 && weight >= GATE_WEIGHT) {
    start = expandAtOrigin(task, start, () => performance.now() - startedAt > 1000 * budget.maxSeconds);
  }
  return start.stopReason === "reached" ? start : maximise(task, budget, start, startedAt);
}
