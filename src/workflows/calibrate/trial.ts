import { randomStream } from "../../core/random.js";
import { innerParameterCount } from "../../network/flat.js";
import { type Box, boundingBox } from "../../problems/domain.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { sobolBoundary, sobolInterior } from "../../problems/quadrature.js";
import { checkProblem } from "../../problems/read.js";
import { samplePoints } from "../../problems/sampler.js";
import type { Term } from "../../training/backends/backend.js";
import { condensed } from "../../training/backends/condensing.js";
import { wasmBackend } from "../../training/backends/wasm/backend.js";
import { densitiesOf, empiricalTerms } from "../../training/losses/losses.js";
import { Descent } from "../../training/optimisers/descent.js";
import { initialParameters } from "../../training/optimisers/initialisation.js";
import { openGauge, type Reference } from "./error-gauge.js";
import { DIVERGED, FEWEST_STEPS } from "./ladder.js";
import { nodalLoss } from "./nodal-loss.js";

interface TrialSettings {
  problem: ProblemSource;
  eps: number;
  width: number;
  depth: number;
  eta: number;
  zeta: number;
  reference?: Reference;
}

export interface Run {
  subnetworks: number;
  /** A pilot has evenly spread points instead, which all but removes the sampling error. */
  samples: number | "pilot";
  initRange: number;
  stepSize: number;
  seed: number;
}

/** A run so far. */
export interface Trace {
  /** The squared error at each rung of T that it has reached. */
  errors: number[];
  point: number[];
  /** Nodes along each axis. */
  order: number;
}

interface Trial extends Run {
  steps: number;
  from?: Trace;
  /** At this time of `Date.now()` it returns the rungs that it has. */
  until: number;
}

/** A run is given up as diverged when its error is this many times that at the start. */
const BLOW_UP = 100;
const PILOT_POINTS = 2048;
const FIRST_ORDERS = [48, 20, 12];
/** The share of eps, or of a larger error, by which the loss on the nodes may differ from that on the samples. */
const NODAL_TOLERANCE = 1e-4;

function termsOf(problem: Problem, { samples, seed }: Run): Term[] {
  const { domain } = problem;
  const densities = densitiesOf(problem, "ritz");
  if (samples !== "pilot") {
    const points = samplePoints(domain, { interior: samples, boundary: densities.boundary ? samples : 0 }, seed);
    return condensed(empiricalTerms(problem, densities, points), domain.dimension);
  }
  const stream = randomStream(seed, "pilot points");
  const inside = sobolInterior(domain, PILOT_POINTS, stream);
  const interior = { points: inside.points, weight: inside.weights, density: densities.interior(inside.points) };
  if (!densities.boundary) return [interior];
  const edge = sobolBoundary(domain, PILOT_POINTS, stream);
  return [interior, { points: edge.points, weight: edge.weights, density: densities.boundary(edge) }];
}

const problems = new WeakMap<ProblemSource, Problem>();

/** Equations 7 to 12 of DRM Revisited, with the points and the start that `train` takes for this seed. */
export async function calibrationTrial(settings: TrialSettings, trial: Trial): Promise<Trace | null> {
  const { eps, width, depth, eta, zeta } = settings;
  const { subnetworks, initRange, stepSize, seed, steps, from, until } = trial;
  if (Date.now() >= until) return from ?? null;
  const problem = problems.get(settings.problem) ?? checkProblem(settings.problem);
  problems.set(settings.problem, problem);
  const { dimension } = problem.domain;
  const box: Box = { kind: "box", dimension, bounds: boundingBox(problem.domain) };
  const hidden = Array.from({ length: depth - 1 }, () => ({ width, activation: "tanh" as const }));
  const architecture = { dimension, subnetworks, hidden };
  const start = initialParameters(architecture, seed, initRange, 0);
  const centre = start.subarray(0, subnetworks * innerParameterCount(architecture));
  const terms = termsOf(problem, trial);
  const count = terms.reduce((sum, { points }) => sum + points.length / dimension, 0);
  const lossOn = (order: number) => (1.5 * order ** dimension < count ? [nodalLoss(terms, box, order)] : terms);

  const errors = [...(from?.errors ?? [])];
  let point = from ? Float64Array.from(from.point) : start;
  let order = from?.order ?? FIRST_ORDERS[dimension - 1] ?? count;
  let descended = lossOn(order);
  const gauge = await openGauge(problem, settings.reference);
  const engine = await wasmBackend.create(architecture, { order: 1, threads: 1 });
  const objective = (at: Float64Array, gradient: Float64Array) => engine.lossAndGradient(at, descended, gradient);
  const errorAt = (at: Float64Array) => gauge.squaredError((points) => engine.evaluate(at, points, 1));
  try {
    const ceiling = BLOW_UP * Math.max(eps, errorAt(start));
    for (let isRetry = false; FEWEST_STEPS * 2 ** errors.length <= steps; ) {
      if (errors.at(-1) === DIVERGED) {
        errors.push(DIVERGED);
        continue;
      }
      const stretch = FEWEST_STEPS * 2 ** Math.max(0, errors.length - 1);
      const descent = new Descent({ objective, centre, eta, zeta, stepSize }, point);
      let finite = true;
      while (finite && descent.progress.step < stretch && Date.now() < until) finite = descent.advance();
      if (finite && descent.progress.step < stretch) break;
      const end = descent.current.point;
      const error = finite ? errorAt(end) : NaN;
      const isLost = !(error < ceiling);
      const gap = descended === terms ? 0 : Math.abs(descent.loss - engine.loss(end, terms));
      // No grid resolves a run that has blown up, so one finer grid must do to show that it really has.
      isRetry = !(gap <= NODAL_TOLERANCE * Math.max(eps, error) || (isLost && (isRetry || descended === terms)));
      if (isRetry) {
        order = Math.ceil(1.4 * order);
        descended = lossOn(order);
      } else {
        errors.push(isLost ? DIVERGED : error);
        point = end;
      }
    }
    return { errors, point: Array.from(point), order };
  } finally {
    engine.dispose();
    gauge.dispose();
  }
}
