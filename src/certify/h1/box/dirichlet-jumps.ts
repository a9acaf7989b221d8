// Dirichlet data must be continuous, across edges too. This refuses data that jump, and says when it cannot tell.

import { InputError, quote } from "../../../core/input-error.js";
import { variablesOf } from "../../../formula/expression.js";
import { toText } from "../../../formula/text.js";
import { normalNames } from "../../../formula/vocabulary.js";
import { pointText } from "../../../problems/data.js";
import { jointOf } from "../../../problems/dirichlet-jumps.js";
import type { Enclosure } from "../models/modelled-function.js";
import { areProvedEqual } from "../parts/agreement.js";
import type { Box } from "../polynomials/cells.js";
import { NotEnclosable } from "../reference.js";
import { isLipschitzOn, isShownLipschitz, mayJump } from "./continuity.js";
import type { Face } from "./faces.js";

/** Dirichlet data on a flat piece, which need not be one of the domain's own. */
type DataOnFace = Pick<Face, "axis" | "bounds" | "values" | "stated">;

/** A way to approach a point of the boundary within one face: along this axis, from above (1) or from below (-1). */
interface Approach {
  readonly face: DataOnFace;
  readonly axis: number;
  readonly from: 1 | -1;
}

interface Suspect {
  readonly point: readonly number[];
  readonly approaches: readonly [Approach, Approach];
}

/** Two faces that touch, and what they share. */
interface Joint {
  readonly faces: readonly [Face, Face];
  readonly shared: Box;
}

/** A limit is read at these two distances, as shares of the side. Across a jump the difference is the same at both. */
const FAR = 1e-10;
const NEAR = 1e-13;
const MOST_CELLS_ON_A_LINE = 400;
/** Where lines cross the faces of a 3-d box, as shares of a side. They avoid round numbers, at which jumps tend to lie. */
const CROSSINGS = [0.013, 0.137, 0.271, 0.383, 0.487, 0.619, 0.733, 0.859, 0.983];

/** Points whose coordinates vary only along the axes that are not listed. */
function crossings(box: Box, listed: readonly number[]): number[][] {
  const shares = box.length > listed.length ? CROSSINGS : [0];
  return shares.map((share) => box.map(([low, high]) => low + share * (high - low)));
}

function jointsAmong(faces: readonly Face[]): Joint[] {
  return faces.flatMap((first, index) =>
    faces.slice(index + 1).flatMap((second): Joint[] => {
      const shared = jointOf(first.bounds, second.bounds);
      return shared ? [{ faces: [first, second], shared }] : [];
    }),
  );
}

function suspectsAt({ faces, shared }: Joint): Suspect[] {
  const fixedAxes = [...shared.keys()].filter((axis) => shared[axis][0] === shared[axis][1]);
  const within = (face: Face): Approach => {
    const [axis] = fixedAxes.filter((fixed) => fixed !== face.axis);
    return { face, axis, from: shared[axis][0] === face.bounds[axis][0] ? 1 : -1 };
  };
  return crossings(shared, fixedAxes).map((point) => ({ point, approaches: [within(faces[0]), within(faces[1])] }));
}

/** The places on a line of a face round which halving never finds the data Lipschitz. */
function suspectsOnLine(face: DataOnFace, through: readonly number[], axis: number): Suspect[] {
  const [start, end] = face.bounds[axis];
  const line: Box = through.map((x) => [x, x]);
  const approaches = [
    { face, axis, from: -1 },
    { face, axis, from: 1 },
  ] as const;
  const suspects: Suspect[] = [];
  const pending: Enclosure[] = [[start + FAR * (end - start), end - FAR * (end - start)]];
  for (let count = 0; count < MOST_CELLS_ON_A_LINE && pending.length > 0; count++) {
    const [low, high] = pending.pop() as Enclosure;
    if (isLipschitzOn(face.values, line.with(axis, [low, high]).toSpliced(face.axis, 1))) continue;
    const middle = (low + high) / 2;
    if (high - low > (NEAR / 4) * (end - start) && low < middle && middle < high) {
      pending.push([middle, high], [low, middle]);
    } else {
      suspects.push({ point: through.with(axis, middle), approaches });
    }
  }
  return suspects;
}

export function suspectsWithin(face: DataOnFace): Suspect[] {
  return [...face.bounds.keys()]
    .filter((axis) => axis !== face.axis)
    .flatMap((axis) => crossings(face.bounds, [face.axis, axis]).flatMap((point) => suspectsOnLine(face, point, axis)));
}

/** The two limits, if they differ. */
export function jumpAt({ point, approaches }: Suspect): number[] | undefined {
  const valueAt = ({ face, axis, from }: Approach, share: number) => {
    const [low, high] = face.bounds[axis];
    const nodes = point.map((x, i) => ({
      high: Float64Array.of(x),
      low: Float64Array.of(i === axis ? from * share * (high - low) : 0),
      error: 0,
    }));
    const { midpoints, radii } = face.values.valuesAt(nodes.toSpliced(face.axis, 1), Infinity);
    return { value: midpoints[0], radius: radii[0] };
  };
  const [far, near] = [FAR, NEAR].map((share) => approaches.map((approach) => valueAt(approach, share)));
  const difference = near[0].value - near[1].value;
  const doubt = [0, 1].map((side) => Math.abs(far[side].value - near[side].value) + near[side].radius);
  if (!(Math.abs(difference) > 100 * (doubt[0] + doubt[1]))) return undefined;
  // Enough digits are kept to show the difference.
  const size = Math.max(Math.abs(near[0].value), Math.abs(near[1].value));
  const digits = Math.min(17, Math.max(6, Math.ceil(Math.log10(size / Math.abs(difference))) + 1));
  return near.map(({ value }, side) => (Math.abs(value) <= doubt[side] ? 0 : Number(value.toPrecision(digits))));
}

const usesNormal = ({ stated, bounds }: Face) =>
  variablesOf(stated).some((name) => normalNames(bounds.length).includes(name));

function isProvedContinuous({ faces: [first, second], shared }: Joint): boolean {
  const isOneFormula = first.stated === second.stated && !usesNormal(first);
  return (
    isOneFormula ||
    toText(first.formula) === toText(second.formula) ||
    areProvedEqual(first.formula, second.formula, shared)
  );
}

export function jumpError({ point, approaches }: Suspect, limits: readonly number[]): InputError {
  const formulas = new Set(approaches.map(({ face }) => quote(toText(face.stated))));
  return new InputError(
    `dirichlet = ${[...formulas].join(", then ")} jumps from ${limits[0]} to ${limits[1]} at x = ${pointText(point)}, so the problem has no solution in H^1, and every network's H^1 error is infinite. Make the data continuous, across any edges too.`,
  );
}

/** Throws an InputError if the data on these faces are seen to jump, and NotEnclosable if they are not proved continuous. */
export function requireContinuity(faces: readonly Face[]): void {
  const rough = faces.filter(
    (face) => face.sides.length > 0 && mayJump(face.stated) && !isShownLipschitz(face.values, face.sides),
  );
  const joints = jointsAmong(faces);
  const unproved = joints.find((joint) => !isProvedContinuous(joint));
  if (rough.length === 0 && !unproved) return;
  for (const suspect of [...joints.flatMap(suspectsAt), ...rough.flatMap(suspectsWithin)]) {
    const limits = jumpAt(suspect);
    if (limits) throw jumpError(suspect, limits);
  }
  if (!unproved) {
    throw new NotEnclosable(
      "the Dirichlet data could not be shown to be continuous; write their kinks with abs, min or max",
    );
  }
  const subject = unproved.faces.some(usesNormal) ? "the Dirichlet data use the normal, and" : "the Dirichlet data";
  const corner = pointText(unproved.shared.map(([low]) => low));
  throw new NotEnclosable(`${subject} could not be shown to agree exactly on the two parts that meet at x = ${corner}`);
}
