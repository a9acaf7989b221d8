import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { whyDataAreUnseen, whyExactIsUnseen } from "../../../src/certify/problem/sampled-ranges.js";
import { checkProblem, readProblem } from "../../../src/problems/read.js";

const terms = (dimension, term, operator) =>
  Array.from({ length: dimension }, (_, k) => term(`x${k + 1}`)).join(operator);
const squares = (dimension) => terms(dimension, (x) => `${x}^2`, "+");
const cube = (dimension) => ({ cube: dimension });
const ball = (dimension) => ({ ball: { center: new Array(dimension).fill(0), radius: 1 } });
const neumann = (domain, exact, w = 1) => ({ domain, w, exact, h: "auto", neumann: "auto" });
const dirichlet = (domain, exact) => ({ domain, exact, h: "auto", dirichlet: "auto" });
const withSource = (domain, h) => ({ domain, w: 1, h, neumann: 0 });
const spike = (dimension, sharpness) => `exp(-${sharpness}*(${terms(dimension, (x) => `(${x}-0.3)^2`, "+")}))`;

describe("the rule for sampled figures", () => {
  it.each([
    [
      "a sum of sines",
      dirichlet(
        cube(5),
        terms(5, (x) => `sin(pi*${x})`, "+"),
      ),
    ],
    [
      "a product of sines",
      dirichlet(
        cube(10),
        terms(10, (x) => `sin(pi*${x})`, "*"),
      ),
    ],
    [
      "a product of parabolas",
      dirichlet(
        cube(6),
        terms(6, (x) => `${x}*(1-${x})`, "*"),
      ),
    ],
    [
      "a sum of 100 cosines",
      withSource(
        cube(100),
        terms(100, (x) => `cos(pi*${x})`, "+"),
      ),
    ],
    ["a paraboloid in 100 dimensions", dirichlet(cube(100), squares(100))],
    ["a paraboloid on a ball", dirichlet(ball(30), squares(30))],
    ["a Gaussian in 5 dimensions", neumann(cube(5), `exp(-(${squares(5)})/2)`)],
    ["a Gaussian in 10 dimensions", neumann(cube(10), `exp(-(${squares(10)})/10)`)],
    ["a wave on a ball", { ...dirichlet(ball(5), "sin(x1*x2 + x3) + x4*x5"), w: 1 }],
    ["products of pairs", dirichlet(cube(10), "x1*x2 + x3*x4 + x5*x6 + x7*x8 + x9*x10")],
    ["a harmonic function", dirichlet(cube(4), "exp(x1)*cos(x2) + x3*x4")],
    ["a high power", dirichlet(cube(2), "2^40*(x*(1-x)*y*(1-y))^10")],
    ["the same, respelt", dirichlet(cube(2), "(4*x-4*x^2)^10*(1-(2*y-1)^2)^10")],
    ["a front", dirichlet(cube(2), "atan(20*(sqrt((x+0.05)^2+(y+0.05)^2)-0.7))")],
    ["Runge's function", neumann(cube(2), "1/(1 + 4*((x - 0.4)^2 + (y - 0.5)^2))")],
    ["a variable w", neumann(ball(3), "exp(x*y)*cos(z + x)", "2 + x*y")],
    ["a product that vanishes on the boundary", dirichlet(cube(5), `x1 + ${terms(5, (x) => `sin(pi*${x})`, "*")}`)],
    ["a harmonic factor", withSource(cube(4), "1 + x3*(exp(x1)*cos(x2) - cos(x2)*exp(x1))")],
    ["a factor that vanishes on the sphere", dirichlet(ball(4), `x2 + (1 - (${squares(4)}))*cos(x1)`)],
    ["a quotient", neumann(cube(5), `(1 + x1*x2)/(2 + ${squares(5)})`)],
    ["a kink", withSource(cube(4), "abs(x1 - x2)")],
  ])("passes %s", (_, source) => {
    const problem = checkProblem(source);
    expect(whyDataAreUnseen(problem)).toBeUndefined();
    expect(whyExactIsUnseen(problem)).toBeUndefined();
  });

  it.each([
    ["mass in a far corner", withSource(cube(50), `1+${terms(50, (x) => `(5*${x}^4)`, "*")}`), /h = .* far larger/],
    ["a spike", withSource(cube(5), `1 + 1e6*${spike(5, 1e4)}`), /h = .* far larger/],
    ["a spike in 100 dimensions", withSource(cube(100), `x1 + ${spike(100, 1e4)}`), /slope of h/],
    ["a low spike on a wave", withSource(cube(4), `sin(3*x1) + 0.1*${spike(4, 1e6)}`), /slope of h/],
    ["a low spike on a constant", withSource(cube(4), `1000 + ${spike(4, 1e4)}`), /slope of h/],
    ["a faint term", withSource(cube(4), `sin(3*x1) + 1e-6*${spike(4, 1e4)}`), /part .*exp.* of h/],
    ["a faint spike in a product", withSource(cube(4), `sin(3*x1)*(1 + 1e-6*${spike(4, 1e4)})`), /part .* of h/],
    ["a faint spike in an argument", withSource(cube(4), `cos(x1 + 1e-6*${spike(4, 1e4)})`), /part .* of h/],
    ["a faint peak in a divisor", withSource(cube(4), `x2*(x1 + 1e-14/(1e-6 + ${squares(4)}))`), /part .* of h/],
    [
      "a faint spike of many mild factors",
      withSource(cube(20), `x2*(x1 + 1e-6*${terms(20, (x) => `exp(-9*(${x}-0.3)^2)`, "*")})`),
      /part .* of h/,
    ],
    [
      "a faint spike in a product on the boundary",
      { domain: cube(4), h: 0, dirichlet: `x4*(1 + 1e-6*${spike(3, 1e5)})` },
      /part .* of dirichlet/,
    ],
    ["a spike in w", { ...withSource(ball(4), 1), w: `1 + 100*${spike(4, 1e5)}` }, /w = /],
    [
      "a spike of roots",
      withSource(cube(1), "1e14*(sqrt((x-0.3)^2+2e-14)*2-sqrt((x-0.3)^2+1e-14)-sqrt((x-0.3)^2+3e-14))"),
      /h = /,
    ],
    ["a sliver", withSource(cube(4), "1 + step(x1 - 0.3) - step(x1 - 0.3000001)"), /may jump/],
    ["a ramp on the boundary", { domain: cube(2), h: 0, dirichlet: "max(0,1-1000*x)" }, /slope of dirichlet/],
    ["a jump on the boundary", { domain: cube(2), h: 0, dirichlet: "1-step(x)" }, /dirichlet .* may jump/],
    ["a spike on a sphere", { domain: ball(4), h: 0, dirichlet: "x2 + exp(1e6*(x1 - 1))" }, /slope of dirichlet/],
  ])("refuses %s", (_, source, reason) => {
    expect(whyDataAreUnseen(checkProblem(source))).toMatch(reason);
  });

  it("passes every shipped example", () => {
    const files = readdirSync("examples").filter((name) => name.endsWith(".yaml"));
    const problems = files.map((name) => readProblem(readFileSync(`examples/${name}`, "utf8")));
    expect(problems.length).toBeGreaterThan(10);
    expect(problems.flatMap((problem) => whyDataAreUnseen(problem) ?? whyExactIsUnseen(problem) ?? [])).toEqual([]);
  });

  it("refuses a spike in exact", () => {
    const problem = checkProblem(neumann(cube(2), `x + y + ${spike(2, 1e6)}`));
    expect(whyExactIsUnseen(problem)).toMatch(/slope of exact/);
    const faint = checkProblem(neumann(cube(4), `sin(3*x1)*(1 + 1e-6*${spike(4, 1e4)})`));
    expect(whyExactIsUnseen(faint)).toMatch(/part .* of exact/);
  });
});
