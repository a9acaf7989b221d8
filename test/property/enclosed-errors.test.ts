// Enclosures against errors that the test works out for itself, from solutions that the product is never given.
import { expect, test } from "vitest";
import { openH1Enclosure } from "../../src/certify/h1/open.js";
import { upTo } from "../../src/core/arrays.js";
import { randomStream } from "../../src/core/random.js";
import { decisiveFamilies } from "../support/manufactured/decisive.js";
import { drawPair } from "../support/manufactured/pairs.js";
import { measuresOf, ruleFor } from "../support/manufactured/quadrature.js";
import { jetOf } from "../support/manufactured/terms.js";
import { chainOf } from "../support/networks.js";

const SEED = Number(process.env.RITZBOUND_TEST_SEED ?? 20270102);
/** Under the default seed, each of these pairs misses if one term of the enclosure is dropped. */
const TELLING_PAIRS = [0, 6, 7, 13, 24, 25, 26, 57, 68, 69, 97, 107, 292, 329, 408, 440];
const PAIRS = import.meta.env.MODE === "slow" ? upTo(500) : TELLING_PAIRS;
const DRAWS_PER_FAMILY = import.meta.env.MODE === "slow" ? 10 : 1;
const LEAST_TIGHT_SHARE = 0.5;
/** They only cut long work short. Whatever is returned at a deadline must hold too. */
const SECONDS = { easy: 1.5, hard: 0.1 };
/** By dimension, how many ever closer references are checked. */
const REFERENCES = [0, 5, 2, 1];

/** The test does not know the reference's mesh, so it uses many small panels, and allows for their error. */
const REFERENCE_FINENESS = [undefined, { panels: 300, order: 4 }, { panels: 12, order: 4 }, { panels: 3, order: 5 }];
const REFERENCE_QUADRATURE_ERROR = 0.1;

function expectWithin(name, value, { lower, upper }) {
  expect(value, name).toBeGreaterThanOrEqual(lower);
  expect(value, name).toBeLessThanOrEqual(upper);
}

/** A coarse reference shows a missing term of its bound far sooner than the enclosure that is built on it. */
function checkReference(reference, { kind, region, solution, norms }) {
  const measures = reference.measures();
  for (const name of ["integral", "l2", "h1"]) {
    const [lower, upper] = measures[name];
    expectWithin(`the solution's ${name}`, norms[name], { lower, upper });
  }
  const { dimension } = kind;
  const rule = ruleFor(region, solution, REFERENCE_FINENESS[dimension]);
  const { value, gradient } = reference.at(rule.flatMap(({ point }) => point));
  const distance = measuresOf(rule, (point, index) =>
    jetOf(solution, point).map(
      (exact, part) => exact - (part === 0 ? value[index] : gradient[index * dimension + part - 1]),
    ),
  );
  const rounding = 1e-12 * norms.h1;
  expect((1 - REFERENCE_QUADRATURE_ERROR) * distance.h1 - rounding, "the reference's error").toBeLessThanOrEqual(
    reference.bound.h1,
  );
}

function checkEnclosure(result, { errors, norms }) {
  expectWithin("the H^1 error", errors.h1, result.h1);
  expectWithin("the L2 error", errors.l2, result.l2);
  expectWithin("the relative H^1 error", errors.h1 / norms.h1, result.relativeH1);
  expectWithin("the relative L2 error", errors.l2 / norms.l2, result.relativeL2);
}

/** Says whether the last enclosure has the ratio 1.01. */
function checkPair(pair) {
  const enclosure = openH1Enclosure(pair.problem);
  const maxSeconds = pair.isHard ? SECONDS.hard : SECONDS.easy;
  const enclose = (ratio) => {
    const result = enclosure.enclose(pair.network, { ratio, maxSeconds });
    if (result.standing === "enclosed") checkEnclosure(result, pair);
    return result;
  };
  let tolerance = Infinity;
  for (let count = 0; count < REFERENCES[pair.kind.dimension]; count++) {
    const reference = enclosure.reference({ tolerance, maxSeconds });
    if (reference.standing === "none") break;
    checkReference(reference, pair);
    tolerance = reference.bound.h1 / 10;
    if (count === 0 && !pair.isHard) enclose(3);
  }
  const { h1 } = enclose(1.01);
  return h1 !== undefined && h1.upper <= 1.01 * h1.lower;
}

test.each(decisiveFamilies)("the bound holds where it rests on %s", (name, draw) => {
  for (const index of upTo(DRAWS_PER_FAMILY)) {
    const { bound, error } = draw(randomStream(SEED, `${name} ${index}`));
    expect(bound).toBeLessThan(Infinity);
    // Some of these bounds are attained, so the rounding of the test's own sums must be allowed for.
    expect(bound).toBeGreaterThanOrEqual((1 - 1e-13) * error);
  }
});

test("no generated error lies outside its enclosure, and most enclosures are tight", { timeout: 1_200_000 }, () => {
  let tight = 0;
  for (const index of PAIRS) {
    const pair = drawPair(randomStream(SEED, `pair ${index}`));
    try {
      if (checkPair(pair)) tight++;
    } catch (cause) {
      throw new Error(`pair ${index}: ${JSON.stringify({ problem: pair.problem, network: pair.network })}`, { cause });
    }
  }
  expect(tight).toBeGreaterThan(LEAST_TIGHT_SHARE * PAIRS.length);
});

// This u0 is harmonic, and a first model of the boundary data ignores its ripple. The squared gradient of the ripple is
// (1e-7 k)^2 exp(2 k (x - 1)) with k = 128 pi, so the constant 8 has an error of 1e-7 sqrt(k / 2) = 1.4180e-6.
const rippled = "(8 + 1e-7*exp(128*pi*(x - 1))*sin(128*pi*y))";
const flux = "1e-7*128*pi*exp(128*pi*(x - 1))*(sin(128*pi*y)*n1 + cos(128*pi*y)*n2)";

test.each([
  ["Dirichlet data", [{ dirichlet: rippled }]],
  ["Neumann data", [{ where: "x = 0", dirichlet: rippled }, { neumann: flux }]],
  ["a Robin coefficient", [{ robin: `(8 - ${flux})/${rippled}`, neumann: 8 }]],
])("a faint ripple in %s is not lost", (_, boundary) => {
  const eight = chainOf([[[0, 0]], [8], "linear"]);
  const { h1 } = openH1Enclosure({ domain: { cube: 2 }, h: 0, boundary }).enclose(eight, { goal: 1e-3 });
  expect(h1.lower).toBeLessThan(1.419e-6);
  expect(h1.upper).toBeGreaterThan(1.417e-6);
});
