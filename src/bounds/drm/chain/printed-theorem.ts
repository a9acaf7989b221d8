// Theorem 1 as the paper states it, with its unknown constants as inputs.
import { cite } from "../../../core/citation.js";
import { defineBound, step } from "../../engine/definition.js";
import { architectureSteps } from "./architecture.js";
import { accuracy, dimension, radiusExponent, rateLoss, smoothness } from "./inputs.js";
import { operationCounts } from "./operations.js";

export const rateSteps = [
  step("nu", "n - mu - 1", "rate of approximation"),
  step("ell", "log2(d + n - 1)", "levels of the product tree, before rounding", "\\ell"),
  step("b", "(2*d + 2*n)/nu", "exponent of B"),
  step("beta0", "max(beta, b)", "exponent of B + eta", "\\beta_0"),
];

/**
 * The proof's exponents of m and T (see ../rates.ts) have terms in beta0, which the stated ones cover for any C' and C''.
 * These are the least constants that cover the other terms. They need `architectureSteps` and `rateSteps`.
 */
export const coveringConstantSteps = [
  step("edelta", "1 + 3*d/nu + 3*L*b", "exponent of 1/delta", "e_\\delta"),
  step(
    "CpNeeded",
    "(P*(nu*(edelta + b)) + 7*d + 2*nu) / ((d + n)^3 * ell^2)",
    "the least C' that covers the proof's terms free of beta",
    "C'_{\\mathrm{needed}}",
  ),
  step(
    "CppNeeded",
    "CpNeeded + (3*d + nu) / ((d + n)^3 * ell^2)",
    "the least C'' that covers the proof's terms free of beta",
    "C''_{\\mathrm{needed}}",
  ),
];

export const printedExponents = defineBound({
  id: "drm/theorem-1/exponents",
  title: "Exponents of m, T and Ns in 1/eps",
  source: cite("drm", "Theorem 1"),
  inputs: {
    d: dimension,
    n: smoothness,
    mu: rateLoss,
    beta: radiusExponent,
    Cp: {
      meaning: "the constant C' in the exponent of m",
      latex: "C'",
      above: "0",
      default: "CpNeeded",
      unknownConstant: true,
    },
    Cpp: {
      meaning: "the constant C'' in the exponent of T",
      latex: "C''",
      above: "0",
      default: "CppNeeded",
      unknownConstant: true,
    },
  },
  steps: [
    ...architectureSteps,
    ...rateSteps,
    ...coveringConstantSteps,
    step("C1", "Cp*(d + n)^3*ell^2/nu + 11*beta0*ell + 36*beta0", "exponent of m", "\\tilde{C}_1"),
    step("C2", "Cpp*(d + n)^3*ell^2/nu + 15*beta0*ell + 48*beta0", "exponent of T", "\\tilde{C}_2"),
    step("C3", "4*beta0*ell + 15*beta0", "exponent of Ns", "\\tilde{C}_3"),
  ],
  outputs: ["beta0", "C1", "C2", "C3"],
  notes: [
    "The paper leaves C' and C'' open. By default they are the least that cover its proof, term by term, at these " +
      "inputs: see drm/theorem-1/exponents/needed (derived here, not machine-checked).",
  ],
});

export const printedTheorem = defineBound({
  id: "drm/theorem-1",
  title: "Sizes for a squared error of order eps",
  source: cite("drm", "Theorem 1"),
  repairedBy: "drm/theorem-1/repaired",
  inputs: {
    d: dimension,
    n: smoothness,
    eps: { ...accuracy, below: "1", reason: "Theorem 1 as printed is for small eps" },
    ...printedExponents.inputs,
    C: { meaning: "the constant in front of every size", above: "0", default: "1", unknownConstant: true },
  },
  steps: [
    ...printedExponents.steps,
    ...operationCounts.steps,
    step("m", "ceil(C*eps^(-C1))", "sub-networks"),
    step("B", "C*eps^(-b)", "range of the initial weights"),
    step("eta", "eps^(-beta)", "l2 radius of the inner weights"),
    step("zeta", "C*eps^(-3*d/(2*nu))", "l1 radius of the outer weights"),
    step("T", "ceil(C*eps^(-C2))", "gradient steps"),
    step("lambda", "C*eps^C2", "step size"),
    step("Ns", "ceil(C*eps^(-C3))", "interior points, and as many boundary points", "N_s"),
    step("fail", "min(1, 2*eps^C3)", "probability that the guarantee fails", "p_{\\mathrm{fail}}"),
    step(
      "squaredError",
      "C*eps*sqrt(max(0, ln(C/eps)))",
      "bound on the squared H^1 error, for eps < C",
      "\\mathrm{error}^2",
    ),
    step("trivial", "min(C, 2^(-1/C3))", "eps from which failure may be certain, or the error has no bound"),
  ],
  outputs: ["W", "L", "C1", "C2", "C3", "zeta", "B", "eta", "m", "T", "lambda", "Ns", "fail", "squaredError"],
  notes: [
    "The squared error is at most C eps sqrt(ln(C/eps)), and the unknown C differs from place to place.",
    ...printedExponents.notes,
  ],
});
