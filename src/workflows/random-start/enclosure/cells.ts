// Gauss rules on a patch, with proved errors. A spike makes the bounds on complex ellipses large, so it cannot be missed.
import { greatestSize, type Strip } from "../../../arithmetic/strips/strip.js";
import { aroundEllipse, stripsOf } from "../../../certify/h1/functions/enclosures.js";
import { FormulaBranches } from "../../../certify/h1/functions/formula/branches.js";
import { tapeOf } from "../../../certify/h1/functions/formula/steps.js";
import { nodesForTail, tailBound, volumeOf } from "../../../certify/h1/models/interpolation-error.js";
import { Axis } from "../../../certify/h1/polynomials/axis.js";
import type { Box } from "../../../certify/h1/polynomials/cells.js";
import { raised } from "../../../certify/h1/polynomials/rounding.js";
import { NotEnclosable } from "../../../certify/h1/reference.js";
import { sumOf } from "../../../core/arrays.js";
import { type ByKind, byKind, factorSizes, integrandSizes, KIND_NAMES } from "./integrands.js";
import type { Patch } from "./patches.js";
import { type Chain, type ComplexSize, featureSize } from "./subnetworks.js";

export interface RuleCell {
  readonly axes: readonly Axis[];
  /** How far its rule can be from each kind of integral. */
  readonly errors: ByKind;
}

export interface RuleRequest {
  readonly chains: readonly Chain[];
  /** Bounds on the largest eigenvalues of K^(-1/2) and of G K, and on the length of c. */
  readonly scale: number;
  readonly gain: number;
  readonly coefficientNorm: number;
  /** The errors to aim at on each patch. */
  readonly allowed: ByKind;
  readonly deadline: number;
}

const RHOS = [1.3, 1.45, 1.6, 1.8, 2, 2.2, 2.4, 2.7, 3, 3.5, 4, 5, 7, 10, 20, 100, 1e4];
const MOST_NODES_PER_SIDE = 56;
const MOST_HALVINGS = 36;
const MOST_CELLS = 4096;

export function requireTime(deadline: number): void {
  if (performance.now() > deadline) throw new NotEnclosable("the time ran out");
}

function sizeOf(values: Strip): ComplexSize {
  const real = greatestSize(values);
  return { size: raised(Math.sqrt(real * real + values.im * values.im)), height: values.im };
}

/** For a cell, the function that bounds the integrands on a complex region round it. */
function boundsOn(patch: Patch, { chains, scale, gain, coefficientNorm }: RuleRequest) {
  const count = patch.parameters.length;
  const formulas = [patch.density, patch.load, patch.w, ...patch.coordinates].map(
    (formula) => new FormulaBranches(tapeOf(formula, count), count),
  );
  return (cell: readonly Strip[]) => {
    const continued = formulas.map((formula) => formula.continuedFrom(cell));
    return (region: readonly Strip[]): ByKind => {
      const [density, load, w, ...coordinates] = continued.map((valuesOn) => sizeOf(valuesOn(region)));
      const phi = featureSize(chains, coordinates);
      const sizes = { features: scale * phi, u: coefficientNorm * phi, load: load.size, w: w.size };
      return integrandSizes(factorSizes(patch, gain, sizes), density.size);
    };
  };
}

/** The ellipse that needs the fewest nodes. A rule of n nodes errs only by the Chebyshev series from degree 2n on. */
function bestEllipse(sizesAt: (rho: number) => ByKind, allowed: ByKind) {
  let best = { nodes: Infinity, rho: RHOS[0], sizes: byKind(() => Infinity) };
  for (const rho of RHOS) {
    const sizes = sizesAt(rho);
    const nodes = Math.max(...KIND_NAMES.map((kind) => nodesForTail(sizes[kind], rho, allowed[kind]))) / 2;
    if (!(nodes < best.nodes)) break;
    best = { nodes, rho, sizes };
  }
  return { ...best, nodes: Math.ceil(best.nodes) };
}

/** Halves the cells until each needs few enough nodes. */
export function ruleOn(patch: Patch, request: RuleRequest): RuleCell[] {
  const boundsRound = boundsOn(patch, request);
  const { parameters } = patch;
  const allowed = byKind((kind) => request.allowed[kind] / (parameters.length * volumeOf(parameters)));
  const cells: RuleCell[] = [];

  function cover(box: Box, halvings: readonly number[]): void {
    requireTime(request.deadline);
    const cell = stripsOf(box);
    const sizesOn = boundsRound(cell);
    const ellipses = cell.map((side, axis) =>
      bestEllipse((rho) => sizesOn(cell.with(axis, aroundEllipse(side, rho))), allowed),
    );
    const tooLong = [...box.keys()].filter((axis) => ellipses[axis].nodes > MOST_NODES_PER_SIDE);
    if (tooLong.length === 0) {
      const tails = (kind: keyof ByKind) =>
        ellipses.map(({ sizes, rho, nodes }) => tailBound(sizes[kind], rho, 2 * nodes));
      cells.push({
        axes: box.map((side, axis) => new Axis(side, [ellipses[axis].nodes])),
        errors: byKind((kind) => raised(volumeOf(box) * sumOf(tails(kind)))),
      });
      return;
    }
    const axis = tooLong.reduce((least, other) => (halvings[other] < halvings[least] ? other : least));
    const [low, high] = box[axis];
    const middle = (low + high) / 2;
    if (halvings[axis] === MOST_HALVINGS || !(low < middle && middle < high)) {
      throw new NotEnclosable("the data could not be shown to be analytic, as at a jump or a kink");
    }
    if (cells.length > MOST_CELLS) throw new NotEnclosable("the data need too many cells");
    const deeper = halvings.with(axis, halvings[axis] + 1);
    cover(box.with(axis, [low, middle]), deeper);
    cover(box.with(axis, [middle, high]), deeper);
  }

  cover(parameters, new Array(parameters.length).fill(0));
  return cells;
}
