// The true error of a model is found here in plain float64, from closed forms and a quadrature of its own.
import fc from "fast-check";
import { expect, test } from "vitest";
import { formulaFunction } from "../../src/certify/h1/functions/formula-function.js";
import { modelOf } from "../../src/certify/h1/models/model.js";
import { parseSpatialFormula } from "../../src/formula/parse.js";
import { gaussLegendre } from "../../src/problems/gauss-legendre.js";

const numRuns = import.meta.env.MODE === "slow" ? 2100 : 150;

/** Functions of one variable, with a feature of sharpness k at c. `cuts` are where the quadrature must break. */
const shapes = {
  wave: (c, k) => ({
    text: (x) => `sin(${k}*(${x}-${c}))`,
    at: (x) => [Math.sin(k * (x - c)), k * Math.cos(k * (x - c))],
    cuts: [0.25, 0.5, 0.75],
  }),
  spike: (c, k) => ({
    text: (x) => `exp(-(${k ** 3}*(${x}-${c}))^2)`,
    at: (x) => [1, -2 * k ** 6 * (x - c)].map((factor) => factor * Math.exp(-((k ** 3 * (x - c)) ** 2))),
    cuts: [-7, -2, 2, 7].map((widths) => c + widths / k ** 3),
  }),
  kink: (c, k) => ({
    text: (x) => `${k}*abs(${x}-${c})+${x}`,
    at: (x) => [k * Math.abs(x - c) + x, k * Math.sign(x - c) + 1],
    cuts: [c],
  }),
  jump: (c, k) => ({ text: (x) => `${k}*step(${x}-${c})`, at: (x) => [x > c ? k : 0, 0], cuts: [c] }),
  // The second term is a multiple of P_4, so the rule of four nodes on [0, 1] cannot see it.
  hidden: (_, k) => ({
    text: (x) => `${x}+${k}e-7*(35*(2*${x}-1)^4-30*(2*${x}-1)^2+3)`,
    at: (x) => {
      const t = 2 * x - 1;
      return [x + k * 1e-7 * (35 * t ** 4 - 30 * t ** 2 + 3), 1 + k * 1e-7 * (280 * t ** 3 - 120 * t)];
    },
    cuts: [],
  }),
};

const factor = fc
  .record({
    shape: fc.constantFrom(...Object.keys(shapes)),
    centre: fc.integer({ min: 1, max: 99 }),
    sharpness: fc.integer({ min: 1, max: 20 }),
  })
  .map(({ shape, centre, sharpness }) => shapes[shape](centre / 100, sharpness));

const factors = fc.array(factor, { minLength: 1, maxLength: 2 });
const limits = {
  tolerance: fc.constantFrom(1, 1e-2, 1e-5, 1e-8),
  mostCells: fc.constantFrom(1, 4, 30),
  mostNodesPerSide: fc.constantFrom(4, 12, 24),
};

function legendreAt(t, count) {
  const values = [1, t];
  const slopes = [0, 1];
  for (let k = 1; k < count; k++) {
    values.push(((2 * k + 1) * t * values[k] - k * values[k - 1]) / (k + 1));
    slopes.push((k + 1) * values[k] + t * slopes[k]);
  }
  return [values.slice(0, count), slopes.slice(0, count)];
}

/** Nodes along one axis, each with the factor's value and slope, and those of its cell's basis. */
function samplesAlong(axis, { at, cuts }) {
  return axis.sizes.flatMap((size, cell) => {
    const [low, high] = axis.side(cell);
    const ends = [low, ...cuts.filter((x) => x > low && x < high), high];
    return ends.slice(1).flatMap((end, piece) => {
      const { nodes, weights } = gaussLegendre(26, ends[piece], end);
      return Array.from(nodes, (x, node) => {
        const [values, slopes] = legendreAt((2 * (x - low)) / (high - low) - 1, size);
        const basis = [values, slopes.map((slope) => (2 * slope) / (high - low))];
        return { x, weight: weights[node], f: at(x), basis, first: axis.starts[cell] };
      });
    });
  });
}

const NO_SECOND_AXIS = [{ weight: 1, f: [1, 0], basis: [[1], [0]], first: 0 }];

/** The integral of `integrand(f - p, x)`, or with a derivative of f - p in its place. */
function integral({ axes, coefficients }, parts, [xOrder, yOrder], integrand) {
  const [alongX, alongY = NO_SECOND_AXIS] = axes.map((axis, i) => samplesAlong(axis, parts[i]));
  const columns = axes[1]?.length ?? 1;
  let sum = 0;
  for (const x of alongX) {
    const line = Array.from({ length: columns }, (_, column) =>
      x.basis[xOrder].reduce(
        (total, value, k) => total + value * coefficients.midpoints[(x.first + k) * columns + column],
        0,
      ),
    );
    for (const y of alongY) {
      const p = y.basis[yOrder].reduce((total, value, k) => total + value * line[y.first + k], 0);
      sum += x.weight * y.weight * integrand(x.f[xOrder] * y.f[yOrder] - p, x.x);
    }
  }
  return sum;
}

/** `offset` moves every value at a node, and widens its radius to match. */
function modelOfProduct(parts, options, offset = 0) {
  const dimension = parts.length;
  const text = parts.map((part, axis) => `(${part.text(`x${axis + 1}`)})`).join("*");
  const f = formulaFunction(parseSpatialFormula(text, { dimension }), dimension);
  const valuesAt = (nodes, allowedError) => {
    const { midpoints, radii } = f.valuesAt(nodes, allowedError);
    return {
      midpoints: midpoints.map((value) => value + offset),
      radii: radii.map((radius) => radius + 1.001 * offset),
    };
  };
  return modelOf(
    { ...f, valuesAt },
    parts.map(() => [0, 1] as const),
    options,
  );
}

/** What the float64 of this file may add. */
const NOISE = 1e-11;

test("a model's errors are never understated", () => {
  const options = fc.record({ norm: fc.constantFrom("l2", "h1"), ...limits });
  fc.assert(
    fc.property(factors, options, fc.constantFrom(0, 0, 1e-4), (parts, options, offset) => {
      const { polynomial, errors } = modelOfProduct(parts, options, offset);
      const squared = (orders) => integral(polynomial, parts, orders, (difference) => difference ** 2);
      const l2 = Math.sqrt(squared([0, 0]));
      expect(l2).toBeLessThanOrEqual(errors.l2 + NOISE);
      if (errors.h1 < Infinity) {
        expect(Math.sqrt(l2 ** 2 + squared([1, 0]) + squared([0, 1]))).toBeLessThanOrEqual(errors.h1 + NOISE);
      }
    }),
    { numRuns },
  );
});

test("a load's error and oscillation bound its action on cosines", () => {
  const jump = fc.integer({ min: 1, max: 99 }).map((centre) => [shapes.jump(centre / 100, 1)]);
  fc.assert(
    fc.property(fc.oneof(jump, factors), fc.record(limits), fc.integer({ min: 0, max: 2 }), (parts, options, waves) => {
      const { polynomial, error, oscillation } = modelOfProduct(parts, { ...options, norm: "l2", isLoad: true });
      const frequency = waves * Math.PI;
      const action = integral(polynomial, parts, [0, 0], (difference, x) => difference * Math.cos(frequency * x));
      const size = waves === 0 ? 1 : Math.SQRT1_2;
      expect(Math.abs(action)).toBeLessThanOrEqual(size * (error + frequency * oscillation) + NOISE);
    }),
    { numRuns: numRuns / 3 },
  );
});
