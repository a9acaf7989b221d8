// Encloses the errors of networks for one problem.
import { InputError } from "../../core/input-error.js";
import type { Expression } from "../../formula/expression.js";
import { inputDimension, type Network } from "../../network/network.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { withConjugateForm } from "./conjugate-form.js";
import type {
  Bounds,
  EnclosedError,
  EnclosureRequest,
  ErrorEnclosure,
  H1Enclosure,
  NoEnclosure,
  ReferenceRequest,
} from "./enclosed-error.js";
import { formulaFunction } from "./functions/formula-function.js";
import { networkFunction } from "./functions/network-function.js";
import type { Enclosure, ModelledFunction } from "./models/modelled-function.js";
import { lowered, raised } from "./polynomials/rounding.js";
import { FINEST_SHARE, NotEnclosable, type Reference } from "./reference.js";
import { functionReference, solutionReference } from "./references.js";
import { type Aim, meetsRatio, type Tightened, tighten } from "./tighten.js";

const MOST_DIMENSIONS = 3;
const DEFAULT_RATIO = 1.01;
const DEFAULT_SECONDS = 60;
const DEFAULT_RELATIVE = 1e-6;
/** Each round learns more of the solution's norm. */
const MOST_RELATIVE_ROUNDS = 8;

const SHORTFALLS = {
  goal: "the goal was decided first",
  time: "the time ran out",
  floor:
    "more work no longer narrowed the range, as happens near the rounding error of float64 and with kinks or jumps",
};

function requireAtLeast(least: number, values: Readonly<Record<string, unknown>>): void {
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined || (typeof value === "number" && value >= least)) continue;
    throw new InputError(`${name} must be a number${least > -Infinity ? ` of at least ${least}` : ""}, got ${value}.`);
  }
}

/** A time that has already run out is allowed, and gives the quickest enclosure. */
function deadlineAfter(maxSeconds = DEFAULT_SECONDS): number {
  requireAtLeast(-Infinity, { maxSeconds });
  return performance.now() + 1000 * maxSeconds;
}

const boundsOf = ([lower, upper]: Enclosure): Bounds => ({ lower, upper });

const quotient = (error: Enclosure, norm: Enclosure): Bounds => ({
  lower: lowered(error[0] / norm[1]),
  upper: raised(error[1] / norm[0]),
});

function unlessNotEnclosable<Result>(work: () => Result): Result | NoEnclosure {
  try {
    return work();
  } catch (fault) {
    if (fault instanceof NotEnclosable) return { standing: "none", reason: fault.message };
    throw fault;
  }
}

function enclosedError({ error, stop }: Tightened, reference: Reference, { norm, ratio }: Aim): EnclosedError {
  if (!(error[norm][1] < Infinity)) {
    const subject = reference.bound[norm] < Infinity ? "the network" : "the solution";
    throw new NotEnclosable(
      stop === "time"
        ? `the time ran out before any bound on ${subject} was proved`
        : `no bound on ${subject} could be proved: it may have a pole, a jump or an infinite slope`,
    );
  }
  const measures = reference.measures();
  return {
    standing: "enclosed",
    h1: boundsOf(error.h1),
    l2: boundsOf(error.l2),
    relativeH1: quotient(error.h1, measures.h1),
    relativeL2: quotient(error.l2, measures.l2),
    ratioMet: meetsRatio(error[norm], ratio),
    stop,
    ...(stop !== "ratio" && { shortfall: SHORTFALLS[stop] }),
    ...(reference.balanceDefect && { balanceDefect: boundsOf(reference.balanceDefect) }),
  };
}

class ProblemEnclosure implements H1Enclosure {
  private readonly solution: Reference | NoEnclosure;
  private ofExact?: Reference | NoEnclosure;
  /** The tolerance to which `exact` was last compared with the solution, and whether they were proved to differ. */
  private comparison = { tolerance: Infinity, differs: false };

  constructor(private readonly problem: Problem) {
    this.solution =
      problem.kind === "regression" ? this.exactReference() : this.covered(() => solutionReference(problem));
  }

  enclose(candidate: Network | ModelledFunction, request: EnclosureRequest = {}): ErrorEnclosure {
    const { problem, solution } = this;
    if ("standing" in solution) return solution;
    const aim = aimOf(request);
    const result = this.against(solution, candidate, aim);
    if (result.standing === "none" || problem.kind === "regression" || !problem.exact) return result;
    const { lower, upper } = result[aim.norm];
    const width = Math.max(upper - lower, (aim.ratio - 1) * lower);
    return { ...result, contradictsExact: this.contradicts(solution, problem.exact, width, aim.deadline) };
  }

  encloseAgainstExact(candidate: Network | ModelledFunction, request: EnclosureRequest = {}): ErrorEnclosure {
    const reference = this.exactReference();
    return "standing" in reference ? reference : this.against(reference, candidate, aimOf(request));
  }

  reference({ tolerance, relative, maxSeconds }: ReferenceRequest = {}): Reference | NoEnclosure {
    const { solution } = this;
    if ("standing" in solution) return solution;
    requireAtLeast(0, { tolerance, relative });
    const deadline = deadlineAfter(maxSeconds);
    const share = Math.max(FINEST_SHARE, relative ?? (tolerance === undefined ? DEFAULT_RELATIVE : 0));
    return unlessNotEnclosable(() => {
      solution.refine({ tolerance: Infinity, deadline });
      for (let round = 0; round < MOST_RELATIVE_ROUNDS && solution.bound.h1 < Infinity; round++) {
        const [least, greatest] = solution.measures().h1;
        if (solution.bound.h1 <= Math.max(tolerance ?? 0, share * least)) break;
        const wanted = Math.max(tolerance ?? 0, least > 0 ? share * least : (Math.max(share, 1e-3) * greatest) / 10);
        solution.refine({ tolerance: wanted, deadline });
        if (solution.bound.h1 > wanted) break;
      }
      if (!(solution.bound.l2 < Infinity)) throw new NotEnclosable("no bound on the solution could be proved");
      return solution;
    });
  }

  private covered(open: () => Reference): Reference | NoEnclosure {
    const { dimension } = this.problem.domain;
    if (dimension <= MOST_DIMENSIONS) return unlessNotEnclosable(open);
    const reason = `the domain has ${dimension} dimensions, and errors are enclosed in at most ${MOST_DIMENSIONS}`;
    return { standing: "none", reason };
  }

  private exactReference(): Reference | NoEnclosure {
    const { exact, domain } = this.problem;
    this.ofExact ??= this.covered(() => {
      if (!exact) throw new NotEnclosable("the problem gives no exact solution");
      return functionReference(
        withConjugateForm(exact, (form) => formulaFunction(form, domain.dimension)),
        domain,
      );
    });
    return this.ofExact;
  }

  private against(reference: Reference, candidate: Network | ModelledFunction, aim: Aim): ErrorEnclosure {
    const { domain } = this.problem;
    const inputs = "valuesAt" in candidate ? candidate.dimension : inputDimension(candidate);
    if (inputs !== domain.dimension) {
      throw new InputError(`the network has ${inputs} inputs, but the problem's dimension is ${domain.dimension}.`);
    }
    return unlessNotEnclosable(() => {
      const f = "valuesAt" in candidate ? candidate : networkFunction(candidate);
      return enclosedError(tighten(f, reference, domain, aim), reference, aim);
    });
  }

  /** A difference that is far below the width of an enclosure would not change it, and is not looked for. */
  private contradicts(solution: Reference, exact: Expression, width: number, deadline: number): boolean {
    const isKnown = this.comparison.differs || this.comparison.tolerance <= 4 * width;
    if (isKnown || performance.now() > deadline) return this.comparison.differs;
    const known = withConjugateForm(exact, (form) => formulaFunction(form, this.problem.domain.dimension));
    const distance = unlessNotEnclosable(() => solution.distanceFrom(known, { tolerance: width, deadline }));
    const differs = "h1" in distance && (distance.h1[0] > solution.bound.h1 || distance.l2[0] > solution.bound.l2);
    this.comparison = { tolerance: width, differs };
    return differs;
  }
}

function aimOf({ ratio = DEFAULT_RATIO, norm = "h1", goal, expected, maxSeconds }: EnclosureRequest): Aim {
  requireAtLeast(1, { ratio });
  requireAtLeast(0, { goal, expected });
  if (norm !== "h1" && norm !== "l2") throw new InputError(`norm must be h1 or l2, got ${norm}.`);
  return { ratio, norm, goal, expected, deadline: deadlineAfter(maxSeconds) };
}

/** Dirichlet data that jump are refused with an InputError, since the problem then has no solution in H^1. */
export const openH1Enclosure = (problem: Problem | ProblemSource): H1Enclosure =>
  new ProblemEnclosure(problemFrom(problem));
