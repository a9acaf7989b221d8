// An equation on a box, with polynomial models in place of its data.
import type { Model } from "../models/model.js";
import type { Axis } from "../polynomials/axis.js";
import type { Box } from "../polynomials/cells.js";
import type { Coercivity } from "../residual-bound.js";
import type { Face } from "./faces.js";

export interface BoxConstants {
  readonly box: Box;
  readonly condition: "neumann" | "dirichlet";
  readonly coercivity: Coercivity;
  /** The trace constant. */
  readonly tau: number;
}

export interface FaceData extends Face {
  /** In L2 for Neumann data, and in H^1 for Dirichlet data. */
  readonly model: Model;
}

export interface BoxData extends BoxConstants {
  readonly w: Model;
  /** A load, so part of its error may be an oscillation. */
  readonly h: Model;
  readonly faces: readonly FaceData[];
}

/** The meshes of all the models along one axis of the box. */
export function dataAxes({ w, h, faces }: BoxData, axis: number): Axis[] {
  const ofFaces = faces
    .filter((face) => face.axis !== axis)
    .map((face) => face.model.polynomial.axes[axis > face.axis ? axis - 1 : axis]);
  return [w.polynomial.axes[axis], h.polynomial.axes[axis], ...ofFaces];
}
