// Which condition holds where on the boundary.
import type { Expression } from "../formula/expression.js";
import { type Bounds, boxesOf, distanceTo, type FlatSidedDomain, type Side, sidesOfDomain } from "./domain.js";
import type { BoundaryPoints } from "./sampler.js";

/** du/dn = value, or u = value. The formula is in x1, ..., xd and n1, ..., nd. */
export interface PlainCondition {
  readonly kind: "neumann" | "dirichlet";
  readonly value: Expression;
}

/** du/dn + coefficient u = value, with a coefficient that is not negative. */
export interface RobinCondition {
  readonly kind: "robin";
  readonly coefficient: Expression;
  readonly value: Expression;
}

export type BoundaryCondition = PlainCondition | RobinCondition;

/** A flat piece of the boundary, on all of which one condition holds. */
export interface BoundaryPiece extends Side {
  readonly condition: BoundaryCondition;
}

/**
 * A domain cut into boxes that meet edge to edge. Each outer face of each box is one piece, so the pieces cover the
 * boundary once. Outside two dimensions there is one box.
 */
export interface DomainCut {
  readonly boxes: readonly Bounds[];
  readonly pieces: readonly BoundaryPiece[];
}

/** Whatever is not one plain condition that fixes the solution. */
export interface GeneralBoundary {
  /**
   * `robin` is one Robin condition all round, and `mixed` is several conditions of any kinds. `pure-neumann` is one or
   * more Neumann conditions with w = 0, for which the solution is that of mean zero.
   */
  readonly kind: "robin" | "mixed" | "pure-neumann";
  /** In the order of the file. Each holds on some piece. */
  readonly conditions: readonly BoundaryCondition[];
  /** Absent on a ball, which has one condition. */
  readonly cut?: DomainCut;
}

export type Boundary = PlainCondition | GeneralBoundary;

export const isPlainCondition = (boundary: Boundary): boundary is PlainCondition => !("conditions" in boundary);

export function conditionsOf(boundary: Boundary): readonly BoundaryCondition[] {
  return isPlainCondition(boundary) ? [boundary] : boundary.conditions;
}

export function hasCondition(boundary: Boundary, kind: BoundaryCondition["kind"]): boolean {
  return conditionsOf(boundary).some((condition) => condition.kind === kind);
}

/** The boxes and the pieces of the boundary, for conditions of any kind. */
export function cutOf(domain: FlatSidedDomain, boundary: Boundary): DomainCut {
  if (!isPlainCondition(boundary) && boundary.cut) return boundary.cut;
  const [condition] = conditionsOf(boundary);
  return { boxes: boxesOf(domain), pieces: sidesOfDomain(domain).map((side) => ({ ...side, condition })) };
}

/** For each point, the number of its condition in `conditionsOf`: that of the nearest piece with the point's normal. */
export function conditionNumbers(boundary: Boundary, dimension: number, at: BoundaryPoints): Int32Array {
  const numbers = new Int32Array(at.points.length / dimension);
  if (isPlainCondition(boundary) || !boundary.cut || boundary.conditions.length === 1) return numbers;
  const { cut, conditions } = boundary;
  return numbers.map((_, index) => {
    const point = at.points.subarray(index * dimension, (index + 1) * dimension);
    let nearest = cut.pieces[0];
    let least = Infinity;
    for (const piece of cut.pieces) {
      if (at.normals[index * dimension + piece.axis] !== piece.outward) continue;
      const distance = distanceTo(piece.bounds, point);
      if (distance >= least) continue;
      nearest = piece;
      least = distance;
    }
    return conditions.indexOf(nearest.condition);
  });
}
