import fc from "fast-check";
import { expect, test } from "vitest";
import { formulaFunction } from "../../src/certify/h1/functions/formula-function.js";
import { openH1Enclosure } from "../../src/certify/h1/open.js";
import { parseSpatialFormula } from "../../src/formula/parse.js";
import { checkProblem } from "../../src/problems/read.js";

const isSlow = import.meta.env.MODE === "slow";

/** Their ends are doubles, so the formulas below can name them exactly. */
const side = fc.constantFrom([0, 1], [-1, 1], [2, 2.125], [-0.5, 7.5]);

/** In these, X, Y and Z run from 0 to 1 across the box. */
const solution = fc.constantFrom(
  "exp(X*Y)*sin(3*Z)",
  "X^3 - 2*X*Y*Z",
  "1/(1.2 + X - Z/10)",
  "tanh(12*(X - 0.4)) + Y*Z",
  "cos(9*X)*Y",
);
const reaction = fc.constantFrom("1", "0.01", "1000", "1 + X*Y", "1 + 30*step(X - 0.3)", "0.1 + abs(Y - 0.6)");

const cases = fc.record({
  box: fc.array(side, { minLength: 1, maxLength: isSlow ? 3 : 2 }),
  condition: fc.constantFrom("neumann", "dirichlet"),
  solution,
  reaction,
  scale: fc.constantFrom(1e-9, 1, 1e8),
  share: fc.constantFrom(1, 1e-2, 1e-4),
  waves: fc.integer({ min: 1, max: 6 }),
  // A loose ratio leaves the reference coarse, so that its bound has to carry the enclosure.
  ratio: fc.constantFrom(1.01, 3),
});

test("the error of a solution plus a wave is enclosed", () => {
  const holds = ({ box, condition, solution, reaction, scale, share, waves, ratio }) => {
    const dimension = box.length;
    const inBox = (text) =>
      text.replace(/[XYZ]/g, (name) => {
        const axis = "XYZ".indexOf(name) % dimension;
        return `((x${axis + 1} - (${box[axis][0]}))/${box[axis][1] - box[axis][0]})`;
      });
    const exact = inBox(`${scale}*(${solution})`);
    const problem = checkProblem({ domain: { box }, w: inBox(reaction), h: "auto", [condition]: "auto", exact });
    const candidate = parseSpatialFormula(`${exact} + ${scale * share}*sin(${waves}*pi*${inBox("X")})`, { dimension });
    const result = openH1Enclosure(problem).enclose(formulaFunction(candidate, dimension), { ratio });

    const sides = box.map(([low, high]) => high - low);
    const l2 = scale * share * Math.sqrt(sides.reduce((volume, length) => volume * length) / 2);
    const errors = { l2, h1: l2 * Math.hypot(1, (waves * Math.PI) / sides[0]) };
    expect(result).toMatchObject({ ratioMet: true, contradictsExact: false });
    for (const [norm, error] of Object.entries(errors)) {
      expect(result[norm].lower).toBeLessThanOrEqual(error);
      expect(result[norm].upper).toBeGreaterThanOrEqual(error);
    }
  };
  fc.assert(fc.property(cases, holds), { numRuns: isSlow ? 100 : 10, endOnFailure: true });
});
