// Sets a network's error, or its residual, up as a maximisation, and says when the search may stop.

import { maxSecondsOption, wholeNumber } from "../../arithmetic/common-options.js";
import { exactValue, toDouble } from "../../arithmetic/exact/double.js";
import { Rational } from "../../arithmetic/exact/rational.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { readNonNegative, readWhere } from "../../arithmetic/number-readers.js";
import { LARGEST_VALUE } from "../../arithmetic/taylor/coefficients.js";
import type { TaylorArithmetic } from "../../arithmetic/taylor/taylor-arithmetic.js";
import { InputError } from "../../core/input-error.js";
import { callback, type OptionsOf, type OptionTable, readOptions } from "../../core/options.js";
import type { Place } from "../../core/phrase.js";
import type { Expression } from "../../formula/expression.js";
import type { AnyNetwork } from "../../network/network.js";
import type { EllipticProblem } from "../../problems/problem.js";
import { type ExactBox, endsOf, isFlat } from "../search/box.js";
import { formulaModel, type ModelFunction } from "../search/formula-model.js";
import { lipschitzModel } from "../search/lipschitz-model.js";
import { expandAtOrigin } from "../search/origin.js";
import { type Maximisation, maximise, nothingKnown, type Outcome, type SearchProgress } from "../search/search.js";
import { shapeOf } from "../search/shape.js";
import { checkLaplacian, largestWeight, NetworkModels } from "./network-models.js";

const LEAST_RATIO = Rational.of(1_000_000_001, 1_000_000_000);
const MOST_INPUTS = 1000;
/** Weights from this size on suggest the product gates of a construction, whose large terms cancel. */
const GATE_WEIGHT = 100;
/** The error of a trained network needs few boxes, and products of polynomials of this order cost far less. */
const ORDER_WITHOUT_GATES = 8;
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

export interface ErrorOutcome extends Outcome {
  /** As they were applied, with the defaults filled in. */
  readonly rules: StoppingRules;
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

/** What is maximised, without the stopping rules. */
type Question = Omit<Maximisation, "dimension" | "startBits" | "sufficientUpper">;

function encloseSupremum(question: Question, network: AnyNetwork | undefined, options: EnclosureOptions): ErrorOutcome {
  const startedAt = performance.now();
  const { ratio, tolerance, goal = 0, ...budget } = readOptions(enclosureOptions, options);
  const { box, holds } = question;
  const dimension = box.length;
  if (dimension > MOST_INPUTS) {
    throw new InputError(`a certificate takes at most ${MOST_INPUTS} inputs, got ${dimension}.`);
  }
  const weight = network ? largestWeight(network) : 1;
  const rules = { ratio, tolerance: tolerance ?? defaultTolerance(weight), goal };
  const task: Maximisation = {
    ...question,
    dimension,
    startBits: 24 + Math.log2(weight),
    sufficientUpper: (lower) => sufficientUpper(rules, lower),
  };

  let outcome = nothingKnown(box, 0);
  const mayBeLongProduct = dimension >= 3 && weight >= GATE_WEIGHT;
  const isWholeBox = holds === undefined && !box.some(isFlat);
  if (mayBeLongProduct && isWholeBox) {
    const isOutOfTime = () => performance.now() - startedAt > 1000 * budget.maxSeconds;
    outcome = expandAtOrigin(task, outcome, isOutOfTime);
  }
  if (outcome.stopReason !== "reached") outcome = maximise(task, budget, outcome, startedAt);
  return { ...outcome, rules };
}

/**
 * Encloses max(sup |E|, sup |dE/dx_1|, ..., sup |dE/dx_d|) over the box, or sup |E| alone, for E = network - target: the
 * norm lies from `witness.value` to `upper`. Without a network it is the norm of the formula.
 */
export function encloseError(
  network: AnyNetwork | undefined,
  target: Expression,
  box: ExactBox,
  options: EnclosureOptions = {},
  norm: "w1inf" | "sup" = "w1inf",
): ErrorOutcome {
  const models = network && new NetworkModels(network);
  const targetModel = norm === "sup" ? formulaModel : lipschitzModel;
  function prepare(arithmetic: TaylorArithmetic): ModelFunction {
    const networkAt = models ? models.value(arithmetic) : () => arithmetic.fromNumber(0);
    return errorModel(arithmetic, networkAt, targetModel(target, arithmetic, box.length));
  }
  const objective = norm === "sup" ? "size" : "norm";
  const startOrder = network && largestWeight(network) < GATE_WEIGHT ? ORDER_WITHOUT_GATES : undefined;
  return encloseSupremum({ name: "the target", box, objective, prepare, startOrder }, network, options);
}

/** Encloses the supremum of |h + Laplace(u) - w u| over the problem's domain, where u is the network. */
export function encloseResidual(
  network: AnyNetwork,
  problem: EllipticProblem,
  options: EnclosureOptions,
): ErrorOutcome {
  checkLaplacian(network);
  const { domain } = problem;
  const { box, holds, meets } = shapeOf(domain);
  const models = new NetworkModels(network);
  function prepare(arithmetic: TaylorArithmetic): ModelFunction {
    const hAt = formulaModel(problem.h, arithmetic, domain.dimension);
    const wAt = formulaModel(problem.w, arithmetic, domain.dimension);
    const networkAt = models.jet(arithmetic);
    return (x) => {
      const h = hAt(x);
      const w = wAt(x);
      const { value, laplacian } = networkAt(x);
      return arithmetic.sub(arithmetic.add(h, laplacian), arithmetic.mul(w, value));
    };
  }
  const onBox: Question = { name: "h or w", box, objective: "size", prepare };
  if (domain.kind === "box") return encloseSupremum(onBox, network, options);
  const onBall: Question = { ...onBox, holds, otherUpper: (sides) => (meets(endsOf(sides)) ? Infinity : -Infinity) };
  const outcome = encloseSupremum(onBall, network, options);
  // Until a witness is found, the point is a corner of the box, which the ball does not hold.
  if (holds(outcome.witness.point)) return outcome;
  const inside = domain.kind === "ball" ? domain.center : domain.boxes[0].map(([low]) => low);
  return { ...outcome, witness: { ...outcome.witness, point: inside.map(exactValue) } };
}
