// The reference for the solution of an equation on a ball: Galerkin solutions of rising degree, judged by Lemma 2.
import type { PlainCondition } from "../../../problems/boundary.js";
import type { PlainProblem } from "../../../problems/problem.js";
import { lowered, raised } from "../polynomials/rounding.js";
import { coercivityOn } from "../reaction-range.js";
import type { Effort } from "../reference.js";
import { type Coercivity, residualBound, traceBound } from "../residual-bound.js";
import type { BallFrame } from "./ball-frame.js";
import { asResiduals, type Mismatches, mismatchesOf } from "./ball-residuals.js";
import { workingTolerance } from "./box-fit.js";
import { boundaryFitter, type DataFit, type DataFitter, interiorFitter } from "./data-fits.js";
import { galerkinSolution, trialDegrees } from "./galerkin.js";
import { PolynomialReference } from "./polynomial-reference.js";

/** By dimension, just below the first Dirichlet eigenvalue of the unit ball: pi^2 / 4, j_(0,1)^2 and pi^2. */
const FIRST_EIGENVALUES = [0, 2.4674, 5.7831, 9.8696];

const FIRST_DEGREE = 4;

/** The share of the tolerance that each of w, h and g may use. */
const DATA_SHARE = 0.2;

/** Below this share of v's size, a bound that rises with the degree is put down to rounding. */
const ROUNDING_LEVEL = 1e-9;

type Data<Value> = Readonly<Record<"w" | "h" | "g", Value>>;

export class EquationReference extends PolynomialReference {
  private readonly boundary: PlainCondition["kind"];
  private readonly coercivity: Coercivity;
  private readonly trace: number;
  private readonly fitters: Data<DataFitter>;
  /** The fits with which no degree met the tolerance. Only better ones make another try worthwhile. */
  private exhaustedFits?: Data<DataFit>;

  constructor(problem: PlainProblem, frame: BallFrame) {
    super(frame);
    const { w, boundary } = problem;
    const { dimension, radius } = frame.ball;
    const mu = boundary.kind === "dirichlet" ? lowered(FIRST_EIGENVALUES[dimension] / (radius * radius)) : 0;
    this.boundary = boundary.kind;
    this.coercivity = coercivityOn(frame.ball, w, mu);
    this.trace = traceBound(dimension / radius, 1);
    this.fitters = {
      w: interiorFitter("w", problem, frame),
      h: interiorFitter("h", problem, frame),
      g: boundaryFitter(boundary, frame, this.trace),
    };
  }

  refine({ tolerance: asked, deadline }: Effort): void {
    const hasBound = () => this.bound.h1 < Infinity;
    const tolerance = workingTolerance(asked, this.roughSize());
    // The tolerance for w depends on the size of v, so there must be one first.
    if (!hasBound()) this.tryDegree(FIRST_DEGREE, this.fitData({ tolerance: Infinity, deadline }));
    let fits = this.exhaustedFits;
    for (const degree of trialDegrees(this.frame.dimension).filter((trial) => trial >= this.v.degree)) {
      if (hasBound() && (this.bound.h1 <= Math.max(asked, tolerance) || performance.now() >= deadline)) return;
      fits = this.fitData({ tolerance, deadline });
      if (this.isExhausted(fits)) return;
      if (!this.tryDegree(degree, fits)) break;
    }
    if (this.bound.h1 > tolerance) this.exhaustedFits = fits;
  }

  /** Keeps the Galerkin solution if it is the best so far, and says whether a higher degree may be better. */
  private tryDegree(degree: number, { w, h, g }: Data<DataFit>): boolean {
    const data = { w: w.polynomial, h: h.polynomial, g: g.polynomial, boundary: this.boundary };
    const v = galerkinSolution(data, degree);
    const fromDegree = this.boundFrom(mismatchesOf(v, data));
    const fromData = this.boundFrom({ interior: h.error + w.error * v.supremum(), boundary: g.error }, h.oscillation);
    // Lemma 2's bound is linear in the residuals.
    const bound = raised(fromDegree + fromData);
    const isSpoiltByRounding =
      degree > this.v.degree && bound >= this.bound.h1 && this.bound.h1 < ROUNDING_LEVEL * this.v.supremum();
    if (bound < this.bound.h1) {
      this.v = v;
      this.bound = { l2: bound, h1: bound };
    }
    return fromDegree > fromData / 4 && !isSpoiltByRounding;
  }

  private isExhausted({ w, h, g }: Data<DataFit>): boolean {
    const before = this.exhaustedFits;
    return before?.w === w && before.h === h && before.g === g;
  }

  private boundFrom(mismatches: Mismatches, oscillation = 0): number {
    return residualBound(this.coercivity, { ...asResiduals(mismatches, this.boundary, this.trace), oscillation });
  }

  /** Of the order of the solution's norm. */
  private roughSize(): number {
    const { h, g } = this.fitters;
    const { mu, continuity } = this.coercivity;
    return h.size / (mu + continuity) + g.size;
  }

  private fitData({ tolerance, deadline }: Effort): Data<DataFit> {
    const { w, h, g } = this.fitters;
    const interior = (DATA_SHARE * tolerance) / this.boundFrom({ interior: 1, boundary: 0 });
    const boundary = (DATA_SHARE * tolerance) / this.boundFrom({ interior: 0, boundary: 1 });
    return {
      w: w.refine({ tolerance: interior / this.v.supremum(), deadline }),
      h: h.refine({ tolerance: interior, deadline }),
      g: g.refine({ tolerance: boundary, deadline }),
    };
  }
}
