// The reference for an equation on boxes. The Galerkin method proposes v and a flux, and only the majorant is trusted.
import { sumOf } from "../../../core/arrays.js";
import type { FlatSidedDomain } from "../../../problems/domain.js";
import type { EllipticProblem } from "../../../problems/problem.js";
import { normsOf } from "../models/distance.js";
import { volumeOf } from "../models/interpolation-error.js";
import type { Model } from "../models/model.js";
import type { Enclosure } from "../models/modelled-function.js";
import { balanceDefect, type ModelledSupply } from "../parts/balance.js";
import { regionOf } from "../parts/region.js";
import { integralOf } from "../polynomials/norms.js";
import { raised } from "../polynomials/rounding.js";
import { EnclosedTensor, productOf } from "../polynomials/tensor.js";
import { type Effort, FINEST_SHARE, halfwayTo, NotEnclosable } from "../reference.js";
import { type BoxData, dataAxes } from "./box-data.js";
import { DataModels } from "./data-models.js";
import { DiscreteProblem } from "./galerkin/discrete-problem.js";
import { balancedFlux } from "./galerkin/flux.js";
import {
  breaksOf,
  cellsFor,
  coarsenedUntil,
  type Mesh,
  refinedMesh,
  type SolvedMesh,
  unknownsAlong,
} from "./galerkin/mesh.js";
import { galerkinSolution } from "./galerkin/solution.js";
import { Space } from "./galerkin/space.js";
import type { Tensor } from "./galerkin/tensors.js";
import { continuousAlong } from "./hats-and-bubbles.js";
import { boxMajorant, exactRules, type Majorant } from "./majorant.js";
import { PolynomialReference } from "./polynomial-reference.js";
import { LEAST_TOLERANCE } from "./roughly-resolved.js";

/** One solution on one mesh. */
interface Attempt extends Majorant, SolvedMesh {
  readonly data: BoxData;
}

/** These keep one attempt within about ten seconds and 500 MB. An interval needs no dense matrix, and has no limit by axis. */
const MOST_UNKNOWNS = 600_000;
const MOST_UNKNOWNS_PER_AXIS = 800;
/** The residual is evaluated on the common refinement of the mesh and of all the data's. */
const MOST_NODES = 4_000_000;

/** On several boxes the systems do not separate, and each unknown costs about this many times as much. */
const COST_OF_SEVERAL_BOXES = { time: 1.5, memory: 3 };

/** Attempts in a row that may fail to improve on the best bound by the factor below. */
const MOST_STALLS = 2;
const LEAST_PROGRESS = 0.85;
/** A refinement that aims at a factor above this is not made smaller to save time. */
const SMALLEST_STEP = 0.35;

/** The systems are solved to this share of the tolerance. */
const SOLVER_SHARE = 0.01;

const costOf = ({ boxes }: BoxData) => (boxes.length > 1 ? COST_OF_SEVERAL_BOXES : { time: 1, memory: 1 });

/** A rough forecast, so that no attempt is begun which would far outlast the deadline. */
function millisecondsFor(data: BoxData, unknowns: readonly number[]): number {
  if (unknowns.length === 1) return 0.02 * unknowns[0];
  const ofModes = 1e-5 * sumOf(unknowns.map((count) => count ** 3));
  return costOf(data).time * (productOf(unknowns) * (4e-3 + 1e-5 * sumOf(unknowns)) + ofModes);
}

const isWithinLimits = (data: BoxData, unknowns: readonly number[]) =>
  costOf(data).memory * productOf(unknowns) <= MOST_UNKNOWNS &&
  (unknowns.length === 1 || Math.max(...unknowns) <= MOST_UNKNOWNS_PER_AXIS);

/** A mesh that should shrink the error by the factor `gain`, or failing that by less. There is none if time is too short. */
function affordableRefinement(latest: Attempt, gain: number, milliseconds: number): Mesh | undefined {
  const { data } = latest;
  for (let aim = gain; ; aim = Math.sqrt(aim)) {
    const finer = refinedMesh(latest, data.corners, aim);
    const isSmallest = !(aim > 0 && aim < SMALLEST_STEP);
    // Coarsening would keep every layer and lower the degrees, where fewer layers serve better.
    if (!isSmallest && data.boxes.length > 1 && !isWithinLimits(data, finer.map(unknownsAlong))) continue;
    const wanted = coarsenedUntil(finer, data.lines, (unknowns) => isWithinLimits(data, unknowns));
    if (millisecondsFor(data, wanted.map(unknownsAlong)) <= milliseconds) return wanted;
    if (isSmallest) return undefined;
  }
}

const exactly = ({ shape, data }: Tensor) => new EnclosedTensor(shape, data);

function suppliesOf({ h, faces, volume }: BoxData): ModelledSupply[] {
  const supplyOf = ({ polynomial, excluded, error }: Model, measure: number) => ({
    integral: integralOf(polynomial.valuesOn(polynomial.axes), polynomial.axes, excluded),
    norm: normsOf(polynomial, excluded).l2[1],
    error,
    measure: raised(measure),
  });
  return [supplyOf(h, volume), ...faces.map(({ model, sides }) => supplyOf(model, volumeOf(sides)))];
}

export class BoxReference extends PolynomialReference {
  lackedTime = false;
  balanceDefect?: Enclosure;
  private readonly models: DataModels;
  private latest?: Attempt;
  /** The least tolerance for which the data's models had all the time that they needed. */
  private dataTolerance = Infinity;
  private stalls = 0;
  /** A refusal that more time would not change. */
  private refusal?: NotEnclosable;

  constructor(problem: EllipticProblem, domain: FlatSidedDomain) {
    super(regionOf(domain));
    this.models = new DataModels(problem, domain);
  }

  refine({ tolerance, deadline }: Effort): void {
    this.lackedTime = false;
    this.latest ??= this.attemptOnData(this.firstModels(deadline), { tolerance: Infinity, deadline });
    if (!this.latest) throw new NotEnclosable("the data have too many fine features for a tensor mesh");
    while (this.bound.h1 > tolerance && performance.now() < deadline) {
      const least = Math.max(tolerance, FINEST_SHARE * this.norms().l2[0], LEAST_TOLERANCE);
      const next = this.nextAttempt(this.latest, { tolerance: least, deadline });
      if (!next) return;
      this.latest = next;
    }
  }

  private firstModels(deadline: number): BoxData {
    if (this.refusal) throw this.refusal;
    const lateFrom = halfwayTo(deadline);
    try {
      return this.models.first(deadline);
    } catch (fault) {
      if (fault instanceof NotEnclosable && performance.now() < lateFrom) this.refusal = fault;
      throw fault;
    }
  }

  /** Improves the data's models or the mesh, whichever holds the bound up, if either still can be improved. */
  private nextAttempt(latest: Attempt, effort: Effort): Attempt | undefined {
    const { tolerance, deadline } = effort;
    if (latest.ofData > tolerance / 2 && tolerance < this.dataTolerance / 1.5) {
      const dataDeadline = halfwayTo(deadline);
      const supremum = 2 * this.v.supremum(this.region.excluded);
      const data = this.models.refine({ tolerance: tolerance / 2, deadline: dataDeadline }, supremum);
      const wasInTime = performance.now() < dataDeadline;
      if (wasInTime) this.dataTolerance = tolerance;
      else this.lackedTime = true;
      this.stalls = 0;
      const attempt = this.attemptOnData(data, effort, latest.mesh);
      return wasInTime || (attempt && attempt.bound < LEAST_PROGRESS * latest.bound) ? attempt : undefined;
    }
    const excess = latest.bound - latest.ofData;
    const allowed = Math.max(tolerance - latest.ofData, latest.ofData / 4);
    if (!(excess > allowed && excess < Infinity) || this.stalls >= MOST_STALLS) return undefined;
    const wanted = affordableRefinement(latest, allowed / excess / 2, deadline - performance.now());
    if (!wanted) {
      this.lackedTime = true;
      return undefined;
    }
    const best = this.bound.h1 - latest.ofData;
    const attempt = this.attempt(latest.data, wanted, effort);
    this.stalls = attempt && attempt.bound - attempt.ofData < LEAST_PROGRESS * best ? 0 : this.stalls + 1;
    return attempt;
  }

  private attemptOnData(data: BoxData, effort: Effort, earlier?: Mesh): Attempt | undefined {
    if (data.isMeanFree) this.balanceDefect = balanceDefect(suppliesOf(data));
    const wanted = data.lines.map((lines, axis) => cellsFor(dataAxes(data, axis), lines, earlier?.[axis]));
    const left = effort.deadline - performance.now();
    const affordable = coarsenedUntil(
      wanted,
      data.lines,
      (unknowns) => isWithinLimits(data, unknowns) && millisecondsFor(data, unknowns) <= left,
    );
    return this.attempt(data, affordable, effort);
  }

  /** There is none if it would need too much memory. */
  private attempt(data: BoxData, mesh: Mesh, { tolerance, deadline }: Effort): Attempt | undefined {
    const spaces = this.spacesOn(mesh);
    const rules = exactRules(
      data,
      spaces.map((space) => space.axis),
    );
    if (productOf(rules.map((rule) => rule.length)) > MOST_NODES) return undefined;
    const problem = new DiscreteProblem(data, spaces, rules, { tolerance, deadline });
    const accuracy = SOLVER_SHARE * tolerance * data.coercivity.kappa;
    const coefficients = galerkinSolution(problem, { tolerance: accuracy / data.coercivity.continuity, deadline });
    const v = continuousAlong([...spaces.keys()], spaces, exactly(coefficients));
    const flux = balancedFlux(problem, coefficients, accuracy).map((component, axis) =>
      continuousAlong([axis], spaces, exactly(component)),
    );
    const majorant = boxMajorant(data, v, flux, rules);
    this.offer(v, { l2: majorant.bound, h1: majorant.bound });
    return { ...majorant, data, mesh, spaces, gradient: problem.gradientOf(coefficients) };
  }

  /** Equal axes share one space, and so its eigenvectors. */
  private spacesOn(mesh: Mesh): Space[] {
    const known = new Map(this.latest?.spaces.map((space) => [`${space.lower.breaks} ${space.lower.sizes}`, space]));
    return mesh.map((cells) => {
      const breaks = breaksOf(cells);
      const degrees = cells.map((cell) => cell.degree);
      const key = `${breaks} ${degrees}`;
      const space = known.get(key) ?? new Space(breaks, degrees);
      known.set(key, space);
      return space;
    });
  }
}
