// Dirichlet data must be continuous, across edges too. This refuses data that jump, and says when it cannot tell.
import { InputError, quote } from "../../../core/input-error.js";
import { type Expression, variablesOf } from "../../../formula/expression.js";
import { toText } from "../../../formula/text.js";
import { normalNames } from "../../../formula/vocabulary.js";
import { pointText } from "../../../problems/data.js";
import type { Enclosure } from "../models/modelled-function.js";
import type { Box } from "../polynomials/cells.js";
import { NotEnclosable } from "../reference.js";
import { isLipschitzOn, isShownLipschitz, mayJump } from "./continuity.js";
import { type Face, facesOf } from "./faces.js";

/** A way to approach a point of the boundary within one face: along this axis, from above (1) or from below (-1). */
interface Approach {
  readonly face: Face;
  readonly axis: number;
  readonly from: 1 | -1;
}

interface Suspect {
  readonly point: readonly number[];
  readonly approaches: readonly [Approach, Approach];
}

/** A limit is read at these two distances, as shares of the side. Across a jump the difference is the same at both. */
const FAR = 1e-10;
const NEAR = 1e-13;
const MOST_CELLS_ON_A_LINE = 400;
/** Where lines cross the faces of a 3-d box, as shares of a side. They avoid round numbers, at which jumps tend to lie. */
const CROSSINGS = [0.013, 0.137, 0.271, 0.383, 0.487, 0.619, 0.733, 0.859, 0.983];

const placeOf = ({ axis, end }: Face, box: Box) => box[axis][end === "low" ? 0 : 1];

/** Points whose coordinates vary only along the axes that are not listed. */
function crossings(box: Box, listed: readonly number[]): number[][] {
  const shares = box.length > listed.length ? CROSSINGS : [0];
  return shares.map((share) => box.map(([low, high]) => low + share * (high - low)));
}

function suspectsOnEdges(faces: readonly Face[], box: Box): Suspect[] {
  const towards = (edge: Face, face: Face): Approach => ({ face, axis: edge.axis, from: edge.end === "low" ? 1 : -1 });
  return faces.flatMap((first) =>
    faces
      .filter((second) => second.axis > first.axis)
      .flatMap((second) =>
        crossings(box, [first.axis, second.axis]).map((point) => ({
          point: point.with(first.axis, placeOf(first, box)).with(second.axis, placeOf(second, box)),
          approaches: [towards(second, first), towards(first, second)] as const,
        })),
      ),
  );
}

/** The places on a line of a face round which halving never finds the data Lipschitz. */
function suspectsOnLine(face: Face, through: readonly number[], axis: number, box: Box): Suspect[] {
  const [start, end] = box[axis];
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
      suspects.push({ point: through.with(axis, middle).with(face.axis, placeOf(face, box)), approaches });
    }
  }
  return suspects;
}

function suspectsWithin(face: Face, box: Box): Suspect[] {
  return [...box.keys()]
    .filter((axis) => axis !== face.axis)
    .flatMap((axis) => crossings(box, [face.axis, axis]).flatMap((point) => suspectsOnLine(face, point, axis, box)));
}

/** The two limits, if they differ. */
function jumpAt({ point, approaches }: Suspect, box: Box): number[] | undefined {
  const valueAt = ({ face, axis, from }: Approach, share: number) => {
    const [low, high] = box[axis];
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
  return near.map(({ value }, side) => (Math.abs(value) <= doubt[side] ? 0 : Number(value.toPrecision(6))));
}

/** Throws an InputError if the data are seen to jump, and NotEnclosable if they are not proved continuous. */
export function requireContinuity(data: Expression, box: Box): void {
  const usesNormal = variablesOf(data).some((name) => normalNames(box.length).includes(name));
  if (box.length === 1 || !(usesNormal || mayJump(data))) return;
  const faces = facesOf(data, box);
  // Without the normal, one formula gives the values on both sides of an edge.
  if (!usesNormal && faces.every((face) => isShownLipschitz(face.values, face.box))) return;
  const within = mayJump(data) ? faces.flatMap((face) => suspectsWithin(face, box)) : [];
  for (const suspect of [...suspectsOnEdges(faces, box), ...within]) {
    const limits = jumpAt(suspect, box);
    if (!limits) continue;
    throw new InputError(
      `dirichlet = ${quote(toText(data))} jumps from ${limits[0]} to ${limits[1]} at x = ${pointText(suspect.point)}, so the problem has no solution in H^1, and every network's H^1 error is infinite. Make the data continuous, across the box's edges too.`,
    );
  }
  throw new NotEnclosable(
    usesNormal
      ? "the Dirichlet data use the normal, so they could not be shown to be continuous across the box's edges"
      : "the Dirichlet data could not be shown to be continuous; write their kinks with abs, min or max",
  );
}
