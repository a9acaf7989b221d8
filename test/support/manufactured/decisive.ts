// Families in which one term of the bound on a reference carries the whole error. The solver would make most terms small
// together, so here the reference is coarse on purpose. Each draw gives a proved bound and the true error.

import { ballCoercivity } from "../../../src/certify/h1/ball/ball-constants.js";
import { BallFrame } from "../../../src/certify/h1/ball/ball-frame.js";
import { BallPolynomial } from "../../../src/certify/h1/ball/ball-polynomial.js";
import { asResiduals, mismatchesOf } from "../../../src/certify/h1/ball/ball-residuals.js";
import { DataModels } from "../../../src/certify/h1/box/data-models.js";
import { boxMajorant } from "../../../src/certify/h1/box/majorant.js";
import { valuesAtPoints } from "../../../src/certify/h1/box/point-values.js";
import { formulaFunction } from "../../../src/certify/h1/functions/formula-function.js";
import { modelOf } from "../../../src/certify/h1/models/model.js";
import { openH1Enclosure } from "../../../src/certify/h1/open.js";
import { sidesOfBox } from "../../../src/certify/h1/parts/friedrichs.js";
import { liftBound } from "../../../src/certify/h1/parts/lift.js";
import { PiecewisePolynomial } from "../../../src/certify/h1/polynomials/piecewise-polynomial.js";
import { EnclosedTensor } from "../../../src/certify/h1/polynomials/tensor.js";
import { coercivityOf, residualBound, traceBound } from "../../../src/certify/h1/residual-bound.js";
import { sumOf, upTo } from "../../../src/core/arrays.js";
import { checkProblem } from "../../../src/problems/read.js";
import { measuresOf, ruleFor } from "./quadrature.js";

const FINENESS = [undefined, { panels: 40, order: 10 }, { panels: 4, order: 12 }];

/** The bound on a box for a constant v and a constant flux. `jet` gives the solution's value and partial derivatives. */
function withConstants({ box, v = 0, flux = 0, ...data }, jet) {
  const problem = checkProblem({ domain: { box }, h: 0, ...data });
  const models = new DataModels(problem, problem.domain).first(Infinity);
  const constant = (value) => PiecewisePolynomial.constant(box, value);
  const fluxes = box.map(() => constant(flux));
  const rule = ruleFor({ boxes: [box] }, [], FINENESS[box.length]);
  const error = measuresOf(rule, (point) => jet(...point).map((part, index) => (index === 0 ? part - v : part))).h1;
  return { bound: boxMajorant(models, constant(v), fluxes).bound, error };
}

/** The first reference, whose models of the data ignore a faint feature. */
function withFirstModels(region, data, jet) {
  const domain = region.ball ? { ball: region.ball } : { box: region.boxes[0] };
  const reference = openH1Enclosure({ domain, ...data }).reference({ tolerance: Infinity });
  const dimension = (region.ball?.center ?? region.boxes[0]).length;
  const rule = ruleFor(region, [], FINENESS[dimension]);
  const { value, gradient } = reference.at(rule.flatMap(({ point }) => point));
  const ofReference = (index, part) => (part === 0 ? value[index] : gradient[index * dimension + part - 1]);
  const error = measuresOf(rule, (point, index) =>
    jet(...point).map((exact, part) => exact - ofReference(index, part)),
  );
  return { bound: reference.bound.h1, error: error.h1 };
}

const centred = (half) => [[-half, half]];

/** -u'' + u = 0 with u' = 1 at both ends. */
function evenFlow(stream, flux) {
  const half = stream.uniform(0.2, 2);
  const jet = (x) => [Math.sinh(x) / Math.cosh(half), Math.cosh(x) / Math.cosh(half)];
  return withConstants({ box: centred(half), w: 1, neumann: "n1", flux }, jet);
}

const ON_BOXES = {
  "the residual": (stream) => {
    const k = Math.PI * (1 + stream.index(3));
    const jet = (x) => [Math.cos(k * x), -k * Math.sin(k * x)];
    return withConstants({ box: [[0, 1]], w: 1, h: `(1 + ${k}^2)*cos(${k}*x)`, neumann: 0 }, jet);
  },
  "the gap between the flux and the gradient": (stream) => evenFlow(stream, 1),
  "the mismatch of the flux": (stream) => evenFlow(stream, 0),
  "the trace constant": (stream) => {
    const half = stream.uniform(0.01, 0.1);
    const jet = (x) => [Math.cosh(x) / Math.sinh(half), Math.sinh(x) / Math.sinh(half)];
    return withConstants({ box: centred(half), w: 1, neumann: 1 }, jet);
  },
  kappa: (stream) => {
    const w = stream.uniform(0.001, 0.5);
    return withConstants({ box: centred(1), w, h: 1, neumann: 0 }, () => [1 / w, 0]);
  },
  "the mean of v": (stream) => withConstants({ box: centred(1), neumann: 0, v: stream.uniform(1, 9) }, () => [0, 0]),
  "K for a large w": (stream) => {
    const k = stream.uniform(40, 100);
    const jet = (x) => [Math.cosh(k * x) / Math.cosh(k / 2), (k * Math.sinh(k * x)) / Math.cosh(k / 2)];
    return withConstants({ box: centred(0.5), w: k * k, dirichlet: 1 }, jet);
  },
  "K near resonance": (stream) => {
    const k = Math.PI - stream.uniform(1e-4, 1e-3);
    const jet = (x) => [Math.cos(k * x) / Math.cos(k / 2), (-k * Math.sin(k * x)) / Math.cos(k / 2)];
    return withConstants({ box: centred(0.5), w: -k * k, dirichlet: 1 }, jet);
  },
  "the lift's values": (stream) => withConstants({ box: centred(stream.uniform(20, 50)), dirichlet: 1 }, () => [1, 0]),
  "the lift's slope across a face": (stream) =>
    withConstants({ box: centred(stream.uniform(0.01, 0.1)), dirichlet: "x" }, (x) => [x, 1]),
  "the slope of the Dirichlet mismatch": (stream) => {
    const k = stream.uniform(200, 300);
    const decay = (x) => Math.exp(-k * x);
    const jet = (x, y) => [Math.sin(k * y), -k * Math.sin(k * y), k * Math.cos(k * y)].map((part) => part * decay(x));
    return withConstants(
      {
        box: [
          [0, 0.2],
          [0, 0.2],
        ],
        dirichlet: `exp(-${k}*x)*sin(${k}*y)`,
      },
      jet,
    );
  },
  /** Robin data on both sides of a thin strip make u0 fall steeply, where the lift falls slowly. */
  "the Robin coefficient's part of W": (stream) => {
    const k = stream.uniform(40, 60);
    const half = 5e-5;
    const rate = Math.hypot(1, k);
    const jet = (x, y) =>
      [
        Math.cosh(rate * (1 - x)) * Math.cos(k * y),
        -rate * Math.sinh(rate * (1 - x)) * Math.cos(k * y),
        -k * Math.cosh(rate * (1 - x)) * Math.sin(k * y),
      ].map((part) => part / Math.cosh(rate));
    const boundary = [
      { where: "x = 0", dirichlet: `cos(${k}*y)` },
      { where: "x = 1", neumann: 0 },
      { robin: k * Math.tan(k * half), neumann: 0 },
    ];
    return withConstants({ box: [[0, 1], ...centred(half)], w: 1, boundary }, jet);
  },
  /**
   * u0 is 1 on a short piece of one side of the unit square, with w = 1. It has the mean 1 there, so its norm is at least
   * the inverse of the norm of that mean as a functional on H^1, which a cosine series gives.
   */
  "the lifts on the edges that are not Dirichlet's": (stream) => {
    const length = stream.uniform(1e-3, 2e-3);
    const squaredNorm = sumOf(
      upTo(100_000).map((order) => {
        const k = Math.PI * order;
        const squaredMean = order === 0 ? 1 : 2 * (Math.sin(k * length) / (k * length)) ** 2;
        return squaredMean / (Math.hypot(1, k) * Math.tanh(Math.hypot(1, k)));
      }),
    );
    const boxes = [
      [0, length],
      [length, 1],
    ].map((side) => [side, [0, 1]]);
    const lift = liftBound(boxes, [{ ...sidesOfBox(boxes[0])[2], value: Math.sqrt(length), slope: 0 }]);
    return { bound: residualBound(coercivityOf(0, [1, 1]), { lift }), error: 1 / Math.sqrt(squaredNorm) };
  },
};

const OFFSET = 8;

/** 8 + size (1 - r^2)^2 cos(k x) on the unit disc or interval, where it meets 8 with no slope. */
function faintInside(stream, dimension) {
  const size = stream.uniform(1e-9, 1e-8);
  const k = stream.uniform(6, 9);
  const squares = dimension === 1 ? "x^2" : "(x^2 + y^2)";
  const rest = `(1 - ${squares})`;
  const ofWave = `(8*${squares} - ${4 * dimension}*${rest} - ${k}^2*${rest}^2)*cos(${k}*x)`;
  return {
    value: `(${OFFSET} + ${size}*${rest}^2*cos(${k}*x))`,
    laplacian: `${size}*(${ofWave} + 8*${k}*x*${rest}*sin(${k}*x))`,
    jet(...point) {
      const depth = 1 - Math.hypot(...point) ** 2;
      const slopes = point.map((x) => -4 * size * x * depth * Math.cos(k * point[0]));
      slopes[0] -= size * k * depth ** 2 * Math.sin(k * point[0]);
      return [OFFSET + size * depth ** 2 * Math.cos(k * point[0]), ...slopes];
    },
  };
}

/** The harmonic function 8 + size exp(k (x - 1)) sin(k y). */
function faintOnBoundary(stream) {
  const size = stream.uniform(1e-9, 1e-8);
  const k = stream.uniform(6, 9);
  const growth = `${size}*exp(${k}*(x - 1))`;
  return {
    value: `(${OFFSET} + ${growth}*sin(${k}*y))`,
    flux: `${k}*${growth}*(sin(${k}*y)*n1 + cos(${k}*y)*n2)`,
    jet(x, y) {
      const height = size * Math.exp(k * (x - 1));
      return [OFFSET + height * Math.sin(k * y), k * height * Math.sin(k * y), k * height * Math.cos(k * y)];
    },
  };
}

/** In each, only one datum shows the faint feature. */
const INSIDE = {
  h: ({ value, laplacian }) => ({ w: 1, h: `${value} - ${laplacian}`, neumann: 0 }),
  "h under Dirichlet data": ({ value, laplacian }) => ({ w: 1, h: `${value} - ${laplacian}`, dirichlet: OFFSET }),
  w: ({ value, laplacian }) => ({ w: `(${OFFSET} + ${laplacian})/${value}`, h: OFFSET, neumann: 0 }),
};
const ON_BOUNDARY = {
  "Dirichlet data": ({ value }) => ({ dirichlet: value }),
  "Robin data": ({ value, flux }) => ({ robin: 1, neumann: `${value} + ${flux}` }),
  "the Robin coefficient": ({ value, flux }) => ({ robin: `(${OFFSET} - ${flux})/${value}`, neumann: OFFSET }),
};

const DISC = { ball: { center: [0, 0], radius: 1 } };
const SHAPES = [
  {
    name: "a box",
    inside: { boxes: [centred(1)] },
    dimension: 1,
    bounded: {
      boxes: [
        [
          [0, 1],
          [0, 1],
        ],
      ],
    },
  },
  { name: "a ball", inside: DISC, dimension: 2, bounded: DISC },
];

const ofModels = SHAPES.flatMap(({ name, inside, dimension, bounded }) => [
  ...Object.entries(INSIDE).map(([datum, dataOf]) => [
    `the model's error of ${datum} on ${name}`,
    (stream) => {
      const solution = faintInside(stream, dimension);
      return withFirstModels(inside, dataOf(solution), solution.jet);
    },
  ]),
  ...Object.entries(ON_BOUNDARY).map(([datum, conditionOf]) => [
    `the model's error of ${datum} on ${name}`,
    (stream) => {
      const solution = faintOnBoundary(stream);
      return withFirstModels(bounded, { h: 0, boundary: [conditionOf(solution)] }, solution.jet);
    },
  ]),
]);

const ON_BALLS = {
  /** The first reference has the degree 4, so it cannot follow the real part of (x + i y)^6. */
  "the lift on a ball": (stream) => {
    const size = stream.uniform(1, 9);
    const jet = (x, y) =>
      [
        x ** 6 - 15 * x ** 4 * y ** 2 + 15 * x ** 2 * y ** 4 - y ** 6,
        6 * x ** 5 - 60 * x ** 3 * y ** 2 + 30 * x * y ** 4,
        -30 * x ** 4 * y + 60 * x ** 2 * y ** 3 - 6 * y ** 5,
      ].map((part) => size * part);
    return withFirstModels(DISC, { h: 0, dirichlet: `${size}*(x^6 - 15*x^4*y^2 + 15*x^2*y^4 - y^6)` }, jet);
  },
  /** With no Neumann data, no model's error but that of the coefficient can cover the feature. */
  "the model's error of a Robin coefficient alone on a ball": (stream) => {
    const { value, flux, jet } = faintOnBoundary(stream);
    const boundary = [{ robin: `(2 - ${flux})/${value}`, neumann: 0 }];
    return withFirstModels(DISC, { h: 4, boundary }, (x, y) =>
      jet(x, y).map((part, index) => part + [1 - x * x - y * y, -2 * x, -2 * y][index]),
    );
  },
  /** v is 0 on a short interval, where u0 = cosh(x) / sinh(radius). */
  "the trace constant on a ball": (stream) => {
    const radius = stream.uniform(0.01, 0.1);
    const problem = checkProblem({ domain: { ball: { center: [0], radius } }, w: 1, h: 0, neumann: 1 });
    const frame = new BallFrame(problem.domain);
    const [zero, one] = [0, 1].map((value) =>
      BallPolynomial.truncating(frame, 0, new EnclosedTensor([1], Float64Array.of(value))),
    );
    const tau = traceBound(1 / radius, 1);
    const residuals = asResiduals(mismatchesOf(zero, { w: one, h: zero, g: one, boundary: "neumann" }), "neumann", tau);
    return {
      bound: residualBound(ballCoercivity(problem, problem.domain, tau), residuals),
      error: Math.sqrt(Math.sinh(2 * radius)) / Math.sinh(radius),
    };
  },
};

/** A coarse model on the unit interval, and the measures of what it misses. `breaks` are those of the function. */
function coarseModel(text, jet, request, breaks = []) {
  const { h } = checkProblem({ domain: { cube: 1 }, w: 1, h: text, neumann: 0 });
  const model = modelOf(formulaFunction(h, 1), [[0, 1]], { norm: "l2", ...request });
  const ends = [...new Set([...model.polynomial.axes[0].breaks, ...breaks])].sort((a, b) => a - b);
  const boxes = ends.slice(1).map((end, index) => [[ends[index], end]]);
  const rule = ruleFor({ boxes }, [], { panels: 1, order: 12 });
  const points = rule.map(({ point }) => point[0]);
  const { value, gradient } = valuesAtPoints(model.polynomial, points);
  const missedAt = ([x], index) => jet(x).map((exact, part) => exact - [value, gradient][part][index]);
  return { model, missed: measuresOf(rule, missedAt) };
}

function coarseStep(stream, isLoad = true) {
  const place = stream.uniform(0.2, 0.8);
  return coarseModel(`step(x - ${place})`, (x) => [Number(x > place)], { tolerance: 0.3, isLoad }, [place]);
}

function coarseKink(stream) {
  const place = stream.uniform(0.4, 0.6);
  const jet = (x) => [Math.abs(x - place), Math.sign(x - place)];
  return coarseModel(`abs(x - ${place})`, jet, { norm: "h1", tolerance: 2 }, [place]);
}

const closestOf = (cases) =>
  cases.reduce((closest, next) => (next.error / next.bound > closest.error / closest.bound ? next : closest));

const OF_COARSE_MODELS = {
  /** The miss is decisive only where the tails happen to be far below the tolerance, so the closest of many counts. */
  "what a model misses at its nodes": (stream) => {
    const cases = upTo(40).map(() => {
      const slope = 10 ** stream.uniform(-5, -3);
      const text = `sin(x)^2 + cos(x)^2 + ${slope}*x`;
      const { model, missed } = coarseModel(text, (x) => [1 + slope * x], { tolerance: 10 ** stream.uniform(-4, -2) });
      return { bound: model.errors.l2, error: missed.l2 };
    });
    return closestOf(cases);
  },
  /** The series of a slow function falls so fast that the tail for even one node more would be too small. */
  "the tail for the nodes that a cell takes": (stream) => {
    const cases = upTo(40).map(() => {
      const rate = 10 ** stream.uniform(-3, -2);
      const jet = (x) => [Math.exp(rate * x), rate * Math.exp(rate * x)];
      const request = { norm: "h1", tolerance: 10 ** stream.uniform(-8, -4) };
      const { model, missed } = coarseModel(`exp(${rate}*x)`, jet, request);
      return { bound: model.errors.h1, error: missed.h1 };
    });
    return closestOf(cases);
  },
  "the error of a rough cell's mean": (stream) => {
    const { model, missed } = coarseStep(stream);
    return { bound: model.error, error: Math.abs(missed.integral) };
  },
  "the range of a rough cell": (stream) => {
    const { model, missed } = coarseStep(stream, false);
    return { bound: model.errors.l2, error: missed.l2 };
  },
  "the range of a rough cell's slopes": (stream) => {
    const { model, missed } = coarseKink(stream);
    return { bound: model.errors.h1, error: missed.h1 };
  },
  "the range of an affine model's values": (stream) => {
    const { model, missed } = coarseKink(stream);
    return { bound: model.errors.l2, error: missed.l2 };
  },
  "the spread about a rough cell's mean": (stream) => {
    const { model, missed } = coarseStep(stream);
    return { bound: model.errors.l2, error: missed.l2 };
  },
};

/** Pairs of a term's name and a function that draws a case from a stream. */
export const decisiveFamilies = [...[ON_BOXES, ON_BALLS, OF_COARSE_MODELS].flatMap(Object.entries), ...ofModels];
