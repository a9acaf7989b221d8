// Gauss-Legendre rules whose errors are proved each time that one is built.
import { twoTo } from "../../../arithmetic/taylor/outward.js";
import { gaussLegendre } from "../../../problems/gauss-legendre.js";
import { legendreValues, valueError } from "./legendre.js";
import { addPairs, exactSum, multiplyPairs, type Pair, pairOf } from "./pairs.js";

export interface GaussRule {
  /** In ascending order within [-1, 1]. Each is within NODE_ERROR of the true node. */
  readonly nodes: readonly Pair[];
  /** They sum to 1. Each is within WEIGHT_ERROR of the true weight, as a share of it. */
  readonly weights: Float64Array;
}

export const MOST_GAUSS_NODES = 200;
export const NODE_ERROR = twoTo(-82);
export const WEIGHT_ERROR = twoTo(-49);

/** Each step doubles the digits, or adds those of a double, so two leave only rounding. */
const NEWTON_STEPS = 2;

/** 1 - t^2, to a rounding or so even near the ends. */
const oneLessSquare = (t: Pair): number => -addPairs(multiplyPairs(t, t), pairOf(-1)).high;

function polishedRoot(count: number, guess: number): Pair {
  let root = pairOf(guess);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const values = legendreValues(root, count + 1);
    const slope = (count * (values[count - 1].high - root.high * values[count].high)) / oneLessSquare(root);
    root = addPairs(root, pairOf(-values[count].high / slope));
  }
  return root;
}

/** Whether P_count certainly changes sign within NODE_ERROR of the point. */
function isNearRoot(count: number, point: Pair): boolean {
  const [before, after] = [-NODE_ERROR / 2, NODE_ERROR / 2].map(
    (shift) => legendreValues(exactSum(point.high, point.low + shift), count + 1)[count].high,
  );
  return before * after < 0 && Math.min(Math.abs(before), Math.abs(after)) > 2 * valueError(count, 0);
}

/** The weight is (1 - t^2) / (n P_(n-1)(t))^2. Eight roundings and two checked errors stay within WEIGHT_ERROR. */
function weightAt(count: number, node: Pair): number | undefined {
  const previous = legendreValues(node, count)[count - 1].high;
  const numerator = oneLessSquare(node);
  const doubt = (2 * valueError(count - 1, NODE_ERROR)) / Math.abs(previous) + (4 * NODE_ERROR) / numerator;
  const root = count * previous;
  return doubt < WEIGHT_ERROR / 4 ? numerator / (root * root) : undefined;
}

function provedRule(count: number): GaussRule {
  const guesses = gaussLegendre(count).nodes;
  const nodes = new Array<Pair>(count);
  const weights = new Float64Array(count);
  const failure = () => new Error(`The Gauss rule of ${count} nodes could not be proved.`);
  for (let index = 0; 2 * index < count; index++) {
    const mirror = count - 1 - index;
    const node = index === mirror ? pairOf(0) : polishedRoot(count, guesses[index]);
    const weight = weightAt(count, node);
    if (weight === undefined || !isNearRoot(count, node)) throw failure();
    nodes[mirror] = { high: -node.high, low: -node.low };
    nodes[index] = node;
    weights[mirror] = weight;
    weights[index] = weight;
  }
  // Nodes that lie apart are near different roots, so none is missing.
  if (!nodes.every((node, index) => index === 0 || node.high - nodes[index - 1].high > 1e-9)) throw failure();
  return { nodes, weights };
}

const rules = new Map<number, GaussRule>();

/** The rule that is exact for polynomials of degree below twice `count`. */
export function gaussRule(count: number): GaussRule {
  const rule = rules.get(count) ?? provedRule(count);
  rules.set(count, rule);
  return rule;
}
