// Where the neurons of one fit lie, and the points on which they are fitted: evenly, aimed, or in stretched coordinates.
import type { Reference } from "../../../certify/h1/reference.js";
import { sumOf } from "../../../core/arrays.js";
import type { RandomStream } from "../../../core/random.js";
import {
  type Bounds,
  boundingBox,
  boxesOf,
  boxWith,
  contains,
  type Domain,
  type FlatSidedDomain,
  measureOf,
  volume,
} from "../../../problems/domain.js";
import type { Rule } from "../../../problems/quadrature.js";
import { interiorRuleFor } from "../collocation.js";
import { flattestSlope } from "../flattest-slope.js";
import { Frame } from "../ridge-sum.js";
import { cellTree } from "./cell-tree.js";
import { Stretch } from "./stretch.js";

/** The cells' tolerance is a share of the expected error. The slope is in a cell's own frame. */
const AIMED = { tolerance: 0.01, neuronsPerCell: 6, slope: 0.4 };
const STRETCHED = { tolerance: 0.05, neuronsPerCell: 3.5, steepening: 1.4 };
/**
 * Above these relative errors the ridge grows in proportion, since small coefficients make a network cheaper to enclose.
 * Even neurons live on cancellation, so their ridge grows later, and only so far.
 */
const STRONGER_RIDGE_FROM = { aimed: 1e-8, even: 1e-7 };
const MOST_EVEN_RIDGE = 1e4;
const SHARE_ALONG_LEVELS = 0.75;
/** The share of the points that is spread by volume. The rest go to each cell alike. */
const SHARE_BY_VOLUME = 0.6;

export interface Layout {
  readonly stretch?: Stretch;
  /** The earlier ones are fit to stand alone. */
  readonly neurons: Float64Array;
  /** The ridge, as a multiple of the neurons' rounding. */
  readonly ridgeFactor: number;
  rule(points: number, stream: RandomStream): Rule;
}

export interface LayoutRequest {
  readonly domain: Domain;
  readonly reference: Reference;
  readonly count: number;
  /** The H^1 error that the fit is expected to have, and the same as a share of the solution's norm. */
  readonly error: number;
  readonly relativeError: number;
  readonly stream: RandomStream;
}

/** Random neurons over the whole domain, for smooth solutions. */
export function evenLayout({ domain, count, relativeError, stream }: LayoutRequest, steepening = 1): Layout {
  const ridgeFactor = Math.min(MOST_EVEN_RIDGE, Math.max(1, relativeError / STRONGER_RIDGE_FROM.even));
  return {
    neurons: new Frame(domain).draw(count, steepening * flattestSlope(domain, count, ridgeFactor), stream),
    ridgeFactor,
    rule: (points, pointStream) => interiorRuleFor(domain, points, pointStream),
  };
}

/** Whole numbers in proportion to the weights, which add up to the total. */
function shareOut(total: number, weights: readonly number[]): number[] {
  const perWeight = total / sumOf(weights);
  let reached = 0;
  return weights.map((weight) => {
    const before = Math.round(reached);
    reached += weight * perWeight;
    return Math.round(reached) - before;
  });
}

/** A rule on each box, with points in proportion to its share. On a ball, those outside are dropped. */
function ruleOnBoxes(domain: Domain, boxes: readonly Bounds[], shares: readonly number[]): Layout["rule"] {
  const { dimension } = domain;
  return (total, stream) => {
    const counts = shareOut(total, shares);
    const points: number[] = [];
    const weights: number[] = [];
    for (const [index, bounds] of boxes.entries()) {
      const rule = interiorRuleFor(boxWith(bounds), counts[index] + 1, stream);
      for (const [place, weight] of rule.weights.entries()) {
        const point = rule.points.subarray(place * dimension, (place + 1) * dimension);
        if (domain.kind === "ball" && !contains(domain, point)) continue;
        points.push(...point);
        weights.push(weight);
      }
    }
    return { points: Float64Array.from(points), weights: Float64Array.from(weights) };
  };
}

/** Neurons whose fronts cross the cell. Some run along the reference's level sets, and the rest in any direction. */
function neuronsIn(bounds: Bounds, count: number, request: Pick<LayoutRequest, "domain" | "reference" | "stream">) {
  const { domain, reference, stream } = request;
  const frame = new Frame(boxWith(bounds));
  const neurons = frame.draw(count, AIMED.slope, stream);
  const width = domain.dimension + 1;
  for (let neuron = 0; neuron < count; neuron++) {
    const place = bounds.map(() => stream.uniform(-1, 1));
    const point = place.map((offset, axis) => frame.centre[axis] + offset * frame.halves[axis]);
    if (stream.uniform(0, 1) > SHARE_ALONG_LEVELS || !contains(domain, point)) continue;
    const direction = Array.from(reference.at(point).gradient, (slope, axis) => slope * frame.halves[axis]);
    const length = (AIMED.slope * stream.uniform(0.5, 1)) / Math.hypot(...direction);
    if (!Number.isFinite(length)) continue;
    const weights = direction.map((entry) => length * entry);
    neurons.fill(0, neuron * width, (neuron + 1) * width);
    frame.move(neurons, neuron, [...weights, -sumOf(weights.map((weight, axis) => weight * place[axis]))]);
  }
  return neurons;
}

/** Neurons as steep as the cells are small, for fronts and thin layers. */
export function aimedLayout(request: LayoutRequest): Layout {
  const { domain, reference, count, error, relativeError } = request;
  const { dimension } = domain;
  const { cells, leaves } = cellTree(domain, reference, AIMED.tolerance * error, count / AIMED.neuronsPerCell);
  // It takes about (side / width)^(d - 1) directions to cancel fronts of some width away from their cell.
  // So small cells get many neurons, unless there are too few in all for that.
  const needs = cells.map(({ bounds }) => (measureOf(bounds) / volume(domain)) ** ((1 - dimension) / dimension));
  const counts = shareOut(
    count,
    needs.map((need) => Math.min(need, count / need) ** 2),
  );
  const neurons = cells.flatMap(({ bounds }, index) => [...neuronsIn(bounds, counts[index], request)]);
  // Steep fronts run on through large cells, so those need points too.
  const byVolume = dimension === 1 ? 0 : SHARE_BY_VOLUME;
  const boxes = leaves.map(({ bounds }) => bounds);
  const shares = boxes.map((box) => (byVolume * measureOf(box)) / volume(domain) + (1 - byVolume) / boxes.length);
  return {
    neurons: Float64Array.from(neurons),
    ridgeFactor: Math.max(1, relativeError / STRONGER_RIDGE_FROM.aimed),
    rule: ruleOnBoxes(domain, boxes, shares),
  };
}

/** Even neurons in stretched coordinates, for peaks, corners and layers along the sides. */
export function stretchedLayout(domain: FlatSidedDomain, request: LayoutRequest): Layout {
  const { reference, count, error } = request;
  const { cells } = cellTree(domain, reference, STRETCHED.tolerance * error, count / STRETCHED.neuronsPerCell);
  const stretch = new Stretch(
    boundingBox(domain),
    cells.map(({ bounds }) => bounds),
  );
  const boxes = boxesOf(domain).map((box) => stretch.ofBox(box));
  const rule = ruleOnBoxes(domain, boxes, boxes.map(measureOf));
  return {
    ...evenLayout({ ...request, domain: boxWith(stretch.ofBox(boundingBox(domain))) }, STRETCHED.steepening),
    stretch,
    rule: (points, stream) => stretch.pullBack(rule(points, stream)),
  };
}
