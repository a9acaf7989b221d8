// A network's values on a grid: in float64, then in split doubles, then in fixed point, as their cancellation demands.
// One hidden layer of tanh has a quicker way, which takes the place of the first two.
import { toDouble } from "../../../../arithmetic/exact/double.js";
import { Rational } from "../../../../arithmetic/exact/rational.js";
import { LARGEST_EXP_ARGUMENT } from "../../../../arithmetic/strips/kernels.js";
import { NO_BOUND, strip } from "../../../../arithmetic/strips/strip.js";
import { InputError } from "../../../../core/input-error.js";
import type { Circuit } from "../../../../network/circuit.js";
import { type FixedBall, FixedBalls, TooWide } from "../../../../network/evaluation/fixed-balls.js";
import { compileCircuit } from "../../../../network/forward.js";
import type { ElementaryFunction } from "../../../../network/neuron-arithmetic.js";
import type { AxisNodes, EnclosedValues, ModelledFunction } from "../../models/modelled-function.js";
import { locate, pointCount } from "../enclosures.js";
import { knownSize, type PointEnclosure, refineValues } from "../refine-values.js";
import { type BlockEvaluator, type BlockValues, float64Evaluator, splitEvaluator } from "./block-evaluators.js";
import type { CircuitLayer } from "./dense-layers.js";
import { asShallowTanh, shallowTanhValues } from "./shallow-tanh.js";

/** A block has at most this many points, and fewer if all its neurons together would hold more than `MOST_LIVE_NUMBERS`. */
const MOST_LANES = 128;
const FEWEST_LANES = 8;
const MOST_LIVE_NUMBERS = 2 ** 20;

/**
 * Fixed point takes tens of microseconds for each neuron at each point, so a network gets only so many of those in all:
 * a few for a radius that is merely too large, and many for one that leaves under six digits.
 */
const FEW_SLOW_NEURONS = 2e4;
const MANY_SLOW_NEURONS = 2e6;
const SIX_DIGITS = 1e-6;

/** An exponential past float64's range can take a minute at one point, and its cell has no bound in any case. */
class ModestBalls extends FixedBalls {
  override elementary(name: ElementaryFunction) {
    const enclose = super.elementary(name);
    return (ball: FixedBall) => {
      if (name === "exp" && ball.middle > this.from(LARGEST_EXP_ARGUMENT).middle) throw new TooWide();
      return enclose(ball);
    };
  }
}

function fixedPointValues(circuit: Circuit): (nodes: readonly AxisNodes[], digits: number) => PointEnclosure {
  const balls = new ModestBalls();
  const evaluate = compileCircuit(circuit, balls);

  function ballOf({ high, low, error }: AxisNodes, node: number): FixedBall {
    const parts = [balls.from(high[node]), balls.from(low[node])];
    const reach = balls.from(error);
    const radius = parts[0].radius + parts[1].radius + reach.middle + reach.radius;
    return { middle: parts[0].middle + parts[1].middle, radius };
  }

  return (nodes, digits) => {
    const bits = 4 * digits;
    const indices = new Int32Array(nodes.length);
    const fractionOf = (units: bigint) => Rational.of(units, 1n << BigInt(bits));
    return (point) => {
      locate(point, nodes, indices);
      balls.setPrecision(bits, 0);
      try {
        const { middle, radius } = evaluate(nodes.map((along, axis) => ballOf(along, indices[axis])));
        return strip(toDouble(fractionOf(middle - radius), "down"), toDouble(fractionOf(middle + radius), "up"));
      } catch (fault) {
        if (fault instanceof TooWide || fault instanceof InputError) return NO_BOUND;
        throw fault;
      }
    };
  };
}

export function networkValues(circuit: Circuit, layers: readonly CircuitLayer[]): ModelledFunction["valuesAt"] {
  const neurons = circuit.neurons.length;
  const lanes = Math.max(FEWEST_LANES, Math.min(MOST_LANES, Math.floor(MOST_LIVE_NUMBERS / neurons)));
  const shallow = asShallowTanh(circuit);
  const inFloat64 = float64Evaluator(circuit, layers, lanes);
  let inSplitDoubles: BlockEvaluator | undefined;
  let inFixedPoint: ReturnType<typeof fixedPointValues> | undefined;
  const points = Array.from({ length: circuit.dimension }, () => ({
    high: new Float64Array(lanes),
    low: new Float64Array(lanes),
    error: 0,
  }));
  const indices = new Int32Array(circuit.dimension);
  // One block is much like the last, so these tell which arithmetic is not worth trying.
  let lastFloat64Radius = 0;
  let splitDoublesHaveFailed = false;
  let slowNeurons = 0;

  /** The last point fills the lanes that are left. */
  function loadPoints(nodes: readonly AxisNodes[], first: number, count: number): void {
    for (let lane = 0; lane < lanes; lane++) {
      locate(Math.min(first + lane, count - 1), nodes, indices);
      for (let axis = 0; axis < nodes.length; axis++) {
        points[axis].high[lane] = nodes[axis].high[indices[axis]];
        points[axis].low[lane] = nodes[axis].low[indices[axis]];
        points[axis].error = nodes[axis].error;
      }
    }
  }

  function evaluateBlock(allowedError: number): BlockValues {
    let rounded: BlockValues | undefined;
    if (splitDoublesHaveFailed || lastFloat64Radius <= 2 * allowedError) {
      rounded = inFloat64(points);
      lastFloat64Radius = rounded.radius;
      if (splitDoublesHaveFailed || rounded.radius <= allowedError) return rounded;
    }
    inSplitDoubles ??= splitEvaluator(circuit, lanes);
    const split = inSplitDoubles(points);
    splitDoublesHaveFailed = split.radius === Infinity;
    if (splitDoublesHaveFailed) return rounded ?? inFloat64(points);
    return rounded && rounded.radius < split.radius ? rounded : split;
  }

  function refine(values: EnclosedValues, nodes: readonly AxisNodes[], allowedError: number, deadline: number): void {
    const widest = values.radii.reduce((most, radius) => Math.max(most, radius), 0);
    if (widest <= allowedError) return;
    const budget = widest > SIX_DIGITS * knownSize(values) ? MANY_SLOW_NEURONS : FEW_SLOW_NEURONS;
    if (slowNeurons + neurons * values.radii.length > budget) return;
    refineValues(values, allowedError, deadline, (digits) => {
      inFixedPoint ??= fixedPointValues(circuit);
      const enclose = inFixedPoint(nodes, digits);
      return (point) => {
        slowNeurons += neurons;
        return enclose(point);
      };
    });
  }

  function inBlocks(nodes: readonly AxisNodes[], allowedError: number): EnclosedValues {
    const count = pointCount(nodes);
    const enclosed = { midpoints: new Float64Array(count), radii: new Float64Array(count) };
    for (let first = 0; first < count; first += lanes) {
      loadPoints(nodes, first, count);
      const { values, radius } = evaluateBlock(allowedError);
      enclosed.radii.fill(radius, first, first + lanes);
      if (radius < Infinity) enclosed.midpoints.set(values.subarray(0, count - first), first);
    }
    return enclosed;
  }

  return (nodes, allowedError, deadline = Infinity) => {
    const enclosed = (shallow && shallowTanhValues(shallow, nodes)) ?? inBlocks(nodes, allowedError);
    refine(enclosed, nodes, allowedError, deadline);
    return enclosed;
  };
}
