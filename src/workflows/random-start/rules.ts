// Quadrature rules for a plan, on a ladder of levels. Each level is finer than the last everywhere.
import type { Axis } from "../../certify/h1/polynomials/axis.js";
import { indicesBelow } from "../../certify/h1/polynomials/cells.js";
import { productOf } from "../../certify/h1/polynomials/tensor.js";
import { sumOf, upTo } from "../../core/arrays.js";
import { randomStream } from "../../core/random.js";
import { type Ball, type Box, type Domain, normalOf, sidesOfDomain } from "../../problems/domain.js";
import { gaussLegendre } from "../../problems/gauss-legendre.js";
import { gaussBoundary, gaussInterior, sobolBoundary, sobolInterior } from "../../problems/quadrature.js";
import { type Rules, usesGauss } from "../../problems/quadrature-policy.js";

export interface RuleLadder {
  /** `mesh`: Gauss rules that follow the data's polynomial models. `gauss` and `sobol` know nothing of the data. */
  readonly kind: "mesh" | "gauss" | "sobol";
  /** About how many interior nodes the rule of a level has. */
  size(level: number): number;
  rules(level: number): Rules;
}

/** Gauss nodes along each side of a box at level 0, in one to five dimensions. */
const FIRST_ORDERS = [32, 18, 12, 7, 5];
/** A ball's rule has twice as many angles as radii, so it starts at a lower order. */
const BALL_SHARE = 0.75;
const FIRST_SOBOL_POINTS = 2048;
/** A mesh that needs more nodes than this at level 1 leaves no room for the sub-networks. */
const MOST_MESH_NODES = 150_000;

/** The factor on the nodes along each axis. In many dimensions it is small, so that the rules grow slowly. */
const growth = (dimension: number, level: number) => (dimension <= 3 ? 1.3 : 1.17) ** level;
const orderAt = (dimension: number, level: number) => FIRST_ORDERS[dimension - 1] * growth(dimension, level);

type Node = readonly [place: number, weight: number];

function productRule(axes: readonly (readonly Node[])[]) {
  const nodes = indicesBelow(axes.map(({ length }) => length)).map((at) => at.map((index, axis) => axes[axis][index]));
  return {
    points: nodes.flatMap((node) => node.map(([place]) => place)),
    weights: nodes.map((node) => productOf(node.map(([, weight]) => weight))),
  };
}

/** Each cell takes the nodes that the data need, or else its share of those that the sub-networks need. */
function cellOrders(axis: Axis, dimension: number, level: number): number[] {
  const side = axis.breaks[axis.cellCount] - axis.breaks[0];
  return axis.sizes.map((size, cell) => {
    const ofNetworks = orderAt(dimension, level) * Math.sqrt(axis.width(cell) / side);
    return Math.max(Math.ceil(size * growth(dimension, level)) + level + 1, Math.round(ofNetworks));
  });
}

function meshLadder(box: Box, mesh: readonly Axis[]): RuleLadder {
  const { dimension } = box;
  function rules(level: number): Rules {
    const axes = mesh.map((axis) =>
      cellOrders(axis, dimension, level).flatMap((order, cell) => {
        const { nodes, weights } = gaussLegendre(order, axis.breaks[cell], axis.breaks[cell + 1]);
        return upTo(order).map((index): Node => [nodes[index], weights[index]]);
      }),
    );
    const inside = productRule(axes);
    const faces = sidesOfDomain(box).map((side) => {
      const face = productRule(axes.with(side.axis, [[side.bounds[side.axis][0], 1]]));
      return { ...face, normals: face.weights.flatMap(() => normalOf(side)) };
    });
    const onFaces = (key: "points" | "weights" | "normals") => Float64Array.from(faces.flatMap((face) => face[key]));
    return {
      interior: { points: Float64Array.from(inside.points), weights: Float64Array.from(inside.weights) },
      boundary: { points: onFaces("points"), weights: onFaces("weights"), normals: onFaces("normals") },
    };
  }
  return {
    kind: "mesh",
    size: (level) => productOf(mesh.map((axis) => sumOf(cellOrders(axis, dimension, level)))),
    rules,
  };
}

/** `leastOrder` is what the data need, if that is known. */
function gaussLadder(domain: Domain, leastOrder?: number): RuleLadder {
  const { dimension, kind } = domain;
  const usual = FIRST_ORDERS[dimension - 1] * (kind === "ball" ? BALL_SHARE : 1);
  const order = (level: number) => Math.round(Math.max(usual, leastOrder ?? 0) * growth(dimension, level));
  // Nodes on a sphere are few, and no model says where its data need them.
  const boundaryOrder = (level: number) => order(level) * (kind === "ball" ? 2 : 1);
  return {
    kind: leastOrder === undefined ? "gauss" : "mesh",
    size: (level) => order(level) ** dimension * (kind === "box" ? 1 : 2),
    rules: (level) => ({
      interior: gaussInterior(domain, order(level)),
      boundary: gaussBoundary(domain, boundaryOrder(level)),
    }),
  };
}

function sobolLadder(domain: Domain): RuleLadder {
  const size = (level: number) => FIRST_SOBOL_POINTS * 2 ** level;
  function rules(level: number): Rules {
    const stream = randomStream(level, "rule of a plan");
    return {
      interior: sobolInterior(domain, size(level), stream),
      boundary: sobolBoundary(domain, size(level), stream),
    };
  }
  return { kind: "sobol", size, rules };
}

/** The order at which a polar rule is everywhere as dense as the mesh is where it is densest. */
function polarOrder({ radius }: Ball, mesh: readonly Axis[]): number {
  const densities = mesh.flatMap((axis) => axis.sizes.map((size, cell) => size / axis.width(cell)));
  return 2 * radius * Math.max(...densities);
}

export function ruleLadder(domain: Domain, mesh?: readonly Axis[]): RuleLadder {
  if (mesh && domain.kind !== "box-union") {
    const ladder = domain.kind === "box" ? meshLadder(domain, mesh) : gaussLadder(domain, polarOrder(domain, mesh));
    if (ladder.size(1) <= MOST_MESH_NODES) return ladder;
  }
  const suitsGauss = usesGauss(domain) || (domain.kind === "box" && domain.dimension <= FIRST_ORDERS.length);
  return suitsGauss ? gaussLadder(domain) : sobolLadder(domain);
}
