// A confirmed start as the plain data of a plan.
import { type Quantity, quantity } from "../../arithmetic/reals/quantity.js";
import { settle } from "../../arithmetic/reals/settle.js";
import { raised } from "../../certify/h1/polynomials/rounding.js";
import { outwardText } from "../../certify/outward-text.js";
import type { Standing } from "../../core/standing.js";
import type { Confirmed } from "./confirm.js";
import type { Planner } from "./planner.js";
import type { Target } from "./sizes.js";
import { errorBound, prediction } from "./theorem.js";

type Size = "m" | "W" | "L" | "B" | "T" | "Ns" | "lambda" | "zeta" | "eta";

/** One thing that the guarantee rests on. */
export interface Ingredient {
  readonly name: string;
  readonly standing: Standing;
  readonly detail: string;
}

/** The sizes are exact as they stand: a run takes these very numbers. */
export interface RandomStartPlan extends Readonly<Record<Size | "eps" | "h1Error" | "fail" | "operations", Quantity>> {
  /** It draws the start, and a plan holds for its own start alone. */
  readonly seed: number;
  /** The theorem's bound on the squared H^1 error, E^2. It is at most eps, and is eps itself if eta is positive. */
  readonly bound: number;
  /** The expected squared error, and its standard deviation over samples. Neither is a bound. */
  readonly predicted: number;
  readonly predictedDeviation: number;
  /** If any part of `restsOn` is estimated, the bound is only an estimate of a proved bound. */
  readonly standing: "derived" | "estimated";
  readonly restsOn: readonly Ingredient[];
}

/** Enough for any double. */
const DIGITS = 17;
const NEGLIGIBLE_NORM = 1e-20;

const RULES = {
  mesh: "Gauss rules that follow polynomial models of the data",
  gauss: "Gauss rules that could miss a narrow spike in the data",
  sobol: "sets of Sobol points that could miss a narrow spike in the data",
};

const quantityOf = (value: number) => settle(DIGITS, (real) => quantity(real, real.read("a size", String(value))));
const upward = (value: number, digits = 2) => Number(outwardText(value, digits, "up"));

function movementIngredient(travelShare: number): Ingredient {
  return {
    name: "the inner weights' travel",
    standing: "estimated",
    detail: `${upward(travelShare)} of what the plan can bear, with the largest h and g taken from the nodes`,
  };
}

function ingredientsOf(
  { reaction, reference, ladder, problem }: Planner,
  { constants, isBiasEnclosed, nodeCount, whyEstimated, movement }: Confirmed,
): Ingredient[] {
  const { moments, thetaQ, ellQ } = constants;
  const enclosedIf = (isEnclosed: boolean) => (isEnclosed ? "enclosed" : "estimated");
  const atMostIf = (isEnclosed: boolean) => (isEnclosed ? "at most" : "estimated to be below");
  const isReferenceEnclosed = reference.enclosed !== undefined;
  const range = `${Number(outwardText(reaction.lower, 3, "down"))} <= w <= ${upward(reaction.upper, 3)}`;
  const hasUnmodelledBoundary =
    ladder.kind === "mesh" && problem.domain.kind === "ball" && problem.domain.dimension > 1;
  const gap = hasUnmodelledBoundary ? " inside the ball but could miss a narrow spike in g" : "";
  const areIntegralsEnclosed = whyEstimated === undefined;
  return [
    { name: "the theorem", standing: "derived", detail: "for exact arithmetic and independent samples" },
    { name: "the range of w", standing: "enclosed", detail: range },
    {
      name: "the reference solution's error",
      standing: enclosedIf(isReferenceEnclosed),
      detail: `${atMostIf(isReferenceEnclosed)} ${upward(reference.error)} in H^1`,
    },
    {
      name: "the bias",
      standing: enclosedIf(isBiasEnclosed),
      detail: `without sampling, the squared distance from the reference is ${atMostIf(isBiasEnclosed)} ${upward(moments.y.F, 3)}`,
    },
    {
      name: "the quadrature terms",
      standing: enclosedIf(areIntegralsEnclosed),
      detail: areIntegralsEnclosed
        ? `the error of numerical integration is at most ${upward(thetaQ)} in the loss's matrix (relative), and its first-order effect on the network at most ${upward(ellQ)}`
        : `the error of numerical integration is about ${upward(thetaQ)} in the loss's matrix (relative), and its first-order effect on the network about ${upward(ellQ)}, by the difference of two rules, since ${whyEstimated}`,
    },
    {
      name: "the moments of a sample",
      standing: enclosedIf(areIntegralsEnclosed),
      detail: areIntegralsEnclosed
        ? `bounded by Gauss rules with proved errors, of ${nodeCount} nodes`
        : `from two ${RULES[ladder.kind]}${gap}, of up to ${nodeCount} nodes`,
    },
    ...(movement ? [movementIngredient(movement.travelShare)] : []),
  ];
}

export function describePlan(planner: Planner, confirmed: Confirmed, { eps, failure }: Target): RandomStartPlan {
  const { start, setting, steps, samples, constants, cost, movement } = confirmed;
  const { E, Z } = errorBound(constants, samples, failure);
  const { mean, deviation } = prediction(constants.expected, samples);
  const restsOn = ingredientsOf(planner, confirmed);
  return {
    eps: quantityOf(eps),
    h1Error: quantityOf(Number(Math.sqrt(eps).toPrecision(4))),
    m: quantityOf(start.subnetworks),
    T: quantityOf(steps),
    Ns: quantityOf(samples),
    W: quantityOf(start.width),
    L: quantityOf(start.depth),
    B: quantityOf(start.initRange),
    eta: quantityOf(movement?.eta ?? 0),
    // The radius must be positive, even where the solution is 0.
    zeta: quantityOf(Z > NEGLIGIBLE_NORM ? upward(raised(2 * Math.sqrt(start.subnetworks) * Z), 3) : 1),
    lambda: quantityOf(setting.stepSize),
    fail: quantityOf(failure),
    operations: quantityOf(upward(cost)),
    seed: start.seed,
    bound: movement ? eps : upward(raised(E * E), 3),
    predicted: mean,
    predictedDeviation: deviation,
    standing: restsOn.some(({ standing }) => standing === "estimated") ? "estimated" : "derived",
    restsOn,
  };
}
