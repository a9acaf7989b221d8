// Blocked Cholesky factorisation. The kernels do all but the tiles on the diagonal.
import { STRIP } from "./kernels.js";
import { placeOf, stripCount, type Triangle } from "./triangle.js";
import type { Workspace } from "./workspace.js";

/** Factors the leading `size` rows and columns of one tile in place; false at a pivot that is not positive. */
function factorTile(tile: Float64Array, size: number): boolean {
  for (let row = 0; row < size; row++) {
    const start = row * STRIP;
    if (!(tile[start + row] > 0)) return false;
    const pivot = Math.sqrt(tile[start + row]);
    for (let column = row; column < size; column++) tile[start + column] /= pivot;
    for (let below = row + 1; below < size; below++) {
      const multiple = tile[start + below];
      for (let column = below; column < size; column++) tile[below * STRIP + column] -= multiple * tile[start + column];
    }
  }
  return true;
}

/**
 * The R with R' R = S + shift I, for the symmetric S whose upper half is given; undefined if in float64 that matrix
 * is not positive definite. R lasts until the workspace's next Cholesky factor.
 */
export function cholesky(workspace: Workspace, symmetric: Triangle, shift: number): Triangle | undefined {
  const { size } = symmetric;
  const factor = workspace.triangle("cholesky", size);
  factor.entries.set(symmetric.entries);
  for (let index = 0; index < size; index++) factor.entries[placeOf(index, index)] += shift;
  const strips = stripCount(size);
  for (let panel = 0; panel < strips; panel++) {
    const corner = panel * STRIP;
    const remaining = strips - panel;
    workspace.set({ panel });
    if (panel > 0) workspace.run("eliminate", factor, remaining, remaining * corner * STRIP ** 2);
    if (!factorTile(factor.entries.subarray(placeOf(corner, corner)), Math.min(STRIP, size - corner))) return undefined;
    workspace.run("substitute", factor, remaining - 1, remaining * STRIP ** 3);
  }
  return factor;
}
