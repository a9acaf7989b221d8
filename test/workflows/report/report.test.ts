import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readProblem, report, reportHtml, train } from "../../../src/index.js";
import { textOf } from "../../support/reports.js";

const neumann = { domain: { cube: 1 }, w: 1, h: "auto", neumann: "auto", exact: "x^2/4" };
const sizes = { subnetworks: 2, width: 2, samples: 64, steps: 30, threads: 1 };
const quick = { eps: "0.5", maxSeconds: 0, ...sizes };
const sectionOf = (html, id) => new RegExp(`<section id="${id}">.*?</section>`, "s").exec(html)[0];
const openingOf = (html) => textOf(/<div class="opening">(.*?)<\/div>/s.exec(html)[1]).split("\n");

/** The cells of a row of the first table. */
function rowOf(html, name) {
  const [, cells] = new RegExp(`<th scope="row">${name}</th>(.*?)</tr>`).exec(html);
  return cells.split("</td>").slice(0, -1).map(textOf);
}

test("the plots and the error terms come from one run, which train repeats", async () => {
  const { run, terms, errorHistory, met, plan } = await report(neumann, quick);
  const again = await train(neumann, { ...sizes, rescale: false });
  expect(run.network).toEqual(again.network);
  expect(terms.network).toEqual(again.network);
  expect(errorHistory.step.at(-1)).toBe(30);
  expect(errorHistory.h1.at(-1)).toBeCloseTo(again.errors.h1, 8);
  expect(terms.squaredError).toBeLessThan(terms.total.tight);
  // The zero function's squared error is 1/80 + 1/12, and descent improves on it.
  expect(terms.squaredError).toBeLessThan(1 / 80 + 1 / 12);
  expect(met).toBe(true);
  expect(Object.keys(plan.plans)).toEqual(["printed", "repaired", "sharp", "runnable"]);
});

test("the measured sizes stand beside the plans, and the page says when the clock decided them", async () => {
  const finished = await report(neumann, { ...quick, eps: "0.05", maxSeconds: 1000 });
  expect(finished.calibration).toMatchObject({ reached: true, outOfTime: false });
  const html = await reportHtml(finished);
  expect(html).toMatch(/\d+ of 10 fresh seeds met the target/);
  expect(sectionOf(html, "measured-sizes")).toMatch(/sharp.*<pre>.*<svg/s);
  expect(textOf(sectionOf(html, "measured-sizes"))).toContain("npx ritzbound train problem.yaml --subnetworks");
  expect(html).toContain("ended within its time limit");

  const { errors } = finished.calibration.confirmation;
  const [shape, seedErrors] = rowOf(html, "measured").slice(3);
  expect(shape).toBe(rowOf(html, "printed")[3]);
  expect(Number(seedErrors.split(" to ")[1]) / Math.max(...errors)).toBeCloseTo(1, 1);

  const confirmation = { seeds: [11, 12], errors: [45, 9], runs: 2, met: 0 };
  const missed = await reportHtml({
    ...finished,
    calibration: { ...finished.calibration, reached: false, confirmation },
  });
  expect(rowOf(missed, "measured").slice(4)).toEqual(["9 to 45", expect.stringContaining("not seen to meet")]);

  const hurried = await reportHtml(await report(neumann, { ...quick, eps: "1e-9", maxSeconds: 0.001 }));
  expect(hurried).toContain("The time limit cut short");
  expect(hurried).not.toContain("fresh seeds met the target");
});

test("Dirichlet data have no measured sizes, since the paper's algorithm is not for them", async () => {
  const { calibration } = await report(
    { domain: { cube: 1 }, h: 0, dirichlet: "x", exact: "x" },
    { ...quick, maxSeconds: 9 },
  );
  expect(calibration.leftOut).toMatch(/needs an equation with Neumann data/);
});

test("the opening promises only what is proved, and no plan whose hypothesis fails gives a bound", async () => {
  const interval = readProblem(readFileSync("examples/interval.yaml", "utf8"));
  const result = await report(interval, { ...quick, eps: "1/3" });
  const html = await reportHtml(result);
  const { m, T, Ns } = result.randomStart;
  expect(openingOf(html)).toEqual([
    `Our plan random-start guarantees that ${m.value} sub-networks, ${T.value} steps and ${Ns.value} samples give a squared H^1 error of at most 1/3, except with probability 0.1, for seed 1 and fixed inner weights (our own proof, not machine-checked).`,
    expect.stringMatching(/^A trial run with 2 sub-networks, 30 steps and 64 samples reached a squared error of/),
  ]);
  expect(rowOf(html, "printed").slice(4)).toEqual(["no bound", expect.stringContaining("a hypothesis fails")]);
  expect(html).not.toMatch(/are sufficient/);

  const estimated = { ...result, randomStart: { ...result.randomStart, standing: "estimated" } };
  expect(openingOf(await reportHtml(estimated))[0]).toMatch(
    /^There is no guarantee, since some integrals are only estimated/,
  );

  const withHypotheses = async (status, standing = "derived") => {
    const plans = { runnable: { ...result.plan.plans.runnable, standing } };
    const hypotheses = result.plan.hypotheses.map((each) => ({ ...each, status }));
    const html = await reportHtml({
      ...result,
      plan: { ...result.plan, plans, hypotheses },
      randomStart: { leftOut: "" },
    });
    return openingOf(html)[0];
  };
  expect(await withHypotheses("holds")).toMatch(/^Our plan runnable guarantees that about .* at most 1\/3,/);
  expect(await withHypotheses("holds", "estimated")).toMatch(/no guarantee, since a constant is only estimated/);
  expect(await withHypotheses("sampled")).toMatch(/no guarantee, since a hypothesis is not shown, but/);
  expect(await withHypotheses("fails")).toMatch(/^Nothing is guaranteed/);
});

test("a run that misses the target says so, even for a target below float64", async () => {
  const result = await report(neumann, { ...quick, eps: "1e-400" });
  expect(result.met).toBe(false);
  expect(openingOf(await reportHtml(result))[1]).toMatch(/\(enclosed rigorously\), which misses the target\.$/);
});

test("a verdict that rests on samples says so", async () => {
  const sampled = { domain: { cube: 4 }, h: 0, dirichlet: "x1", exact: "x1" };
  const result = await report(sampled, { ...quick, eps: "100", steps: 1 });
  expect(result.squaredError.standing).toBe("estimated");
  expect(openingOf(await reportHtml(result))[1]).toMatch(/\(estimated\), which by that estimate meets the target\.$/);
});

const NO_GUARANTEE = /^Nothing is guaranteed, since the problem is outside the theory: the hypothesis ".+" fails\.$/;

test.each([
  ["Dirichlet data", { domain: { cube: 1 }, h: "auto", dirichlet: 0, exact: "x*(1 - x)" }, NO_GUARANTEE],
  ["a regression", { domain: { ball: { center: ["1/2", 0.5], radius: 0.4 } }, target: "x*y", order: 1 }, NO_GUARANTEE],
  ["a domain off the unit cube", { ...neumann, domain: { box: [[-1, "pi"]] } }, /^Our plan random-start guarantees/],
])("%s still gets its run and plots", async (_, problem, guarantee) => {
  const html = await reportHtml(await report(problem, quick));
  expect(openingOf(html)[0]).toMatch(guarantee);
  expect(sectionOf(html, "hypotheses")).toMatch(/>fails<.*The problem is outside the theory of Theorem 1/s);
  for (const id of ["plans", "error-terms"]) expect(sectionOf(html, id)).toContain("Does not apply");
  expect(sectionOf(html, "plots")).toContain("Pointwise error");
  expect(html).not.toMatch(/NaN|undefined|<code>/);
});

test("without exact, the error comes from the equation", async () => {
  const result = await report({ domain: { cube: 1 }, w: 1, h: "x^2/4 - 1/2", neumann: "x/2" }, quick);
  // The hidden solution is that of `neumann`.
  const { errors } = await train(neumann, { ...sizes, rescale: false });
  expect(result.squaredError.lower).toBeLessThanOrEqual(errors.h1 ** 2);
  expect(result.squaredError.upper).toBeGreaterThanOrEqual(errors.h1 ** 2);
  expect(result.squaredError.upper).toBeLessThan(1.5 * result.squaredError.lower);
  const html = await reportHtml(result);
  expect(sectionOf(html, "plots")).toContain("Does not apply");
  expect(sectionOf(html, "error-terms")).toContain("needs exact");
});

test("the page shows the enclosed error, and no sampled figure that misses a spike", async () => {
  const smooth = await report(neumann, quick);
  expect(smooth.squaredError.standing).toBe("enclosed");
  expect(smooth.terms.reliable).toBe(true);
  expect(sectionOf(await reportHtml(smooth), "the-run")).toContain("error, enclosed");

  const spike = "exp(-1e6*((x1-0.3)^2+(x2-0.6)^2))";
  const spiked = await report({ ...neumann, domain: { cube: 4 }, exact: `x1/4 + ${spike}` }, quick);
  expect(spiked.met).toBeNull();
  expect(spiked.terms).toMatchObject({ reliable: false, uncertainty: Infinity });
  const html = await reportHtml(spiked);
  expect(sectionOf(html, "error-terms")).toContain("not reliable");
  expect(html).not.toMatch(/Infinity|quadrature uncertainty/);
});

test("the library's page shows the command's flags, and its result names the options", async () => {
  const result = await report(neumann, quick);
  expect(result.calibration.leftOut).toBe("maxSeconds: 0 leaves this search out.");
  expect(await reportHtml(result)).toContain("--samples 64 --steps 30 --max-seconds 0 --seed 1");
});

test("in three dimensions the plots show a section", async () => {
  const html = await reportHtml(await report({ ...neumann, domain: { cube: 3 } }, quick));
  expect(sectionOf(html, "plots")).toContain("The other coordinates are those of the domain");
});

test.each([
  [{ eps: undefined }, /^eps is required/],
  [{ eps: 0 }, /^eps must/],
  [{ steps: "many" }, /^steps must/],
  [{ smoothness: 1 }, /^smoothness must/],
  [{ maxSeconds: -1, steps: 1e14 }, /^maxSeconds must/],
  [{ step: 3 }, /step/],
])("refuses %o", async (options, message) => {
  await expect(report(neumann, { ...quick, ...options })).rejects.toThrow(message);
});
