// A ball, the box round it, and norms and integrals over the ball and its sphere.
import { exactValue, toDouble } from "../../../arithmetic/exact/double.js";
import { Rational } from "../../../arithmetic/exact/rational.js";
import { largestSize } from "../../../core/arrays.js";
import type { Ball } from "../../../problems/domain.js";
import type { Enclosure } from "../models/modelled-function.js";
import { denseMatrix, singleBlock } from "../polynomials/block-matrix.js";
import type { Box } from "../polynomials/cells.js";
import { lowered, raised, UNIT_ROUNDOFF, widenedNorm } from "../polynomials/rounding.js";
import { type EnclosedTensor, productOf } from "../polynomials/tensor.js";
import { NotEnclosable } from "../reference.js";
import { ballRule, COORDINATE_ERROR, NESTED_WEIGHT_ERROR, type NestedGrid, sphereRule } from "./nested-rules.js";

/** Within these, no weight overflows or underflows. */
const LEAST_RADIUS = 1e-30;
const LARGEST_RADIUS = 1e30;
/** In radii. Farther out, doubles hardly tell the ball's points apart. */
const FARTHEST_CENTRE = 1e10;

/** A rule for the ball or its sphere. Its grid is that of the unit ball. */
export class BallQuadrature {
  constructor(
    readonly grid: NestedGrid,
    private readonly weights: Float64Array,
  ) {}

  /** The L2 norm of a polynomial whose square the rule integrates, from its values. */
  norm({ midpoints, radii }: EnclosedTensor): Enclosure {
    const rootOfSquares = (values: Float64Array) =>
      Math.sqrt(this.weights.reduce((sum, weight, at) => sum + weight * values[at] * values[at], 0));
    const size = rootOfSquares(midpoints);
    // Doubling the radii, none of which is below NEGLIGIBLE, covers what underflows in the squares.
    return widenedNorm([lowered(size), raised(size)], 2 * raised(rootOfSquares(radii)));
  }

  integral(values: EnclosedTensor): Enclosure {
    const radii = this.weights.map((weight) => raised((NESTED_WEIGHT_ERROR + 4 * UNIT_ROUNDOFF) * weight));
    return values.along(0, singleBlock(denseMatrix(1, radii.length, this.weights, radii))).enclosureAt(0);
  }
}

export class BallFrame {
  readonly dimension: number;
  /** The least box of doubles that holds the ball. */
  readonly box: Box;
  /** Whether that box touches the ball. */
  readonly isBoxExact: boolean;
  /** How far a grid's computed coordinate may be from the true point's coordinate in the box, scaled to [-1, 1]. */
  readonly pointError: number;
  private readonly rules = new Map<string, BallQuadrature>();

  constructor(readonly ball: Ball) {
    const { center, radius, dimension } = ball;
    if (radius < LEAST_RADIUS || radius > LARGEST_RADIUS || largestSize(center) > FARTHEST_CENTRE * radius) {
      throw new NotEnclosable(
        `a ball must have a radius from ${LEAST_RADIUS} to ${LARGEST_RADIUS}, and lie within ${FARTHEST_CENTRE} radii of 0`,
      );
    }
    const exactRadius = exactValue(radius);
    const sides = center.map((x) => [exactValue(x).sub(exactRadius), exactValue(x).add(exactRadius)]);
    this.dimension = dimension;
    this.box = sides.map(([low, high]) => [toDouble(low, "down"), toDouble(high, "up")]);
    const overhang = this.box
      .map(([low, high]) => exactValue(high).sub(exactValue(low)).div(exactRadius).sub(Rational.of(2)))
      .reduce((most, share) => most.max(share));
    this.isBoxExact = overhang.num === 0n;
    // The map between the two scalings is affine, and moves neither end by more than the overhang.
    this.pointError = raised(COORDINATE_ERROR + toDouble(overhang, "up"));
  }

  /** Exact for polynomials up to this total degree. */
  inside(degree: number): BallQuadrature {
    return this.quadrature(ballRule, this.dimension, degree);
  }

  /** Exact for polynomials up to this total degree. */
  onSphere(degree: number): BallQuadrature {
    return this.quadrature(sphereRule, this.dimension - 1, degree);
  }

  /** The measure of a region of this dimension grows by this factor from the unit ball. It is off by two roundings. */
  magnification(dimension: number): number {
    return productOf(new Array(dimension).fill(this.ball.radius));
  }

  private quadrature(ruleOf: typeof ballRule, regionDimension: number, degree: number): BallQuadrature {
    const key = `${regionDimension} ${degree}`;
    const known = this.rules.get(key);
    if (known) return known;
    const { grid, weights } = ruleOf(this.dimension, degree);
    const factor = this.magnification(regionDimension);
    const rule = new BallQuadrature(
      grid,
      weights.map((weight) => weight * factor),
    );
    this.rules.set(key, rule);
    return rule;
  }
}
