import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { measuresOf } from "../../src/certify/problem/enclosures.js";
import { encloseRange } from "../../src/certify/search/range.js";
import { randomStream } from "../../src/core/random.js";
import { cutOf } from "../../src/problems/boundary.js";
import { boundaryData, boundaryValues } from "../../src/problems/data.js";
import { contains, measureOf, normalAt, surface, volume } from "../../src/problems/domain.js";
import { checkPoints } from "../../src/problems/points-file.js";
import { gaussBoundary, gaussInterior, integrate, sobolInterior } from "../../src/problems/quadrature.js";
import { gaussByCondition } from "../../src/problems/quadrature-policy.js";
import { checkProblem, readProblem } from "../../src/problems/read.js";
import { samplePoints } from "../../src/problems/sampler.js";
import { problemDigest } from "../../src/training/run/checkpoint.js";

const square = "domain: { box: [[0, 1], [0, 1]] }\n";
const less = (boxes) => `domain: { box: [[0, 3], [0, 3]], without: ${boxes} }\nh: 1\ndirichlet: 0`;
const parts = (list, rest = "h: 1") => `${square}${rest}\nboundary: [${list}]`;
const lShape = readProblem(readFileSync("examples/l-shape.yaml", "utf8")).domain;
const column = (points, axis) => points.filter((_, at) => at % 2 === axis);

describe("boxes less boxes", () => {
  test.each([
    ["[[[1, 2], [1, 2]]]", 8, 16],
    ["[[[1, 2], [2, 9]]]", 8, 14],
    ["[[[0.5, 2], [0.5, 2]], [[1, 2.5], [1, 2.5]]]", 5.5, 20],
  ])("without %s the area is %d and the boundary %d long", (boxes, area, length) => {
    const { domain } = readProblem(less(boxes));
    expect([volume(domain), surface(domain)]).toEqual([area, length]);
    expect(measuresOf(domain)).toEqual({
      volume: { seen: area, bound: area },
      surface: { seen: length, bound: length },
    });
    // The divergence theorem for the field (x^3, 0) ties the normals to both rules.
    const inside = gaussInterior(domain, 8);
    const rim = gaussBoundary(domain, 8);
    const flux = column(rim.points, 0).map((x, index) => x ** 3 * rim.normals[2 * index]);
    const divergence = column(inside.points, 0).map((x) => 3 * x * x);
    expect(integrate(rim, flux)).toBeCloseTo(integrate(inside, divergence), 10);
  });

  test("samples of the L-shape are uniform, and their normals point out", () => {
    const { interior, boundary } = samplePoints(lShape, { interior: 20000, boundary: 4000 }, 1);
    expect(column(interior, 0).reduce((sum, x) => sum + x) / 20000).toBeCloseTo(-1 / 6, 1.6);
    expect(column(boundary.points, 0).filter((x) => x === -1).length / 4000).toBeCloseTo(1 / 4, 1.4);
    const moved = (at, step) => [0, 1].map((axis) => boundary.points[at + axis] + step * boundary.normals[at + axis]);
    for (let at = 0; at < 400; at += 2) {
      expect([contains(lShape, moved(at, -1e-9)), contains(lShape, moved(at, 1e-9))]).toEqual([true, false]);
    }
    const sobol = sobolInterior(lShape, 4096, randomStream(0, "test"));
    expect(integrate(sobol, column(sobol.points, 1))).toBeCloseTo(-1 / 2, 2);
  });

  test("the cut between two boxes is no boundary, and the notch is outside", () => {
    const check = (inside, rim) => () => checkPoints({ interior: [inside], boundary: [rim] }, lShape);
    expect(check([0, -0.5], [0, -0.5])).toThrow(/must lie on the boundary/);
    expect(check([0.5, 0.5], [0, 0.5])).toThrow(/must lie in the domain/);
    expect(normalAt(lShape, [0.5, 0])).toEqual([0, 1]);
  });

  test("a formula is enclosed on the boxes alone", () => {
    const { h, domain } = readProblem("domain: { cube: 2, without: [[[0.5, 1], [0.5, 1]]] }\nh: x + y\ndirichlet: 0");
    const { upper } = encloseRange(h, domain);
    expect(upper).toBeGreaterThanOrEqual(1.5);
    expect(upper).toBeLessThan(1.6);
  });
});

describe("conditions by part", () => {
  const heated = parts(
    '{ where: "x = 0", dirichlet: 0 }, { where: "x = 1, 0.4 < y < 0.6", neumann: 5 }, { robin: 2, neumann: 0 }',
  );

  test("the pieces cover the boundary once, and rules break where the condition does", () => {
    const problem = readProblem(heated);
    const { boxes, pieces } = cutOf(problem.domain, problem.boundary);
    const lengths = { dirichlet: 0, neumann: 0, robin: 0 };
    for (const { bounds, condition } of pieces) lengths[condition.kind] += measureOf(bounds);
    expect(boxes.map((box) => box[1].join())).toEqual(["0,0.4", "0.4,0.6", "0.6,1"]);
    expect(lengths).toEqual({ dirichlet: 1, neumann: expect.closeTo(0.2, 14), robin: expect.closeTo(2.8, 14) });
    const rule = gaussByCondition(problem, 4);
    expect(integrate(rule, boundaryData(problem)(rule))).toBeCloseTo(1, 13);
    expect(integrate(rule, boundaryValues(problem)(rule).robin)).toBeCloseTo(5.6, 13);
  });

  test("a checkpoint tells problems apart by their conditions", () => {
    const digestOf = (text) => problemDigest(readProblem(text));
    expect(digestOf(heated.replace("0.6", "0.7"))).not.toBe(digestOf(heated));
    expect(digestOf(heated.replace("x = 0", "x=0"))).toBe(digestOf(heated));
  });

  test.each([
    [parts("{ dirichlet: 0 }"), "dirichlet"],
    [parts("{ robin: 0.0, neumann: 0 }", "w: 1\nh: 1"), "neumann"],
    [parts('{ where: "x = 0", dirichlet: sin(pi*y) }, { dirichlet: 0 }'), "mixed"],
    [parts('{ where: "x = 1", neumann: 1/x }, { dirichlet: 0 }'), "mixed"],
    [parts('{ where: "y = 0, 0.5 > x", dirichlet: step(x - 0.5) }, { neumann: 0 }'), "mixed"],
    [`${square}h: step(x - 0.3) - 0.7\nneumann: 0`, "pure-neumann"],
    ["domain: { cube: 6 }\nh: cos(pi*x1)\nneumann: 0", "pure-neumann"],
    ["domain: { cube: 1 }\nh: 1\nboundary: [{ where: x = 0, dirichlet: 1 }, { dirichlet: 0 }]", "mixed"],
    ["domain: { cube: 5 }\nh: auto\nexact: x1*x5\nboundary: [{ robin: 1 + x2, neumann: auto }]", "robin"],
  ])("%s is read as %s", (text, kind) => {
    expect(readProblem(text).boundary.kind).toBe(kind);
  });
});

test.each([
  [parts('{ where: "x = 0", dirichlet: 0 }'), /no condition on x1 = 1, 0 < x2 < 1/],
  [parts('{ where: "x = 2", dirichlet: 0 }, { neumann: 0 }'), /entry 1: .* matches no part .* x1 = 0, x1 = 1/],
  [parts('{ where: "x = 0, y = 0", dirichlet: 0 }, { neumann: 0 }'), /matches no part/],
  [parts('{ dirichlet: 0 }, { where: "x = 0", neumann: 0 }'), /entry 2 holds nowhere/],
  [parts('{ where: "x = y", dirichlet: 0 }'), /compare coordinates with numbers/],
  [parts('{ where: "x = 0 or x = 1", dirichlet: 0 }'), /two sides need two entries/],
  [parts("{ robin: 2 }"), /robin and neumann for du\/dn/],
  [parts('{ where: "y = 1", dirichlet: 1 }, { dirichlet: 0 }'), /Dirichlet data jump from . to . at x = \(., 1\)/],
  [parts("{ dirichlet: step(x - 0.3) }"), /jump from 0 to 1 at x = \(0.3, /],
  [parts("{ dirichlet: n1 }"), /Dirichlet data jump/],
  ["domain: { cube: 3 }\nh: 0\nboundary: [{ where: z = 0, dirichlet: x*y }, { dirichlet: 0 }]", /data jump/],
  ["domain: { cube: 3 }\nh: 0\nboundary: [{ where: 'z = 0, x < 0.5', dirichlet: 0 }]", /a whole face/],
  ["domain: { cube: 1 }\nh: -2\nboundary: [{ where: x = 0, dirichlet: 0 }, { robin: -1, neumann: 0 }]", /coercive/],
  [parts("{ robin: 0*x, neumann: 0 }"), /not coercive/],
  [parts("{ robin: 1, neumann: 0 }", "h: 1\nw: -30"), /Robin data needs w >= 0/],
  [parts("{ robin: 1, neumann: 1 }", "h: 0\nexact: x"), /exact gives du\/dn \+ robin u/],
  [`${square}h: 1\nneumann: 0.5`, /sum to about 3, so there is no solution/],
  ["domain: { cube: 200 }\nh: 1\nneumann: 0", /sum to about 1,/],
  [`${square}h: auto\nneumann: auto\nexact: x^2`, /mean of about 0.3333333333/],
  [`${square}h: 1\nrobin: 2`, /boundary: \[\{ robin: 2, neumann: x \}\]/],
  [`${parts("{ neumann: 0 }")}\ndirichlet: 0`, /in place of dirichlet/],
  ["domain: { polygon: [[0, 0], [1, 0], [0, 1]] }\nh: 1\ndirichlet: 0", /no key polygon.*without/],
  [
    "domain: { ball: { center: [0], radius: 1 } }\nh: 1\nboundary: [{ where: x = 1, dirichlet: 0 }]",
    /a ball takes one/,
  ],
  [less("[[[1, 2], [0, 3]]]"), /in pieces/],
  [less("[[[0.5, 1], [0.5, 1]], [[1, 2], [1, 2]]]"), /only at the corner \(1, 1\)/],
  [less("[[[4, 5], [0, 1]]]"), /removes nothing/],
  [less("[[[0, 3], [0, 3]]]"), /removes the whole/],
  [less("[[1, 2], [1, 2]]"), /list of 2-d boxes/],
  [less("[[[0, 0.3], [0, 1]], [[0.30000000000000004, 1], [0, 1]]]"), /too close together/],
])("%s is refused", (text, message) => {
  expect(() => readProblem(text)).toThrow(message);
});

test("Neumann data that balance are read, although every rule of even order misplaces their jump alike", () => {
  const problem = readProblem(`${square}h: step(x - 0.499) - 0.501\nneumann: 0`);
  expect(problem.boundary.kind).toBe("pure-neumann");
});

test.each([
  // Each peak has the integral 1, and falls between the points of every Gauss rule.
  { h: "1e8/pi*exp(-1e8*((x-0.3)^2+(y-0.6)^2))", neumann: "-1/4" },
  { h: "1e8*step(5e-5-abs(x-0.3))*step(5e-5-abs(y-0.6))", neumann: "-1/4" },
  { h: -2, neumann: "1e6/sqrt(pi)*exp(-1e12*(x-0.3)^2)" },
])("data that a narrow peak balances are accepted: $h", (data) => {
  expect(checkProblem({ domain: { cube: 2 }, ...data }).boundary.kind).toBe("pure-neumann");
});

test.each([
  { domain: { cube: 2 }, h: "1 + sin(20*x*y)", neumann: "x*n1" },
  { domain: { cube: 2 }, h: "1/sqrt(x)", neumann: 0 },
  { domain: { ball: { center: [0, 0, 0], radius: 1 } }, h: "exp(x)", neumann: "n3^2" },
])("data with no such peak that do not balance are refused: $h", (problem) => {
  expect(() => checkProblem(problem)).toThrow(/so there is no solution\.$/);
});

test("Dirichlet data that float64 cancels are compared by their true values", () => {
  // The first formula is y^2 to 18 digits, and 0 in float64.
  const beside = (dirichlet) => ({
    domain: { cube: 2 },
    h: 1,
    boundary: [{ where: "x = 0", dirichlet: "2e18*(1 - cos(1e-9*y))" }, { dirichlet }],
  });
  expect(checkProblem(beside("y^2")).boundary.kind).toBe("mixed");
  expect(() => checkProblem(beside(0))).toThrow(/jump from . to . at x = \(0, 1\)/);
});

test("one Dirichlet formula jumps at a corner if it uses the normal", () => {
  expect(() => checkProblem({ domain: { cube: 2 }, h: 1, boundary: [{ dirichlet: "n1" }] })).toThrow(/jump from/);
});
