// Composite Gauss rules on boxes and balls, cut wherever some terms have a kink, a spike or a layer.
import { gaussLegendre } from "../../../src/problems/gauss-legendre.js";
import { dot } from "./terms.js";

/** Each plane is where weights . x equals its level. */
function planesOf(terms) {
  return terms
    .flatMap(({ ridges }) => ridges)
    .flatMap(({ profile, weights, origin }) =>
      (profile.breaks ?? []).map((t) => ({ weights, level: t + dot(weights, origin) })),
    );
}

/** The pairs of node and weight on equal panels, which are cut again at the breaks. */
function lineRule([low, high], breaks, { panels, order }) {
  const even = Array.from({ length: panels }, (_, index) => low + ((high - low) * index) / panels);
  const ends = [...new Set([...even, ...breaks.filter((x) => x > low && x < high), high])].sort((a, b) => a - b);
  return ends.slice(1).flatMap((end, index) => {
    const { nodes, weights } = gaussLegendre(order, ends[index], end);
    return Array.from(nodes, (node, at) => [node, weights[at]]);
  });
}

/** Where the planes that no later coordinate moves cross the line along the next axis. */
function crossings(planes, head) {
  const axis = head.length;
  return planes
    .filter(({ weights }) => weights.findLastIndex((weight) => weight !== 0) === axis)
    .map(({ weights, level }) => (level - dot(head, weights)) / weights[axis]);
}

/** In a rectangle, the x at which a slanted line meets a level one or a side. */
function corners(planes, box) {
  const slanted = planes.filter(({ weights }) => weights.length === 2 && !weights.includes(0));
  const level = planes.filter(({ weights }) => weights[0] === 0);
  return slanted.flatMap(({ weights: [a, b], level: c }) =>
    [...box[1], ...crossings(level, [0])].map((y) => (c - b * y) / a),
  );
}

function iterated(dimension, ruleAfter) {
  let rule = [{ point: [], weight: 1 }];
  for (let axis = 0; axis < dimension; axis++) {
    rule = rule.flatMap(({ point, weight }) =>
      ruleAfter(point).map(([node, share]) => ({ point: [...point, node], weight: weight * share })),
    );
  }
  return rule;
}

function boxRule(box, planes, fineness) {
  return iterated(box.length, (head) => {
    const breaks = [...crossings(planes, head), ...(head.length === 0 ? corners(planes, box) : [])];
    return lineRule(box[head.length], breaks, fineness);
  });
}

/** Each chord is run through by an angle, which takes away the roots at its ends. Kinks must lie across the first axis. */
function ballRule({ center, radius }, planes, fineness) {
  return iterated(center.length, (head) => {
    const middle = center[head.length];
    const half = Math.sqrt(head.reduce((rest, x, axis) => rest - (x - center[axis]) ** 2, radius ** 2));
    const breaks = crossings(planes, head).map((x) => Math.asin((x - middle) / half));
    return lineRule([-Math.PI / 2, Math.PI / 2], breaks, fineness).map(([angle, weight]) => [
      middle + half * Math.sin(angle),
      weight * half * Math.cos(angle),
    ]);
  });
}

/** Points with their weights, on a ball or on some boxes. */
export function ruleFor({ ball, boxes }, terms, fineness) {
  const planes = planesOf(terms);
  return ball ? ballRule(ball, planes, fineness) : boxes.flatMap((box) => boxRule(box, planes, fineness));
}

/** The integral and the norms of a function that is given by its value and partial derivatives at each point. */
export function measuresOf(rule, jetAt) {
  let integral = 0;
  let ofValues = 0;
  let ofAll = 0;
  for (const [index, { point, weight }] of rule.entries()) {
    const jet = jetAt(point, index);
    integral += weight * jet[0];
    ofValues += weight * jet[0] ** 2;
    ofAll += weight * dot(jet, jet);
  }
  return { integral, l2: Math.sqrt(ofValues), h1: Math.sqrt(ofAll) };
}
