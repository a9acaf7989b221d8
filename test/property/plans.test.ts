import fc from "fast-check";
import { expect, test } from "vitest";
import { settle } from "../../src/arithmetic/reals/settle.js";
import { lossBounds } from "../../src/bounds/drm/chain/derivative-bounds.js";
import { explicitTheorem } from "../../src/bounds/drm/chain/explicit-theorem.js";
import { statisticalBound } from "../../src/bounds/drm/chain/statistical-error.js";
import { step, use } from "../../src/bounds/engine/definition.js";
import { boundQuantities, boundReals } from "../../src/bounds/engine/evaluate.js";
import { planModes } from "../../src/bounds/plans/modes.js";
import { givenTo } from "../../src/bounds/plans/options.js";
import { plan } from "../../src/bounds/plans/plan.js";

const decimal = (leastPower, mostPower) =>
  fc
    .tuple(fc.integer({ min: 100, max: 999 }), fc.integer({ min: leastPower, max: mostPower }))
    .map(([figures, power]) => `${figures / 100}e${power}`);
const problems = (eps) =>
  fc.record({
    dim: fc.integer({ min: 1, max: 12 }),
    smoothness: fc.integer({ min: 2, max: 8 }),
    eps,
    norm: fc.constantFrom("H", "sup"),
    normBound: decimal(0, 1),
    volume: decimal(-1, -1),
    surface: decimal(-1, 1),
    dataBound: decimal(0, 1),
    coercivity: decimal(-2, -1),
    failure: decimal(-9, -1),
    beta: decimal(-1, 0),
  });
const anyMode = fc.constantFrom("printed", "repaired", "sharp");

test("enclosures at two precisions overlap", () => {
  const property = fc.property(anyMode, problems(decimal(-30, -1)), (mode, options) => {
    const bound = planModes[mode].bounds[options.norm];
    const [coarse, fine] = [12, 60].map((digits) =>
      settle(digits, (real) =>
        Object.values(boundReals(bound, real, givenTo(bound, options))).map((x) => real.enclose(x)),
      ),
    );
    for (const [index, { lo, hi }] of coarse.entries()) {
      expect(lo.lte(fine[index].hi) && fine[index].lo.lte(hi), bound.outputs[index]).toBe(true);
    }
  });
  fc.assert(property, { numRuns: 40 });
});

/** The error and failure bounds, written forwards from the sizes alone: they use no tolerance that the chain chose. */
function putBack(variant, norm) {
  const theorem = explicitTheorem[variant][norm];
  const sharp = variant === "sharp";
  const formulas = {
    gateError: sharp ? "max(53*h^2, 1.16*h1)" : "max(13*h, 1.16*h1)",
    networkError: "sqrt((d + 1)*om)*Mbar*2.6*Kf*gateError*(1.5*N*s + n - 1)",
    localError: norm === "sup" ? "sqrt((d + 1)*om)*E" : "sqrt(d + 1)*E",
    approximation: "max(B0, 1)/2*(networkError + localError)^2",
    lastTerm: sharp ? "0" : "lambda*m*vEnd^2/2",
    optimisation: "UStart*M*delta + UEnd*eta*M/sqrt(R) + M^2/(2*R*lambda*T) + lastTerm",
    errorShare: "2*(approximation + optimisation + 2*StaEnd/sqrt(Ns))/(min(c0, 1)*eps)",
    failureShare: "(mbar*R*exp(-min(1000000, Q*(delta/(2*B))^D)) + xi)/fail",
    stepShare: sharp ? "lambda*KEnd" : "lambda*KEnd/2",
  };
  const steps = [
    ...theorem.steps,
    use(lossBounds, { UStart: "U" }, { b: "B" }),
    use(lossBounds, { UEnd: "U", vEnd: "v", KEnd: "K" }, { b: "B + eta" }),
    use(statisticalBound, { StaEnd: "Sta" }, { b: "B + eta" }),
    ...Object.entries(formulas).map(([name, formula]) => step(name, formula, name)),
  ];
  return { ...theorem, steps, outputs: ["errorShare", "failureShare", "stepShare"] };
}

test.each([
  ["repaired", "H"],
  ["repaired", "sup"],
  ["sharp", "H"],
  ["sharp", "sup"],
])("a %s plan for the %s norm, put back, meets its error, failure and step-size bounds", (variant, norm) => {
  const bound = putBack(variant, norm);
  const property = fc.property(problems(decimal(-12, 1)), (options) => {
    // Some bounds are met with equality, so the shares are compared after rounding to 15 digits.
    const shares = boundQuantities(bound, givenTo(bound, options), { digits: 15 });
    for (const [name, { value }] of Object.entries(shares)) expect(Number(value), name).toBeLessThanOrEqual(1);
  });
  fc.assert(property, { numRuns: 25 });
});

test("inversion round-trips, and the next smaller eps fits at no order", () => {
  const flags = { m: "maxSubnetworks", T: "maxSteps", Ns: "maxSamples" };
  const sizes = fc.subarray(Object.keys(flags), { minLength: 1 });
  const property = fc.property(anyMode, problems(decimal(-20, -2)), sizes, (mode, { eps, ...problem }, capped) => {
    const powersAt = (trial, smoothness) => {
      const bound = planModes[mode].bounds[problem.norm];
      const given = givenTo(bound, { ...problem, smoothness, eps: trial });
      const values = boundQuantities(bound, given, { outputs: capped });
      return capped.map((size) => Number(values[size].log10));
    };
    const caps = powersAt(eps, problem.smoothness).map((power) => Math.floor(power) + 1);
    const budgets = Object.fromEntries(capped.map((size, index) => [flags[size], `1e${caps[index]}`]));
    const best = plan({ ...problem, ...budgets, mode, digits: 6 }).plans[mode];
    const least = Number(best.eps.value);
    const fits = (trial, order) => powersAt(trial, order).every((power, index) => power <= caps[index]);
    const lastPlace = 10 ** (Math.floor(Math.log10(least * (1 - 1e-9))) - 5);
    expect(least).toBeLessThanOrEqual(Number(eps));
    const orders = Array.from({ length: problem.smoothness - 1 }, (_, index) => index + 2);
    expect(orders).toContain(best.smoothness);
    expect(fits(least, best.smoothness)).toBe(true);
    expect(orders.filter((order) => fits((least - lastPlace).toPrecision(6), order))).toEqual([]);
  });
  fc.assert(property, { numRuns: 20 });
});
