// An equation on boxes that meet face to face, with polynomial models in place of its data.
import type { Model } from "../models/model.js";
import type { Region } from "../parts/region.js";
import type { Axis } from "../polynomials/axis.js";
import type { Box } from "../polynomials/cells.js";
import type { Coercivity } from "../residual-bound.js";
import type { Face } from "./faces.js";

export interface BoxConstants extends Region {
  /** They make up the domain, and each piece of the boundary is a whole face of one. */
  readonly boxes: readonly Box[];
  /** For each axis, the ends of those boxes. Every mesh must have them as breaks. */
  readonly lines: readonly (readonly number[])[];
  /** Those of them that pass through a point where the solution is probably singular. */
  readonly corners: readonly (readonly number[])[];
  /** Whether the solution and the test functions have the mean 0. */
  readonly isMeanFree: boolean;
  readonly coercivity: Coercivity;
  /** The trace constant. */
  readonly tau: number;
}

export interface FaceData extends Face {
  /** In H^1 for Dirichlet data, and otherwise in L2. */
  readonly model: Model;
  /** Of the Robin coefficient, in L2. */
  readonly robin?: Model;
}

export interface BoxData extends BoxConstants {
  readonly w: Model;
  /** A load, so part of its error may be an oscillation. */
  readonly h: Model;
  readonly faces: readonly FaceData[];
}

/** The meshes along one axis of the box of some models on faces. */
export function faceAxes(faces: readonly FaceData[], key: "model" | "robin", axis: number): Axis[] {
  return faces
    .filter((face) => face.axis !== axis)
    .flatMap((face) => face[key]?.polynomial.axes[axis > face.axis ? axis - 1 : axis] ?? []);
}

/** The meshes of all the models along one axis of the box. */
export function dataAxes({ w, h, faces }: BoxData, axis: number): Axis[] {
  const ofFaces = [...faceAxes(faces, "model", axis), ...faceAxes(faces, "robin", axis)];
  return [w.polynomial.axes[axis], h.polynomial.axes[axis], ...ofFaces];
}
