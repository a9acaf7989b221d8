// Draws a problem, whose solution is withheld from it, and a network near that solution.
import { measuresOf, ruleFor } from "./quadrature.js";
import { dot, formulasOf, jetOf, profiles, ridge, tanhDifference, term } from "./terms.js";

/** By dimension. */
const FINENESS = [undefined, { panels: 16, order: 12 }, { panels: 4, order: 12 }, { panels: 2, order: 12 }];

const pick = (stream, choices) => choices[stream.index(choices.length)];

/** Cells of a grid of 3 x 3 that are left out: an L-shape, a notch and a hole. */
const GAPS = [
  [2, 2],
  [1, 0],
  [1, 1],
];

function drawRegion(stream, dimension, shape) {
  const size = pick(stream, [0.125, 1, 1, 1, 6]);
  const corner = Array.from({ length: dimension }, () => size * pick(stream, [0, -0.5, 1.3]));
  const box = corner.map((low) => [low, low + size * (shape === "ball" ? 1 : pick(stream, [1, 1, 0.4]))]);
  if (shape === "box") return { size, box, boxes: [box], domain: { box } };
  if (shape === "ball") {
    const ball = { center: corner.map((low) => low + size / 2), radius: size / 2 };
    return { size, box, ball, domain: { ball } };
  }
  const lines = box.map(([low, high]) => [low, low + 0.3 * (high - low), low + 0.55 * (high - low), high]);
  const cellAt = (indices) => indices.map((index, axis) => lines[axis].slice(index, index + 2));
  const gap = pick(stream, GAPS);
  const kept = [0, 1, 2].flatMap((i) => [0, 1, 2].map((j) => [i, j])).filter((cell) => `${cell}` !== `${gap}`);
  return { size, box, boxes: kept.map(cellAt), domain: { box, without: [cellAt(gap)] } };
}

/** Random places and directions, on the scale of the region. */
function geometryOf(stream, { box, size, ball }) {
  return {
    box,
    size,
    shortest: Math.min(...box.map(([low, high]) => high - low)),
    dimension: box.length,
    corner: box.map(([low]) => low),
    axis: ball ? 0 : stream.index(box.length),
    point: () => box.map(([low, high]) => low + stream.uniform(0.2, 0.8) * (high - low)),
    slanted: (rate) => box.map(() => (rate * stream.uniform(0.3, 1) * pick(stream, [-1, 1])) / size),
    along: (axis, rate) => box.map((_, other) => (other === axis ? rate / size : 0)),
  };
}

/** The part of the solution that the network lacks. Its H^1 norm is about `share` on a region of size 1. */
const FEATURES = {
  none: () => [],
  kink: (_, { axis, along, point }, share) => [term(share, ridge(profiles.kink, along(axis, 1), point()))],
  jump: (_, { axis, along, point }, share) => [term(share, ridge(profiles.jump, along(axis, 1), point()))],
  ripple: (stream, { axis, along, point }, share) => {
    const rate = stream.uniform(4, 14);
    return [term(share / rate, ridge(profiles.sin, along(axis, rate), point()))];
  },
  spike(stream, { axis, along, point }, share) {
    const width = pick(stream, [1e-1, 1e-2, 1e-4, 1e-6]);
    return [term(share * Math.sqrt(width), ridge(profiles.spike, along(axis, 1 / width), point()))];
  },
  "round spike"(stream, { along, point }, share) {
    const width = pick(stream, [1e-1, 1e-3, 1e-6]);
    const centre = point();
    return [term(share, ...[0, 1].map((axis) => ridge(profiles.spike, along(axis, 1 / width), centre)))];
  },
  /** It is below 1e-19 of its height on the boundary, so the boundary data leave it out. */
  bump(stream, { box, shortest, size, along }, share) {
    const rate = size / (shortest * pick(stream, [0.02, 0.06]));
    const centre = box.map(([low, high]) => low + stream.uniform(0.43, 0.57) * (high - low));
    return [term(share, ...box.map((_, axis) => ridge(profiles.spike, along(axis, rate), centre)))];
  },
  /** It solves the equation with h = 0 for a constant w, so only the boundary data show it. */
  layer(stream, { dimension, size, corner, along, point }, share, w) {
    const waves = dimension > 1 ? stream.uniform(2, dimension === 2 ? 14 : 6) : 0;
    const rate = Math.sqrt(waves ** 2 + w * size ** 2);
    const across = dimension > 1 ? [ridge(profiles.sin, along(1, waves), point())] : [];
    return [term(share, ridge(profiles.decay, along(0, rate), corner), ...across)];
  },
};

function neuronOf(coefficient, activation, weights, bias) {
  const output = { weights: [[1]], biases: [0], activation: "linear" };
  return { coefficient, layers: [{ weights: [weights], biases: [bias], activation }, output] };
}

const constantOf = (value, dimension) => neuronOf(value, "linear", new Array(dimension).fill(0), 1);

/** One neuron, as a term and as a sub-network. */
function unit(amplitude, activation, weights, origin) {
  return {
    terms: [term(amplitude, ridge(profiles[activation], weights, origin))],
    subnetworks: [neuronOf(amplitude, activation, weights, -dot(weights, origin))],
  };
}

/** The part of the network that the solution lacks. */
const FLAWS = {
  /** A constant network has an exact model, so the reference's bound alone makes the enclosure's width. */
  shift: (_, { dimension }, share) => ({ terms: [term(share)], subnetworks: [constantOf(share, dimension)] }),
  tanh: (_, { slanted, point }, share) => unit(share, "tanh", slanted(3), point()),
  relu: (_, { axis, along, point }, share) => unit(share, "relu", along(axis, 1), point()),
  "slanted relu": (_, { slanted, point }, share) => unit(share, "relu", slanted(1), point()),
  cancelling(stream, { slanted, point }, share) {
    const { terms, subnetworks } = unit(pick(stream, [1e4, 1e8]), "tanh", slanted(2), point());
    const [{ amplitude, ridges }] = terms;
    const [{ weights, origin }] = ridges;
    const bias = -dot(weights, origin);
    const shifted = bias + share / amplitude;
    return {
      terms: [term(amplitude, ridge(tanhDifference(shifted - bias), weights, origin))],
      subnetworks: [neuronOf(amplitude, "tanh", weights, shifted), { ...subnetworks[0], coefficient: -amplitude }],
    };
  },
};

/** The solution stays near this, so that formulas may divide by it. */
const OFFSET = 8;

/** The last two are so faint that a first model of the data ignores them, and only that model's error covers them. */
const FEATURE_SHARES = [1, 1e-2, 1e-4, 1e-7, 1e-8];

/** w and h. `value` and `laplacian` are the formulas of the solution. */
const EQUATIONS = {
  constant: ({ value, laplacian }, w) => ({ w, h: `(${w})*${value} - ${laplacian}` }),
  cancelling: ({ value, laplacian }, w) => ({
    w,
    h: `(1e8 + (${w})*${value}) - ${laplacian} - 1e8*(sin(x1)^2 + cos(x1)^2)`,
  }),
  variable({ value, laplacian }, w, { size, point }) {
    const varying = `${w}*(1 + abs(x1 - (${point()[0]}))/${size})`;
    return { w: varying, h: `${varying}*${value} - ${laplacian}` };
  },
  /** Only w shows the solution's features. */
  "constant load"({ value, laplacian }, _, { size }) {
    const h = 40 / size ** 2;
    return { w: `(${h} + ${laplacian})/${value}`, h };
  },
};

function robinOf(stream, { value, flux }, size) {
  const load = 80 / size;
  // As with a constant h, only the coefficient then shows the features.
  if (stream.index(2)) return { robin: `(${load} - ${flux})/${value}`, neumann: load };
  const robin = pick(stream, [`${0.1 / size}`, `(2 + sin(5*x1/${size}))`]);
  return { robin, neumann: `${flux} + ${robin}*${value}` };
}

function boundaryOf(stream, condition, formulas, { box, size }) {
  const dirichlet = { dirichlet: formulas.value };
  const neumann = { neumann: formulas.flux };
  const robin = robinOf(stream, formulas, size);
  if (condition === "dirichlet") return dirichlet;
  if (condition === "robin") return { boundary: [robin] };
  if (condition !== "by part") return neumann;
  const [bottom, top] = box.at(-1);
  const part = box.length === 2 && stream.index(2) ? `, ${bottom} < x2 < ${bottom + 0.45 * (top - bottom)}` : "";
  const left = { where: `x1 = ${box[0][0]}${part}`, ...dirichlet };
  const rest = pick(stream, [robin, neumann]);
  if (box.length === 1) return { boundary: [left, rest] };
  return { boundary: [left, { where: `x2 = ${box[1][0]}`, ...pick(stream, [robin, dirichlet]) }, rest] };
}

/** A constant w. Small and negative ones make kappa small. */
function drawReaction(stream, { shape, condition, equation, feature }, size) {
  if (condition === "pure neumann") return 0;
  const choices = condition === "neumann" || equation === "variable" ? [1e-3, 1, 100] : [0, 0, 1, 100];
  const mayBeNegative =
    condition === "dirichlet" && shape !== "union" && equation === "constant" && feature !== "layer";
  if (mayBeNegative) choices.push(-9.5);
  return pick(stream, choices) / size ** 2;
}

function featuresFor(dimension, shape) {
  const features = ["ripple", "layer", "layer", "kink"];
  if (dimension < 3 && shape !== "union") features.push("bump", "bump");
  if (shape === "ball") return features;
  return [...features, "jump", "spike", dimension === 2 ? "round spike" : "jump"];
}

function equationsFor(dimension, condition, feature) {
  // The reader's check that such data balance would take seconds in extended precision.
  if (condition === "pure neumann" && dimension > 1) return ["constant"];
  const equations = ["constant", "constant", "constant", "cancelling"];
  if (condition === "pure neumann" || feature === "layer") return equations;
  return [...equations, "variable", ...(feature.includes("spike") ? [] : ["constant load", "constant load"])];
}

function drawKind(stream) {
  const dimension = pick(stream, [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3]);
  const shape = pick(stream, ["box", "box", "ball", dimension === 2 ? "union" : "ball"]);
  const conditions = ["neumann", "neumann", "dirichlet", "dirichlet", "dirichlet", "robin", "pure neumann"];
  const condition = pick(stream, shape === "ball" ? conditions : [...conditions, "by part", "by part"]);
  const feature = pick(stream, featuresFor(dimension, shape));
  const equation = pick(stream, equationsFor(dimension, condition, feature));
  const flaws = ["shift", "shift", "tanh", "tanh", "cancelling", "cancelling", "relu"];
  const flaw = pick(stream, dimension === 2 && shape !== "ball" ? [...flaws, "slanted relu"] : flaws);
  return { dimension, shape, condition, feature, equation, flaw };
}

/** Whether the enclosure narrows only slowly. On a ball one polynomial must follow everything. */
function isHard({ shape, feature, equation, flaw }) {
  if (shape === "ball") return feature === "kink" || flaw === "relu" || equation === "variable";
  return flaw === "slanted relu" || (shape === "union" && feature.includes("spike"));
}

/** The solution and the network share a smooth part. `solution` is a list of terms, and `norms` and `errors` are true. */
export function drawPair(stream) {
  const kind = drawKind(stream);
  const region = drawRegion(stream, kind.dimension, kind.shape);
  const geometry = geometryOf(stream, region);
  const w = drawReaction(stream, kind, region.size);
  const isFlat = kind.condition !== "pure neumann" && stream.index(2) === 0;
  const shared = isFlat ? [] : [unit(1, "linear", geometry.slanted(1), geometry.point())];
  if (stream.index(4) === 0) shared.push(unit(0.5, "sin", geometry.slanted(2), geometry.point()));
  // A tall bump would make that w negative.
  const shares = FEATURE_SHARES.slice(kind.feature === "bump" && kind.equation === "constant load" ? 2 : 0);
  const feature = FEATURES[kind.feature](stream, geometry, pick(stream, shares), w);
  const flaw = FLAWS[kind.flaw](stream, geometry, pick(stream, [1, 1e-2, 1e-4]));

  const rule = ruleFor(region, [...feature, ...flaw.terms], FINENESS[kind.dimension]);
  const measure = (terms) => measuresOf(rule, (point) => jetOf(terms, point));
  const smooth = shared.flatMap(({ terms }) => terms);
  const meanOf = (terms) => measure(terms).integral / measure([term(1)]).integral;
  const offset = kind.condition === "pure neumann" ? -meanOf([...smooth, ...feature]) : OFFSET;
  const solution = [term(offset), ...smooth, ...feature];
  const formulasUnless = (unseen) => formulasOf(kind.feature === unseen ? [term(offset), ...smooth] : solution);
  const constant = constantOf(offset, kind.dimension);
  return {
    kind,
    isHard: isHard(kind),
    region,
    solution,
    problem: {
      domain: region.domain,
      ...EQUATIONS[kind.equation](formulasUnless("layer"), w, geometry),
      ...boundaryOf(stream, kind.condition, formulasUnless("bump"), region),
    },
    network: { subnetworks: [constant, ...[...shared, flaw].flatMap(({ subnetworks }) => subnetworks)] },
    norms: measure(solution),
    errors: measure([...flaw.terms, ...feature.map(({ amplitude, ridges }) => term(-amplitude, ...ridges))]),
  };
}
