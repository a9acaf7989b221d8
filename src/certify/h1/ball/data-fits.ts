// Polynomials near a problem's w, h and g on a ball, each with a proved error.
import type { Expression } from "../../../formula/expression.js";
import type { PlainCondition } from "../../../problems/boundary.js";
import type { EllipticProblem } from "../../../problems/problem.js";
import { formulaFunction } from "../functions/formula-function.js";
import { distanceBetween } from "../models/distance.js";
import type { Norm } from "../models/interpolation-error.js";
import { Modeller, modelOf } from "../models/model.js";
import type { ModelledFunction } from "../models/modelled-function.js";
import type { Box } from "../polynomials/cells.js";
import { raised } from "../polynomials/rounding.js";
import { type ByNorm, type Effort, NotEnclosable } from "../reference.js";
import { liftOnCone } from "../residual-bound.js";
import { boxOfAngles, formulaInAngles, type Part, polynomialInAngles, withoutNormal } from "./angles.js";
import type { BallFrame } from "./ball-frame.js";
import type { BallPolynomial } from "./ball-polynomial.js";
import { BoxFitter, MOST_CELLS, typicalNorm, workingTolerance } from "./box-fit.js";
import { loadFit } from "./load-fit.js";
import { sampledFit } from "./sampled-fit.js";

/** As a share of a formula's size. */
const NEAR_LIMIT = 1e-9;
const ANY_FINITE_ERROR = 1e100;
const PROBED_CELLS = 256;
const MOST_CELLS_FOR_POLYNOMIAL = 128;
const FIRST_FIT_MILLISECONDS = 1000;

export interface DataFit {
  readonly polynomial: BallPolynomial;
  /**
   * For w and h, an L2 norm over the ball. For Neumann data, one over the sphere. For Dirichlet data, the H^1 norm of a
   * function that equals their error on the sphere.
   */
  readonly error: number;
  /** For h: the norm, as a functional on the test functions, of a part that `error` leaves out. */
  readonly oscillation?: number;
  /** Whether even its piecewise model missed the tolerance, so that no other method will do much better. */
  readonly isRough?: boolean;
}

const totalError = ({ error, oscillation = 0 }: Pick<DataFit, "error" | "oscillation">) => error + oscillation;

/** It gives a fit, or a clause that says why it has none. */
type Method = (effort: Effort) => DataFit | string;

/** A quick look, which spares a long hunt for a pole or for where the formula is undefined. */
function whyUnbounded(f: ModelledFunction, box: Box, norm: Norm): string | undefined {
  const { error, errors } = modelOf(f, box, { norm, tolerance: ANY_FINITE_ERROR, mostCells: PROBED_CELLS });
  return error < Infinity ? undefined : `no bound was found on its ${errors.l2 < Infinity ? "slopes" : "values"}`;
}

/** The method that `open` gives, if the formula has a model on this box at all. The work starts at its first use. */
function ifBounded(
  formula: Expression,
  box: Box,
  norm: Norm,
  place: string,
  open: (f: ModelledFunction) => Method,
): Method {
  let method: Method | undefined;
  return (effort) => {
    if (method) return method(effort);
    const f = formulaFunction(formula, box.length);
    const reason = whyUnbounded(f, box, norm);
    method = reason ? () => `${reason} ${place}` : open(f);
    return method(effort);
  };
}

const ON_BOX = "on the box round the ball";

/** `factor` takes the error on the box to the one that a DataFit states. */
function onBox(formula: Expression, frame: BallFrame, norm: Norm, factor: number): Method {
  return ifBounded(formula, frame.box, norm, ON_BOX, (f) => {
    const fitter = new BoxFitter(f, frame, norm);
    return ({ tolerance, deadline }) => {
      const { polynomial, errors, model } = fitter.refine({ tolerance: tolerance / factor, deadline });
      return { polynomial, error: raised(factor * errors[norm]), isRough: model.error > tolerance / factor };
    };
  });
}

function asLoad(formula: Expression, frame: BallFrame): Method {
  return ifBounded(formula, frame.box, "l2", ON_BOX, (f) => {
    const modeller = new Modeller(f, frame.box, { norm: "l2", isLoad: true });
    return ({ tolerance, deadline }) => {
      const model = modeller.refine({ tolerance: tolerance / 4, deadline, mostCells: MOST_CELLS[frame.dimension] });
      return { ...loadFit(model, frame, tolerance / 4), isRough: totalError(model) > tolerance };
    };
  });
}

/** Needs the formula only on the ball, or its sphere. `errorFrom` converts the norms over the angles, and is linear. */
function inAngles(
  formula: Expression,
  frame: BallFrame,
  part: Part,
  norm: Norm,
  errorFrom: (norms: ByNorm<number>) => number,
): Method {
  const box = boxOfAngles(frame.dimension, part);
  return ifBounded(formulaInAngles(formula, frame.ball, part), box, norm, `on the ${part}`, (f) => {
    const modeller = new Modeller(f, box, { norm });
    let degree = 0;
    return ({ tolerance, deadline }) => {
      const effort = { tolerance: tolerance / (4 * errorFrom({ l2: 1, h1: 1 })), deadline };
      const model = modeller.refine({ ...effort, mostCells: MOST_CELLS[box.length] });
      // A slope is up to the degree times a value, and the samples show only values.
      const sampledTolerance = tolerance / (norm === "h1" ? 100 : 8);
      const polynomial = sampledFit(formula, frame, part, sampledTolerance, degree);
      if (!polynomial) return `its values on the ${part} are not finite in float64`;
      degree = polynomial.degree;
      const ofPolynomial = modelOf(polynomialInAngles(polynomial, part), box, {
        norm,
        tolerance: Math.max(effort.tolerance, model.error / 4),
        mostCells: MOST_CELLS_FOR_POLYNOMIAL,
      });
      const { l2, h1 } = distanceBetween(model, ofPolynomial);
      return {
        polynomial,
        error: raised(errorFrom({ l2: l2[1], h1: h1[1] })),
        isRough: model.error > 4 * effort.tolerance,
      };
    };
  });
}

/** Tries its methods in turn until one meets the tolerance, and keeps the best fit. */
export class DataFitter {
  /** Roughly the formula's L2 norm over the ball. */
  readonly size: number;
  private best?: DataFit;
  private bestMethod?: Method;
  private readonly exhausted = new Set<Method>();
  private readonly reasons: string[] = [];

  constructor(
    private readonly name: string,
    formula: Expression,
    frame: BallFrame,
    private readonly methods: readonly Method[],
  ) {
    this.size = typicalNorm(formulaFunction(formula, frame.dimension), frame);
  }

  refine(effort: Effort): DataFit {
    const tolerance = workingTolerance(effort.tolerance, this.size);
    for (const method of this.methods) {
      // Near float64's limit another method would gain little, and cost much.
      const enough = Math.max(tolerance, this.exhausted.size > 0 ? NEAR_LIMIT * this.size : 0);
      if (this.best && (totalError(this.best) <= enough || performance.now() >= effort.deadline)) break;
      if (this.exhausted.has(method)) continue;
      if (this.best?.isRough && method !== this.bestMethod) break;
      // Without some fit there is no reference, so the first may pass the deadline.
      const deadline = this.best
        ? effort.deadline
        : Math.max(effort.deadline, performance.now() + FIRST_FIT_MILLISECONDS);
      const fit = method({ tolerance, deadline });
      if (typeof fit === "string") this.reasons.push(fit);
      else if (totalError(fit) < (this.best ? totalError(this.best) : Infinity)) {
        this.best = fit;
        this.bestMethod = method;
      }
      const hasMissed = typeof fit === "string" || totalError(fit) > 4 * tolerance;
      if (hasMissed && performance.now() < deadline) this.exhausted.add(method);
    }
    if (this.best) return this.best;
    throw new NotEnclosable(`${this.name} has no polynomial model: ${this.reasons.at(-1) ?? "it is too large"}`);
  }
}

export function interiorFitter(name: "w" | "h", problem: EllipticProblem, frame: BallFrame): DataFitter {
  const formula = problem[name];
  const isDirichletLoad = name === "h" && problem.boundary.kind === "dirichlet";
  const factor = raised(Math.sqrt(frame.magnification(frame.dimension)));
  return new DataFitter(name, formula, frame, [
    isDirichletLoad ? asLoad(formula, frame) : onBox(formula, frame, "l2", 1),
    inAngles(formula, frame, "ball", "l2", ({ l2 }) => factor * l2),
  ]);
}

/** `trace` bounds a function's L2 norm on the sphere by its H^1 norm in the ball. */
export function boundaryFitter(
  name: string,
  { kind, value }: PlainCondition,
  frame: BallFrame,
  trace: number,
): DataFitter {
  const { dimension, radius } = frame.ball;
  const formula = withoutNormal(value, frame.ball);
  const factor = raised(Math.sqrt(frame.magnification(dimension - 1)));
  const methods = [onBox(formula, frame, "h1", kind === "neumann" ? trace : 1)];
  if (kind === "neumann" && dimension > 1) {
    methods.unshift(inAngles(formula, frame, "sphere", "l2", ({ l2 }) => factor * l2));
  }
  // In space the angles' slopes do not bound the tangential gradient at the poles.
  if (kind === "dirichlet" && dimension === 2) {
    const cone = { dimension, height: radius, reach: 0 };
    const lift = ({ l2, h1 }: ByNorm<number>) => liftOnCone(cone, factor * l2, (factor * h1) / radius);
    methods.unshift(inAngles(formula, frame, "sphere", "h1", lift));
  }
  return new DataFitter(name, formula, frame, methods);
}
