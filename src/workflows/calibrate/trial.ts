// One run of the paper's algorithm, as a job for a worker thread. It records the error each time its steps double.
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
import { architectureOf, parametersOf } from "../random-start/start.js";
import { frozenTrial, termsOnRules } from "./frozen-trial.js";
import { DIVERGED, stepsAtRung } from "./ladder.js";
import { nodalLoss } from "./nodal-loss.js";
import { openErrorMeasure, type Reference } from "./reference.js";

interface TrialSettings {
  problem: ProblemSource;
  eps: number;
  width: number;
  depth: number;
  eta: number;
  zeta: number;
  reference?: Reference;
  /** Only with eta = 0, and a zeta that no stable run reaches. */
  inClosedForm?: boolean;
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
  /** The parameters at the last of those rungs or, in closed form, after the steps that were asked for. */
  point: number[];
  /** The nodes along each axis of the grid that carries its loss. */
  order?: number;
}

interface Trial extends Run {
  steps: number;
  from?: Trace;
  /** At this time of `Date.now()` it returns the rungs that it has. */
  deadline: number;
}

/** A run is given up as diverged when its error is this many times that at the start. */
const BLOW_UP = 100;
const PILOT_POINTS = 2048;
/** The first grid's nodes along each axis, in one, two and three dimensions. */
const FIRST_ORDERS = [48, 20, 12];
/** The share of eps, or of a larger error, by which the loss on the nodes may differ from that on the samples. */
const NODAL_TOLERANCE = 1e-4;
const GRID_GROWTH = 1.4;
/** A grid pays only if there are this many samples for each of its nodes. */
const SAMPLES_PER_NODE = 1.5;

function termsOf(problem: Problem, { samples, seed }: Run): Term[] {
  const { domain } = problem;
  const densities = densitiesOf(problem, "ritz");
  if (samples !== "pilot") {
    const points = samplePoints(domain, { interior: samples, boundary: densities.boundary ? samples : 0 }, seed);
    return condensed(empiricalTerms(problem, densities, points), domain.dimension);
  }
  const stream = randomStream(seed, "pilot points");
  const interior = sobolInterior(domain, PILOT_POINTS, stream);
  return termsOnRules(problem, { interior, boundary: sobolBoundary(domain, PILOT_POINTS, stream) });
}

const checkedProblems = new WeakMap<ProblemSource, Problem>();

/** A worker gets the problem as it was typed, and checks it once for all of its trials. */
function checkedOnce(source: ProblemSource): Problem {
  const problem = checkedProblems.get(source) ?? checkProblem(source);
  checkedProblems.set(source, problem);
  return problem;
}

function advanceBy(descent: Descent, steps: number, deadline: number): "done" | "overflow" | "out-of-time" {
  while (descent.progress.step < steps) {
    if (Date.now() >= deadline) return "out-of-time";
    if (!descent.advance()) return "overflow";
  }
  return "done";
}

/** Equations 7 to 12 of DRM Revisited, with the points and the start that `train` takes for this seed. */
export async function calibrationTrial(settings: TrialSettings, trial: Trial): Promise<Trace | null> {
  const { eps, width, depth, eta, zeta } = settings;
  const { subnetworks, initRange, stepSize, seed, steps, from, deadline } = trial;
  if (Date.now() >= deadline) return from ?? null;
  const problem = checkedOnce(settings.problem);
  const { dimension } = problem.domain;
  const drawn = { dimension, subnetworks, width, depth, initRange, seed };
  if (settings.inClosedForm) {
    const measure = await openErrorMeasure(problem, settings.reference);
    const terms = trial.samples === "pilot" ? undefined : termsOf(problem, trial);
    return frozenTrial(problem, measure, { start: drawn, stepSize, steps, zeta, terms }).finally(measure.dispose);
  }
  const architecture = architectureOf(drawn);
  const start = parametersOf(drawn);
  const centre = start.subarray(0, subnetworks * innerParameterCount(architecture));

  // Descent runs on a grid of nodes where that is cheaper, and is checked against the loss on the samples.
  const sampleLoss = termsOf(problem, trial);
  const sampleCount = sampleLoss.reduce((sum, { points }) => sum + points.length / dimension, 0);
  const box: Box = { kind: "box", dimension, bounds: boundingBox(problem.domain) };
  function lossAtOrder(order: number): Term[] {
    const gridPays = SAMPLES_PER_NODE * order ** dimension < sampleCount;
    return gridPays ? [nodalLoss(sampleLoss, box, order)] : sampleLoss;
  }

  const errors = [...(from?.errors ?? [])];
  let point = from ? Float64Array.from(from.point) : start;
  // Beyond three dimensions no grid pays, and an order as large as the count of samples says so.
  let order = from?.order ?? FIRST_ORDERS[dimension - 1] ?? sampleCount;
  let loss = lossAtOrder(order);
  const measure = await openErrorMeasure(problem, settings.reference);
  const engine = await wasmBackend.create(architecture, { order: 1, threads: 1 });
  const objective = (at: Float64Array, gradient: Float64Array) => engine.lossAndGradient(at, loss, gradient);
  const errorAt = (at: Float64Array) => measure.squaredError((points) => engine.evaluate(at, points, 1));

  /** Descends from `point` for so many steps, again on a finer grid if need be. Undefined if the time runs out. */
  function descend(stepCount: number, divergedFrom: number): { end: Float64Array; error: number } | undefined {
    for (let attempt = 1; ; attempt++) {
      const descent = new Descent({ objective, centre, eta, zeta, stepSize }, point);
      const outcome = advanceBy(descent, stepCount, deadline);
      if (outcome === "out-of-time") return undefined;
      const end = descent.current.point;
      const error = outcome === "done" ? errorAt(end) : NaN;
      const hasDiverged = Number.isNaN(error) || error >= divergedFrom;
      const result = { end, error: hasDiverged ? DIVERGED : error };
      if (loss === sampleLoss) return result;

      const gridError = Math.abs(descent.loss - engine.loss(end, sampleLoss));
      if (gridError <= NODAL_TOLERANCE * Math.max(eps, error)) return result;
      // No grid is accurate for a run that has blown up, so divergence is believed once a finer grid shows it too.
      if (hasDiverged && attempt > 1) return result;
      order = Math.ceil(GRID_GROWTH * order);
      loss = lossAtOrder(order);
    }
  }

  try {
    const divergedFrom = BLOW_UP * Math.max(eps, errorAt(start));
    for (let rung = errors.length; stepsAtRung(rung) <= steps; rung++) {
      if (errors.at(-1) === DIVERGED) {
        errors.push(DIVERGED);
        continue;
      }
      const stepsSoFar = rung === 0 ? 0 : stepsAtRung(rung - 1);
      const result = descend(stepsAtRung(rung) - stepsSoFar, divergedFrom);
      if (!result) break;
      errors.push(result.error);
      point = result.end;
    }
    return { errors, point: Array.from(point), order };
  } finally {
    engine.dispose();
    measure.dispose();
  }
}
