import { describe, expect, test } from "vitest";
import { plan, planProblem } from "../../../src/index.js";
import { expectRefusal, ritzbound, ritzboundJson } from "../../support/command.js";

// Expected extrema and measures are worked by hand from the formulas.
const neumann = (exact, more = {}) => ({ domain: { cube: 1 }, w: 1, h: "auto", neumann: "auto", exact, ...more });
const examined = (problem, options = {}) => planProblem(problem, { eps: "0.1", ...options });
const constant = ({ constants }, symbol, mode = "sharp") =>
  constants.find((entry) => entry.symbol === symbol && entry.modes.includes(mode));
const status = ({ hypotheses }, name) => hypotheses.find((entry) => entry.name === name).status;

function expectJustAbove({ value }, truth) {
  expect(Number(value)).toBeGreaterThanOrEqual(truth);
  expect(Number(value)).toBeLessThan(1.005 * truth);
}

describe("a problem's constants", () => {
  test("are safe and tight, and each mode gets its own", async () => {
    const result = await examined(neumann("cos(pi*x)", { w: "2 + (x - 1/3)^2" }));
    const B0 = Math.PI ** 2 + 2 + 4 / 9;
    expectJustAbove(constant(result, "B0"), B0);
    expectJustAbove(constant(result, "B0", "runnable"), 2 + 4 / 9);
    expectJustAbove(constant(result, "F", "runnable"), Math.PI ** 2);
    expectJustAbove(constant(result, "F"), Math.hypot(1, Math.PI, Math.PI ** 2));
    expectJustAbove({ value: 2 }, Number(constant(result, "c0").value));
    expect(result.constants.map(({ standing }) => standing)).toEqual(Array(7).fill("enclosed"));
    for (const mode of ["sharp", "runnable"]) {
      const own = result.constants.filter(({ modes }) => modes.includes(mode)).map((c) => [c.option, c.value]);
      const { plans } = plan({ dim: 1, smoothness: 2, eps: "0.1", mode, ...Object.fromEntries(own) });
      expect(result.plans[mode]).toEqual(plans[mode]);
    }
  });

  test("see a dip in w that samples miss", async () => {
    const result = await examined({ domain: { cube: 1 }, w: "1 - 2*exp(-1e12*(x - 0.3)^2)", h: 1, neumann: 0 });
    expect([status(result, "coercivity"), result.applies, result.plans]).toEqual(["fails", false, {}]);
  });

  test("take g from the boundary alone", async () => {
    const data = { w: 1, h: 0, neumann: "40*x*n1" };
    const box = await examined({ domain: { box: [[0.25, 0.5]] }, ...data });
    expect(["om", "sg", "B0"].map((symbol) => constant(box, symbol).value)).toEqual(["0.25", "2", "20"]);
    const disc = await examined({ domain: { ball: { center: [0.5, 0.5], radius: 0.25 } }, ...data });
    expectJustAbove(constant(disc, "om"), Math.PI / 16);
    expectJustAbove(constant(disc, "sg"), Math.PI / 2);
    expectJustAbove(constant(disc, "B0"), 30);
  });

  test.each([
    ["no exact", { domain: { cube: 1 }, w: 1, h: "100*x", neumann: 0 }, "guessed"],
    ["a kink", neumann("abs(x - 0.5)^3", { h: "abs(x - 0.5)^3 - 6*abs(x - 0.5)", neumann: 0.75 }), "derived"],
    ["typed data", neumann("1 + 0*x", { h: 1 }), "derived"],
    ["a pole in the cube", neumann("log(x)", { domain: { box: [[0.5, 1]] } }), "guessed"],
  ])("leave the plan estimated with %s", async (_, problem, origin) => {
    const result = await examined(problem, { mode: "sharp" });
    expect([constant(result, "F").origin, result.plans.sharp.standing]).toEqual([origin, "estimated"]);
  });

  test("give way to options, which are then checked", async () => {
    const problem = neumann("x^2");
    const [ample, short] = await Promise.all(
      [5, 1].map((dataBound) => examined(problem, { dataBound, mode: "sharp" })),
    );
    expect([constant(ample, "B0").value, status(ample, "dataBound"), ample.met]).toEqual(["5", "holds", true]);
    expect([status(short, "dataBound"), short.met]).toEqual(["fails", false]);
    expect(short.plans.sharp.notes[0]).toMatch(/guarantees nothing/);
  });

  test("may be given as a decimal that w attains", async () => {
    const result = await examined(neumann("x^2", { w: "0.2 + 0.1*cos(7*x)" }), { coercivity: "0.1" });
    expect(result.hypotheses.find(({ statement }) => statement === "w >= c0").status).toBe("holds");
    expect(status(result, "w")).toBe("holds");
  });
});

test("runnable is left out on a domain that only rounds to the cube", async () => {
  const result = await examined(neumann("x^2", { domain: { box: [[0, 0.999999]] } }));
  expect(Object.keys(result.plans)).toEqual(["printed", "repaired", "sharp"]);
  expect(result.omitted.runnable).toMatch(/unit cube/);
});

test("a domain beyond the unit cube has no plan", async () => {
  const result = await examined(neumann("x^2", { domain: { box: [[0, 2]] } }));
  expect([status(result, "domain"), result.met, result.plans]).toEqual(["fails", false, {}]);
});

test("the command plans for a file, and exits 1 outside the theory", () => {
  expect(ritzboundJson("plan examples/runnable.yaml --eps 0.01 --smoothness 3").plans.runnable.Ns.value).toBe("273276");
  const { status, stdout, stderr } = ritzbound("plan examples/poisson.yaml --eps 0.01");
  expect([status, stdout, stderr]).toEqual([
    1,
    expect.stringMatching(/outside the theory.*Dirichlet/s),
    "plan: no guarantee.\n",
  ]);
  expectRefusal("plan examples/interval.yaml --eps 0.01 --dim 2", /--dim must be 1/);
  expectRefusal("plan examples/poisson.yaml", /expected --eps/);
});
