import fc from "fast-check";
import { expect, test } from "vitest";
import { formulaFunction } from "../../src/certify/h1/functions/formula-function.js";
import { openH1Enclosure } from "../../src/certify/h1/open.js";
import { parseSpatialFormula } from "../../src/formula/parse.js";
import { boxesOf, sidesOfDomain, volume } from "../../src/problems/domain.js";
import { checkProblem } from "../../src/problems/read.js";

const isSlow = import.meta.env.MODE === "slow";

const LINES = [-1, -0.5, -0.375, 0.25, 1, 2];
const whole = [LINES[0], LINES.at(-1)];
const gap = fc
  .tuple(fc.nat(4), fc.integer({ min: 1, max: 3 }))
  .map(([first, count]) => [LINES[first], LINES[Math.min(5, first + count)]]);

const domain = fc.oneof(
  {
    weight: 4,
    arbitrary: fc
      .array(fc.tuple(gap, gap), { minLength: 1, maxLength: 3 })
      .map((without) => ({ box: [whole, whole], without })),
  },
  { weight: 2, arbitrary: fc.array(gap, { minLength: 1, maxLength: 3 }).map((box) => ({ box })) },
);

const condition = fc.constantFrom(
  { dirichlet: "auto" },
  { neumann: "auto" },
  { robin: 0.05, neumann: "auto" },
  { robin: "20 + 10*sin(3*X + Y)", neumann: "auto" },
);

const cases = fc.record({
  domain,
  parts: fc.array(fc.record({ side: fc.nat(), isHalved: fc.boolean(), condition }), { maxLength: 3 }),
  rest: condition,
  solution: fc.constantFrom("exp(X*Y/2)*sin(3*Z)", "X^3 - 2*X*Y*Z", "1/(1.4 + X - Z/10)", "tanh(6*(X - 0.4)) + Y*Z"),
  reaction: fc.constantFrom("0", "0", "0.01", "100", "3 + X*Y"),
  share: fc.constantFrom(1, 1e-2, 1e-4),
  // A loose ratio leaves the reference coarse, so that its bound has to carry the enclosure.
  ratio: fc.constantFrom(1.01, 3),
});

/** The reader refuses a domain in pieces, and a condition that holds nowhere. */
function readOrSkip(source) {
  try {
    return checkProblem(source);
  } catch (fault) {
    fc.pre(!/piece|corner|nothing|holds nowhere/.test(fault.message));
    throw fault;
  }
}

function whereOf({ axis, bounds }, isHalved) {
  const position = `x${axis + 1} = ${bounds[axis][0]}`;
  if (bounds.length !== 2) return position;
  const [low, high] = bounds[1 - axis];
  return `${position}, ${low} < x${2 - axis} < ${isHalved ? (low + high) / 2 : high}`;
}

/** The norms of exp(x / 2) over some boxes. */
function normsOfExponential(boxes) {
  const onBox = ([[low, high], ...others]) =>
    others.reduce((product, [a, b]) => product * (b - a), Math.exp(high) - Math.exp(low));
  const l2 = Math.sqrt(boxes.reduce((sum, box) => sum + onBox(box), 0));
  return { l2, h1: l2 * Math.sqrt(1.25) };
}

/** The mean of exp(x) is the squared norm of exp(x / 2) over the volume. */
const meanFreeSolution = (region) => `exp(X) - ${normsOfExponential(boxesOf(region)).l2 ** 2 / volume(region)}`;

test("a manufactured solution is within the bound of the reference, and a known error is enclosed", () => {
  const holds = ({ domain, parts, rest, solution, reaction, share, ratio }) => {
    const region = readOrSkip({ domain, target: 0, order: 0 }).domain;
    const { dimension } = region;
    const named = (text) => String(text).replace(/[XYZ]/g, (name) => `x${("XYZ".indexOf(name) % dimension) + 1}`);
    const sides = sidesOfDomain(region);
    const boundary = [
      ...parts.map(({ side, isHalved, condition }) => ({
        where: whereOf(sides[side % sides.length], isHalved),
        ...condition,
      })),
      rest,
    ].map((entry) => ("robin" in entry ? { ...entry, robin: named(entry.robin) } : entry));
    const isPureNeumann = reaction === "0" && !boundary.some((entry) => "robin" in entry || "dirichlet" in entry);
    const exact = named(isPureNeumann ? meanFreeSolution(region) : solution);
    const enclosure = openH1Enclosure(readOrSkip({ domain, w: named(reaction), h: "auto", boundary, exact }));
    const functionOf = (text) => formulaFunction(parseSpatialFormula(text, { dimension }), dimension);

    const coarse = enclosure.reference({ tolerance: 1e30 });
    const distance = coarse.distanceFrom(functionOf(exact), { tolerance: coarse.bound.h1 / 1e4, deadline: Infinity });
    expect(distance.h1[0]).toBeLessThanOrEqual(coarse.bound.h1);

    const result = enclosure.enclose(functionOf(`${exact} + ${share}*exp(x1/2)`), { ratio });
    expect(result).toMatchObject({ ratioMet: true, contradictsExact: false });
    for (const [norm, size] of Object.entries(normsOfExponential(boxesOf(region)))) {
      expect(result[norm].lower).toBeLessThanOrEqual(share * size);
      expect(result[norm].upper).toBeGreaterThanOrEqual(share * size);
    }
  };
  fc.assert(fc.property(cases, holds), { numRuns: isSlow ? 120 : 8, seed: 17, endOnFailure: true });
}, 120_000);
