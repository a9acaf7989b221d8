import { describe, expect, it } from "vitest";
import { compileBatch } from "../../src/formula/batch.js";
import { boundaryData, fieldOf, interiorData, onBoundary } from "../../src/problems/data.js";
import { checkProblem } from "../../src/problems/read.js";
import { samplePoints } from "../../src/problems/sampler.js";

const withSource = (h) => checkProblem({ domain: { cube: 1 }, w: 1, neumann: 0, h });
const points = Float64Array.of(0.001, 0.25, 0.5, 1);

function expectClose(values, truth, at = points) {
  for (const [index, x] of at.entries()) expect(values[index] / truth(x)).toBeCloseTo(1, 9);
}

describe("data that float64 cancels", () => {
  // The expected values are the leading terms of Taylor series, whose next terms are below 1e-17 of them.
  it.each([
    ["2e18*(1-cos(1e-9*x))", (x) => x ** 2],
    ["1-cos(1e-9*x)", (x) => 5e-19 * x ** 2],
    ["4e36*(1-cos(1e-9*x))^2", (x) => x ** 4],
    ["(1e20+x)-1e20", (x) => x],
    ["1e30*log(1+1e-30*x)", (x) => x],
    ["sqrt(2e18*(1-cos(1e-9*x)))", (x) => x],
    ["step(1-cos(1e-9*x))", () => 1],
    ["x*2e18*(1-cos(1e-9))", (x) => x],
    ["1e200*(exp(1e-200*x)-1)", (x) => x],
    // The first enclosure of this one reaches beyond float64's range.
    ["1e200*(1e200*(cosh(1e-150*x)-1))", (x) => 5e99 * x ** 2],
  ])("finds %s", (h, truth) => {
    expectClose(interiorData(withSource(h))(points).h, truth);
  });

  it("mends the one point at which a quotient cancels", () => {
    const at = Float64Array.of(1e-9, 0.5);
    expectClose(interiorData(withSource("(1-cos(x))/x^2"))(at).h, (x) => (2 * Math.sin(x / 2) ** 2) / x ** 2, at);
  });

  it("still finds that point after many ordinary ones", () => {
    const problem = withSource("(1-cos(x))/x^2");
    const dataAt = interiorData(problem);
    const ordinary = Float64Array.from({ length: 4096 }, (_, index) => 0.1 + index / 5000);
    for (let call = 0; call < 5; call++) dataAt(ordinary);
    expect(dataAt(ordinary.with(0, 1e-9)).h[0]).toBeCloseTo(0.5, 12);
  });

  it("mends exact and boundary data", () => {
    const exact = "exp(40)*(1-tanh(x))";
    const problem = checkProblem({ domain: { box: [[20, 21]] }, w: 1, h: "auto", dirichlet: "auto", exact });
    const truth = (x) => 2 * Math.exp(40 - 2 * x);
    const ends = Float64Array.of(20, 21);
    expectClose(fieldOf(problem.exact, "exact", 1, 1)(ends).value, truth, ends);
    expectClose(interiorData(problem)(ends).h, (x) => -3 * truth(x), ends);
    expectClose(boundaryData(problem)({ points: ends, normals: Float64Array.of(-1, 1) }), truth, ends);
  });

  it("refuses by name what 400 digits do not find", () => {
    expect(() => withSource("(1-cos(1e-250*x))*1e250*1e250")).toThrow(/h = .*cos.* cancels so far/);
  });

  it.each([
    "abs(1-cos(1e-250*x))*1e250*1e250",
    "min(1, (1-cos(1e-250*x))*1e250*1e250)",
    "abs(x-0.3) + (1-cos(1e-250*x))*1e250*1e250",
    "step(1-cos(1e-250*x))",
    "sqrt(exp(1e-250*x)+exp(-1e-250*x)-2)*1e250",
  ])("refuses %s as well", (h) => {
    expect(() => withSource(h)).toThrow(/h = .*1e-250.* cancels so far/);
  });

  it("gives a point on a jump the value of one side, with what cancels there mended", () => {
    const at = Float64Array.of(0.5, 1);
    const [inside, onJump] = interiorData(withSource("step(sin(pi*x)) + 0.5e18*(1-cos(1e-9*x))"))(at).h;
    expect(inside).toBeCloseTo(1.0625, 12);
    expect(onJump % 1).toBeCloseTo(0.25, 12);
  });

  it("finds a root at the edge of where it is defined", () => {
    expect(interiorData(withSource("sqrt(sin(pi*x))"))(Float64Array.of(0.5, 1)).h[1]).toBeCloseTo(0, 12);
  });

  it("accepts a corner at which two roots are defined on opposite sides", () => {
    const problem = checkProblem({ domain: { cube: 2 }, w: 1, neumann: 0, h: "sqrt(sin(pi*x)) + sqrt(y)" });
    expect(interiorData(problem)(Float64Array.of(0.5, 0.25, 1, 0)).h[1]).toBeCloseTo(0, 7);
  });

  it("accepts a harmonic solution whose Laplacian cancels badly", () => {
    const source = {
      domain: {
        box: [
          [-1, 1],
          [0.001, 1],
        ],
      },
      dirichlet: "auto",
      exact: "sqrt((sqrt(x^2+y^2)-x)/2)",
    };
    expect(checkProblem({ ...source, h: 0 }).kind).toBe("elliptic");
    expect(() => checkProblem({ ...source, h: 1e-5 })).toThrow(/h and exact disagree/);
  });

  it.each(["sin(pi*x)*sin(pi*y)", "exp(x)*cos(y)", "log((x+1)^2+y^2)", "exp(-1000*((x-0.5)^2+(y-0.5)^2))"])(
    "leaves every bit of the data of %s",
    (exact) => {
      const problem = checkProblem({ domain: { cube: 2 }, h: "auto", dirichlet: "auto", exact });
      const { interior, boundary } = samplePoints(problem.domain, { interior: 500, boundary: 500 }, 1);
      expect(interiorData(problem)(interior).h).toEqual(compileBatch([problem.h], ["x1", "x2"])(interior)[0]);
      expect(boundaryData(problem)(boundary)).toEqual(onBoundary(problem.boundary.value, 2)(boundary));
    },
  );
});
