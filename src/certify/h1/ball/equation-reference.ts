// The reference for the solution of an equation on a ball: Galerkin solutions of rising degree, judged by Lemma 2.
import { conditionsOf, type PlainCondition } from "../../../problems/boundary.js";
import { surface, volume } from "../../../problems/domain.js";
import { type EllipticProblem, isPureNeumann } from "../../../problems/problem.js";
import type { Enclosure } from "../models/modelled-function.js";
import { balanceDefect, type ModelledSupply, offsetOf } from "../parts/balance.js";
import { lowered, raised } from "../polynomials/rounding.js";
import type { Effort } from "../reference.js";
import { type Coercivity, residualBound, traceBound } from "../residual-bound.js";
import { ballCoercivity } from "./ball-constants.js";
import type { BallFrame, BallQuadrature } from "./ball-frame.js";
import type { BallPolynomial } from "./ball-polynomial.js";
import { asResiduals, type Mismatches, mismatchesOf } from "./ball-residuals.js";
import { workingTolerance } from "./box-fit.js";
import { boundaryFitter, type DataFit, type DataFitter, interiorFitter } from "./data-fits.js";
import { galerkinSolution, trialDegrees } from "./galerkin.js";
import { PolynomialReference } from "./polynomial-reference.js";
import { refuseJumpsOnSphere } from "./sphere-jumps.js";

const FIRST_DEGREE = 4;

/** The share of the tolerance that each datum may use. */
const DATA_SHARE = 0.2;

/** Below this share of v's size, a bound that rises with the degree is put down to rounding. */
const ROUNDING_LEVEL = 1e-9;

type Data<Value> = Readonly<Record<"w" | "h" | "g", Value> & { robin?: Value }>;

function supplyOf({ polynomial, error }: DataFit, rule: BallQuadrature, measure: number): ModelledSupply {
  const values = polynomial.valuesOn(rule.grid);
  return { integral: rule.integral(values), norm: rule.norm(values)[1], error, measure: raised(measure) };
}

export class EquationReference extends PolynomialReference {
  balanceDefect?: Enclosure;
  private readonly boundary: PlainCondition["kind"];
  private readonly isMeanFree: boolean;
  private readonly coercivity: Coercivity;
  private readonly trace: number;
  private readonly fitters: Data<DataFitter>;
  /** The fits with which no degree met the tolerance. Only better ones make another try worthwhile. */
  private exhaustedFits?: Data<DataFit>;
  /** The part of the bound that better fits of the data would not remove. */
  private boundFromDegree = 0;

  constructor(problem: EllipticProblem, frame: BallFrame) {
    super(frame);
    const [condition] = conditionsOf(problem.boundary);
    const { dimension, radius } = frame.ball;
    if (condition.kind === "dirichlet") refuseJumpsOnSphere(condition.value, frame.ball);
    this.boundary = condition.kind === "dirichlet" ? "dirichlet" : "neumann";
    this.isMeanFree = isPureNeumann(problem);
    this.trace = traceBound(dimension / radius, 1);
    this.coercivity = ballCoercivity(problem, frame.ball, this.trace);
    this.fitters = {
      w: interiorFitter("w", problem, frame),
      h: interiorFitter("h", problem, frame),
      g: boundaryFitter("the boundary formula", { kind: this.boundary, value: condition.value }, frame, this.trace),
      ...(condition.kind === "robin" && {
        robin: boundaryFitter("robin", { kind: "neumann", value: condition.coefficient }, frame, this.trace),
      }),
    };
  }

  refine({ tolerance: asked, deadline }: Effort): void {
    const hasBound = () => this.bound.h1 < Infinity;
    const tolerance = workingTolerance(asked, this.roughSize());
    // The tolerance for w depends on the size of v, so there must be one first.
    if (!hasBound()) this.tryDegree(FIRST_DEGREE, this.fitData({ tolerance: Infinity, deadline }));
    let fits = this.exhaustedFits;
    const degrees = trialDegrees(this.frame.dimension).filter((trial) => trial >= this.v.degree);
    const triesAgain = degrees.length === 1 || this.boundFromDegree <= Math.max(tolerance, this.bound.h1 / 2);
    for (const degree of triesAgain ? degrees : degrees.slice(1)) {
      if (hasBound() && (this.bound.h1 <= Math.max(asked, tolerance) || performance.now() >= deadline)) return;
      fits = this.fitData({ tolerance, deadline });
      if (this.isExhausted(fits)) return;
      if (!this.tryDegree(degree, fits, tolerance)) break;
    }
    if (this.bound.h1 > tolerance) this.exhaustedFits = fits;
  }

  /** Keeps the Galerkin solution if it is the best so far, and says whether a higher degree may be better. */
  private tryDegree(degree: number, { w, h, g, robin }: Data<DataFit>, tolerance = 0): boolean {
    const { boundary, isMeanFree } = this;
    if (isMeanFree) this.checkBalance(h, g);
    const data = { w: w.polynomial, h: h.polynomial, g: g.polynomial, robin: robin?.polynomial, boundary, isMeanFree };
    const v = galerkinSolution(data, degree, tolerance);
    const fromDegree = this.boundFrom(mismatchesOf(v, data)) + (isMeanFree ? this.offsetOf(v) : 0);
    const dataErrors = {
      interior: h.error + w.error * v.supremum(),
      boundary: g.error + (robin ? robin.error * v.supremum() : 0),
    };
    const fromData = this.boundFrom(dataErrors, h.oscillation);
    // Lemma 2's bound is linear in the residuals.
    const bound = raised(fromDegree + fromData);
    const isSpoiltByRounding =
      degree > this.v.degree && bound >= this.bound.h1 && this.bound.h1 < ROUNDING_LEVEL * this.v.supremum();
    if (bound < this.bound.h1) {
      this.v = v;
      this.boundFromDegree = fromDegree;
      this.bound = { l2: bound, h1: bound };
    }
    return fromDegree > fromData / 4 && !isSpoiltByRounding;
  }

  private checkBalance(h: DataFit, g: DataFit): void {
    const { frame } = this;
    this.balanceDefect = balanceDefect([
      supplyOf(h, frame.inside(2 * h.polynomial.degree), volume(frame.ball)),
      supplyOf(g, frame.onSphere(2 * g.polynomial.degree), surface(frame.ball)),
    ]);
  }

  private offsetOf(v: BallPolynomial): number {
    const rule = this.frame.inside(v.degree);
    return offsetOf(rule.integral(v.valuesOn(rule.grid)), lowered(volume(this.frame.ball)));
  }

  private isExhausted({ w, h, g, robin }: Data<DataFit>): boolean {
    const before = this.exhaustedFits;
    return before?.w === w && before.h === h && before.g === g && before.robin === robin;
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
    const { w, h, g, robin } = this.fitters;
    const interior = (DATA_SHARE * tolerance) / this.boundFrom({ interior: 1, boundary: 0 });
    const boundary = (DATA_SHARE * tolerance) / this.boundFrom({ interior: 0, boundary: 1 });
    return {
      w: w.refine({ tolerance: interior / this.v.supremum(), deadline }),
      h: h.refine({ tolerance: interior, deadline }),
      g: g.refine({ tolerance: boundary, deadline }),
      robin: robin?.refine({ tolerance: boundary / this.v.supremum(), deadline }),
    };
  }
}
