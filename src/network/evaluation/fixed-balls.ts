// Rigorous evaluation at any precision, on big integers with an error radius.
import { bitLength, gcd, magnitude, powerOfTen } from "../../arithmetic/exact/integers.js";
import {
  atanFixed,
  erfFixed,
  expFixed,
  lnFixed,
  sinCosFixed,
  sqrtFixed,
  tanhFixed,
} from "../../arithmetic/intervals/fixed-point.js";
import { InputError } from "../../core/input-error.js";
import { slopeJumps } from "../activations.js";
import { compileBackward } from "../backward.js";
import { type Circuit, weightedNeurons } from "../circuit.js";
import { compileCircuit } from "../forward.js";
import type { ElementaryFunction, SlopedArithmetic } from "../neuron-arithmetic.js";
import { fractionOf, type Weight } from "../weight.js";

/** The numbers within radius / 2^bits of middle / 2^bits. */
export interface FixedBall {
  readonly middle: bigint;
  readonly radius: bigint;
}

const MOST_BITS = 100_000;
/** A kink is sought to no more decimal places than this, which MOST_BITS can still tell apart. */
const MOST_KINK_PLACES = 15_000;
/** The exponential of this is past 1e100000. */
const LARGEST_EXPONENT = 230_259n;
const ZERO: FixedBall = { middle: 0n, radius: 0n };

/** A ball is too wide for a function, as when it reaches the function's singularity. More bits may cure that. */
export class TooWide extends Error {}

const tooLarge = () => new InputError("the network's neurons grow past 1e100000, the limit for evaluating it.");

function outsideDomain(name: ElementaryFunction): InputError {
  const fault = name === "reciprocal" ? "divides by zero" : `takes ${name} of a number that is not positive`;
  return new InputError(`the network has no value or no gradient at one of the points: it ${fault}.`);
}

/** A ball over a positive integer. An exact quotient stays exact. */
function divided(middle: bigint, radius: bigint, divisor: bigint): FixedBall {
  const quotient = middle / divisor;
  const isExact = radius === 0n && quotient * divisor === middle;
  return { middle: quotient, radius: isExact ? 0n : radius / divisor + 2n };
}

function overCommonDenominator(weights: readonly Weight[]): { factors: bigint[]; denominator: bigint } {
  const fractions = weights.map(fractionOf);
  const denominator = fractions.reduce(
    (common, { den }) => (common % den === 0n ? common : (common / gcd(common, den)) * den),
    1n,
  );
  return { factors: fractions.map(({ num, den }) => num * (denominator / den)), denominator };
}

/** Rigorous arithmetic at any precision. Weights enter exactly, so one compiled network serves every precision. */
export class FixedBalls implements SlopedArithmetic<FixedBall> {
  private bits = 0n;
  /** An argument that is no larger counts as lying on the kink. */
  private kinkWidth = 0n;
  private one = ZERO;
  private readonly largest = 1n << BigInt(8 * MOST_BITS);

  setPrecision(bits: number, kinkPlaces: number): void {
    this.bits = BigInt(bits);
    this.one = { middle: 1n << this.bits, radius: 0n };
    this.kinkWidth = this.one.middle / powerOfTen(kinkPlaces);
  }

  from(weight: Weight): FixedBall {
    const { num, den } = fractionOf(weight);
    return divided(num << this.bits, 0n, den);
  }

  linearCombination(weights: readonly Weight[], bias: Weight) {
    const { factors, denominator } = overCommonDenominator(weights);
    const sizes = factors.map(magnitude);
    const offset = fractionOf(bias);
    return (inputs: readonly FixedBall[]): FixedBall => {
      let middle = 0n;
      let radius = 0n;
      for (let term = 0; term < inputs.length; term++) {
        if (inputs[term] === ZERO) continue;
        middle += factors[term] * inputs[term].middle;
        radius += sizes[term] * inputs[term].radius;
      }
      const sum = divided(middle, radius, denominator);
      if (offset.num === 0n) return sum;
      const shift = divided(offset.num << this.bits, 0n, offset.den);
      return { middle: sum.middle + shift.middle, radius: sum.radius + shift.radius };
    };
  }

  mul(a: FixedBall, b: FixedBall): FixedBall {
    const product = a.middle * b.middle;
    const spread = magnitude(a.middle) * b.radius + a.radius * (magnitude(b.middle) + b.radius);
    if (magnitude(product) > this.largest || spread > this.largest) throw tooLarge();
    const middle = product >> this.bits;
    const isExact = spread === 0n && middle << this.bits === product;
    return { middle, radius: isExact ? 0n : (spread >> this.bits) + 2n };
  }

  /** A ball wider than the range of tanh is cut to it. In a deep network, radii would otherwise multiply to any size. */
  tanh({ middle, radius }: FixedBall): FixedBall {
    if (radius >= this.one.middle) return { middle: 0n, radius: this.one.middle };
    return middle === 0n ? { middle, radius } : { middle: tanhFixed(middle, Number(this.bits)), radius: radius + 1n };
  }

  tanhSlope(tanh: FixedBall): FixedBall {
    const { middle, radius } = this.mul(tanh, tanh);
    return { middle: this.one.middle - middle, radius };
  }

  relu({ middle, radius }: FixedBall): FixedBall {
    return middle + radius <= 0n ? ZERO : { middle: middle > 0n ? middle : 0n, radius };
  }

  /** No binary precision tells 10 * 0.1 - 1 from 0, so what is nearer to the kink than `kinkPlaces` is on it. */
  step({ middle, radius }: FixedBall): FixedBall {
    if (middle > radius) return this.one;
    return middle + radius <= this.kinkWidth ? ZERO : { middle: 0n, radius: this.one.middle };
  }

  elementary(name: ElementaryFunction) {
    return (ball: FixedBall) => this.enclose(name, ball);
  }

  /** The radius grows by the largest slope on the ball, by a unit for the kernel, and by one for any rounded quotient. */
  private enclose(name: ElementaryFunction, { middle, radius }: FixedBall): FixedBall {
    const bits = Number(this.bits);
    const one = this.one.middle;
    if (name === "sin" || name === "cos") return { middle: sinCosFixed(middle, bits)[name], radius: radius + 1n };
    if (name === "atan") return { middle: atanFixed(middle, bits), radius: radius + 1n };
    if (name === "erf") return { middle: erfFixed(middle, bits), radius: (8n * radius) / 7n + 2n };
    if (name === "exp") {
      if (radius > one) throw new TooWide();
      if (middle > LARGEST_EXPONENT * one) throw tooLarge();
      const value = expFixed(middle, bits);
      // e^r - 1 <= 2 r for r <= 1.
      return { middle: value, radius: (2n * radius * (value + 1n)) / one + 2n };
    }
    const distance = name === "reciprocal" ? magnitude(middle) : middle;
    if (distance + radius <= 0n) throw outsideDomain(name);
    const least = distance - radius;
    if (least <= 0n) throw new TooWide();
    if (name === "ln") return { middle: lnFixed(middle, bits), radius: (radius * one) / least + 2n };
    if (name === "sqrt")
      return { middle: sqrtFixed(middle, bits), radius: (radius * one) / sqrtFixed(least, bits) + 2n };
    name satisfies "reciprocal";
    return { middle: (one * one) / middle, radius: (radius * one * one) / (least * least) + 2n };
  }
}

/** The decimal places of a weight's exact value, or a few more. Its denominator is a power of two or of ten. */
function placesOf(weight: Weight): number {
  const { den } = fractionOf(weight);
  return typeof weight === "number" ? bitLength(den) - 1 : String(den).length - 1;
}

/**
 * The most decimal places of the argument of any relu at a point. Without a tanh before it, an argument that is
 * smaller than its last place is exactly zero. Every function is taken to keep the places, as tanh does a small
 * number's size.
 */
function placesAtKinks(circuit: Circuit): (point: readonly Weight[]) => number {
  if (!weightedNeurons(circuit).some(({ activation }) => slopeJumps(activation).length > 0)) return () => 0;
  let most = 0;
  const forward = compileCircuit<number>(circuit, {
    linearCombination(weights, bias) {
      const weightPlaces = weights.map(placesOf);
      const biasPlaces = placesOf(bias);
      return (inputs) =>
        inputs.reduce((places, input, term) => Math.max(places, input + weightPlaces[term]), biasPlaces);
    },
    mul: (a, b) => a + b,
    tanh: (places) => places,
    elementary: () => (places) => places,
    relu(places) {
      most = Math.max(most, places);
      return places;
    },
  });
  return (point) => {
    most = 0;
    forward(point.map(placesOf));
    return Math.min(most, MOST_KINK_PLACES);
  };
}

/** Gets the value and the partial derivatives; returns undefined to ask for more bits. */
type Acceptance<Result> = (balls: readonly FixedBall[], bits: number) => Result | undefined;

/** Encloses the value and the gradient at a point, at rising precision until `accept` returns a result. */
export function refiningEvaluator(circuit: Circuit, firstBits: number, places: number) {
  const balls = new FixedBalls();
  const evaluate = compileBackward(circuit, balls);
  const exactPlaces = placesAtKinks(circuit);
  const enclosuresAt = (point: readonly Weight[]) => {
    try {
      return evaluate(point.map((x) => balls.from(x)));
    } catch (fault) {
      if (fault instanceof TooWide) return undefined;
      throw fault;
    }
  };
  // Points of one network need much the same precision, so each starts from the least that has sufficed.
  let fewestBitsSoFar: number | undefined;
  return <Result>(point: readonly Weight[], accept: Acceptance<Result>): Result => {
    const kinkPlaces = exactPlaces(point) + places;
    for (let bits = fewestBitsSoFar ?? firstBits; bits <= MOST_BITS; bits = 64 * Math.ceil((1.5 * bits) / 64)) {
      balls.setPrecision(bits, kinkPlaces);
      const enclosures = enclosuresAt(point);
      const result = enclosures && accept(enclosures, bits);
      if (result === undefined) continue;
      fewestBitsSoFar = Math.min(bits, fewestBitsSoFar ?? bits);
      return result;
    }
    throw new InputError(`the network needs more than ${MOST_BITS} bits, the limit for evaluating it.`);
  };
}
