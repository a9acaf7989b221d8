// Proved bounds on all that the theorem needs of a start. "Enclosing the constants" in docs/derivations/random-start.md has the method.

import { div, mul, ONE, radiusOf, strip } from "../../../arithmetic/strips/strip.js";
import { strips } from "../../../arithmetic/strips/strip-arithmetic.js";
import { networkFunction } from "../../../certify/h1/functions/network-function.js";
import { lowered, raised } from "../../../certify/h1/polynomials/rounding.js";
import { type ByNorm, NotEnclosable } from "../../../certify/h1/reference.js";
import { largestSize, sumOf } from "../../../core/arrays.js";
import { isZero } from "../../../formula/simplify.js";
import { unflatten } from "../../../network/flat.js";
import type { Setting } from "../constants.js";
import type { Planner } from "../planner.js";
import type { Sizes } from "../sizes.js";
import { architectureOf, parametersOf, type Start } from "../start.js";
import { MOST_STEPS, type Moments, type StartConstants } from "../theorem.js";
import { enclosedFilters } from "./filters.js";
import { type Integrals, integralsOver } from "./integrals.js";
import { type ByKind, powerOf } from "./integrands.js";
import {
  diagonalOf,
  difference,
  innerProductAbove,
  lengthAbove,
  normAbove,
  normBelow,
  outerSquare,
  roundings,
  scaled,
  spectralNormAbove,
  sum,
  timesMatrix,
  timesVector,
  transposeOf,
  vectorOf,
} from "./matrices.js";
import { patchesOf } from "./patches.js";
import { chainsOf } from "./subnetworks.js";

/** A start with the sizes that its estimated constants give. */
export interface Candidate extends Sizes {
  readonly start: Start;
  readonly setting: Setting;
}

/** The doubt in an enclosed distance from the reference, as a share of the root of eps. */
const DISTANCE_TOLERANCE = 0.003;
/** Descent for this many times the steps gives a function that is much nearer to the reference. */
const LONGER_DESCENT = 100;

const identity = (size: number) => diagonalOf({ entries: new Float64Array(size).fill(1), radius: 0 });
const fourthRoot = (value: number) => Math.sqrt(Math.sqrt(value));

/** Bounds the distance from v of the network whose coefficients are these, turned back from the eigenbasis in float64. */
export function distanceFromReference(
  { reference }: Planner,
  { start, setting }: Candidate,
  coefficients: Float64Array,
  { eps, deadline }: { eps: number; deadline: number },
): ByNorm<number> {
  if (!reference.enclosed) throw new NotEnclosable("the reference solution's error is not enclosed");
  const network = unflatten(architectureOf(start), parametersOf(start, setting.population.unrotated(coefficients)));
  const tolerance = DISTANCE_TOLERANCE * Math.sqrt(eps);
  const { h1, l2 } = reference.enclosed.distanceFrom(networkFunction(network), { tolerance, deadline });
  // An enclosure that stayed wide would only waste samples.
  if (!(h1[1] - h1[0] <= 10 * tolerance)) throw new NotEnclosable("no narrow enclosure of the bias was found in time");
  return { h1: h1[1], l2: l2[1] };
}

/** Errors that hardly change the samples. A fourth moment matters only once it nears S times N_s. */
function allowedErrors({ start, samples, constants }: Candidate, eps: number): ByKind {
  const { ell, theta } = constants.moments;
  return {
    X1: 1e-4 * Math.sqrt(eps),
    X2: (1e-3 * (Math.sqrt(ell.S) + eps)) / Math.sqrt(start.subnetworks),
    X4: 0.01 * (ell.S * samples + ell.Q + eps * eps),
    M1: 1e-6,
    M2: 1e-3,
    M4: 0.01 * (theta.S * samples + theta.Q + 1),
  };
}

/**
 * The theorem allows any A and b. So A is the matrix that has exactly the computed eigenvalues, in the orthonormal basis
 * nearest to the computed one, and b is the load that gives exactly the computed c.
 */
function exactSetting({ setting: { population, stepSize }, steps }: Candidate) {
  const { values, basis } = population.spectrum;
  const size = values.length;
  const filters = Array.from(values, (s) => enclosedFilters(s, stepSize, steps));
  const roots = filters.map(({ K }) => strips.sqrt(K));
  const gains = filters.map(({ G, K }) => mul(G, K));
  const computed = { entries: basis, radius: 0 };
  const skew = normAbove(difference(timesMatrix(computed, transposeOf(computed)), identity(size)));
  // For each unit of length: the error of a product with the basis, whose rows may be scaled.
  const basisError = raised(skew + roundings(size + 16) * lengthAbove(basis));
  const inverseRoots = roots.map((root) => div(ONE, root));
  const scale = largestSize(inverseRoots.map(({ hi }) => hi));
  const rowFactors = vectorOf(inverseRoots).entries;
  const whitening = basis.map((entry, at) => rowFactors[Math.floor(at / size)] * entry);
  return {
    filters,
    gains,
    scale,
    basisError,
    largestRoot: largestSize(roots.map(({ hi }) => hi)),
    whitening: { entries: whitening, radius: raised(scale * basisError) },
    meanOfM: vectorOf(filters.map(({ K }, k) => div(strip(values[k]), K))),
    whitened: (coefficients: Float64Array) => vectorOf(roots.map((root, k) => mul(root, strip(coefficients[k])))),
  };
}

function momentsOfM({ secondOfM, fourthOfM, timesTrace, energy }: Integrals): Moments {
  const meanAtLeast = normBelow(energy);
  const V = raised(secondOfM - lowered(meanAtLeast * meanAtLeast));
  const Q = raised(powerOf(fourthRoot(fourthOfM) + normAbove(energy), 4));
  return { V, S: raised(V * spectralNormAbove(timesTrace)), Q, F: 0, P: 0 };
}

/** It throws `NotEnclosable` if there are no such bounds. */
export function enclosedConstants(
  planner: Planner,
  candidate: Candidate,
  effort: { eps: number; deadline: number },
): { constants: StartConstants; nodeCount: number } {
  const patches = patchesOf(planner.problem);
  const { start, setting, steps } = candidate;
  const { population, stepSize, a0 } = setting;
  const { filters, gains, scale, basisError, largestRoot, whitening, meanOfM, whitened } = exactSetting(candidate);
  const c = population.coefficients(stepSize, steps);
  const cInK = whitened(c);
  const request = {
    chains: chainsOf(unflatten(architectureOf(start), parametersOf(start))),
    workspace: population.workspace,
    whitening,
    scale,
    coefficients: cInK.entries,
    coefficientNorm: lengthAbove(c),
    gains: vectorOf(gains).entries,
    gain: largestSize(gains.map(({ hi }) => hi)),
    gainDoubt: raised(largestSize(gains.map((gain) => radiusOf(gain) / gain.lo))),
    allowed: allowedErrors(candidate, effort.eps),
    deadline: effort.deadline,
  };
  const inside = integralsOver(
    patches.filter(({ normal }) => !normal),
    request,
  );
  const loadedFaces = patches.filter(({ normal, load }) => normal && !isZero(load));
  const parts = [inside, integralsOver(loadedFaces, request)];

  const thetaQ = normAbove(difference(inside.energy, diagonalOf(meanOfM)));
  // E X is G (b* - A* c), and G (b - A c) is (1 - lambda A)^T c.
  const meanOfX = sum(parts[0].mean, parts[1].mean);
  const lefts = filters.map(({ left }) => left);
  const ellQ = normAbove(difference(meanOfX, scaled(cInK, lefts)));
  const [ofInside, ofBoundary] = parts.map(({ products, mean }) => difference(products, outerSquare(mean)));
  const covariance = sum(ofInside, ofBoundary);
  const inH1 = timesMatrix(inside.h1, covariance);
  const fourthRootOfQ = sumOf(parts.map(({ fourthOfX, mean }) => fourthRoot(fourthOfX) + normAbove(mean)));
  const Q = raised(powerOf(fourthRootOfQ, 4));
  const e = raised(setting.e);

  function distancesOf(coefficients: Float64Array): ByNorm<number> {
    const { h1, l2 } = distanceFromReference(planner, candidate, coefficients, effort);
    const ofBasis = basisError * lengthAbove(coefficients) * largestRoot * Math.sqrt((1 + thetaQ) / a0);
    return { h1: raised(h1 + ofBasis), l2: raised(l2 + ofBasis) };
  }

  /** The root of P. The H^1 products of v with the sub-networks come from the weak form, with u_(nearer) for v in L2. */
  function deviationAlongBias(): number {
    const { lower, upper } = planner.reaction;
    const nearer = population.coefficients(stepSize, Math.min(MOST_STEPS, LONGER_DESCENT * steps));
    const ofReaction = timesVector(difference(inside.h1, inside.energy), difference(cInK, whitened(nearer)));
    const inverseGains = gains.map((gain) => div(ONE, gain));
    const known = difference(ofReaction, scaled(meanOfX, inverseGains));
    const fromOne = Math.max(upper - 1, 1 - lower);
    const unknown = e + (fromOne === 0 ? 0 : (fromOne * distancesOf(nearer).l2) / Math.sqrt(lower));
    const ofKnown = Math.sqrt(innerProductAbove(known, timesVector(covariance, known)));
    return raised(ofKnown + unknown * Math.sqrt((1 + thetaQ) * spectralNormAbove(covariance)));
  }

  const y = {
    V: innerProductAbove(inside.h1, covariance),
    S: innerProductAbove(inH1, transposeOf(inH1)),
    Q: raised(Q * powerOf(spectralNormAbove(inside.h1), 2)),
    F: raised(powerOf(distancesOf(c).h1, 2)),
    P: raised(powerOf(deviationAlongBias(), 2)),
  };
  const ell = {
    V: innerProductAbove(identity(c.length), covariance),
    S: innerProductAbove(covariance, covariance),
    Q,
    F: 0,
    P: 0,
  };
  const remainders = filters.map(({ rho, G }) => div(rho, G));
  const constants = {
    steps,
    tau: stepSize * steps,
    moments: { y, ell, theta: momentsOfM(inside) },
    D: normAbove(scaled(cInK, remainders)),
    coefficientNorm: request.coefficientNorm,
    coefficientEnergy: normAbove(cInK),
    thetaQ,
    ellQ,
    e,
    a0,
  };
  return { constants, nodeCount: parts[0].nodeCount + parts[1].nodeCount };
}
