// Theorem 1: the sizes of a plan are put back into the bounds from which they were derived.
import { lossBounds } from "../../../bounds/drm/chain/derivative-bounds.js";
import { explicitTheorem } from "../../../bounds/drm/chain/explicit-theorem.js";
import type { Norm, Variant } from "../../../bounds/drm/chain/variant.js";
import { cite } from "../../../core/citation.js";
import type { Calculator, Scalar } from "../../engine/calculator.js";
import { counterexample, search } from "../../engine/check.js";
import { defineClaim } from "../../engine/claim.js";
import type { Draw } from "../../engine/draw.js";

type Request = Readonly<
  Record<"d" | "n" | "eps" | "F" | "om" | "sg" | "B0" | "c0" | "fail" | "eta", number> & { norm: Norm }
>;

const usual: Request = { d: 1, n: 2, eps: 0.125, F: 1, om: 1, sg: 2, B0: 1, c0: 1, fail: 0.125, eta: 8, norm: "H" };

function drawRequest(draw: Draw): Request {
  const d = draw.integer(1, 4);
  const n = draw.integer(2, 5);
  const eps = draw.scale(-10, 4);
  const F = draw.scale(-3, 4);
  const om = draw.scale(-4, 0);
  const sg = draw.scale(0, 4);
  const B0 = draw.scale(-2, 4);
  const fail = draw.scale(-20, -1);
  const c0 = B0 / 2 ** draw.integer(0, 6);
  const eta = draw.scale(-10, 20);
  return { d, n, eps, F, om, sg, B0, c0, fail, eta, norm: draw.pick(["H", "sup"] as const) };
}

const SIZES = ["W", "L", "B", "M", "N", "s", "E", "gate", "mbar", "R", "Q", "delta", "m", "T", "lambda", "Ns", "xi"];

/** Theorem 4 and Theorem 5 at a plan's sizes, in the form that its variant rests on. */
function termsAt<T extends Scalar>(variant: Variant, request: Request, plan: Record<string, T>, at: Calculator<T>) {
  const { d, om, sg, B0, eta } = request;
  const { W, L, B, M, mbar, R, Q, delta, m, T, lambda, Ns, xi } = plan;
  const sizes = { d, om, sg, B0, W, L, M };
  const Be = at.sum([B, eta]);
  const { U, K } = at.bounds(lossBounds, { ...sizes, b: Be, m }, ["U", "K"]);
  const statistical = variant === "sharp" ? "drm/theorem-5/sharp" : "drm/theorem-5";
  const Esta = at.bound(statistical, { ...sizes, B: Be, Ns, xi });
  const step = at.formula("lambda*K", { lambda, K });
  if (variant === "repaired") {
    return { Esta, step, Eopt: at.bound("drm/theorem-4", { ...sizes, B, eta, T, mbar, R, Q, delta }) };
  }
  const ystar = at.formula("M/sqrt(R)", { M, R });
  const iteration = at.bound("drm/lemma-20/sharp", { U, K, T, lambda, ystar, distance: ystar, diam: eta });
  const start = at.bound(lossBounds, { ...sizes, b: B, m }, "U");
  return { Esta, step, Eopt: at.formula("iteration + start*M*delta", { iteration, start, M, delta }) };
}

function putBackSides<T extends Scalar>(variant: Variant, request: Request, at: Calculator<T>) {
  const { norm, ...inputs } = request;
  const { d, n, om, eps, fail, c0, B0 } = request;
  const plan = at.bounds(explicitTheorem[variant][norm], inputs, SIZES);
  const { W, L, B, M, N, s, E, gate, mbar, R, Q, delta, xi } = plan;
  const term = at.bound(`drm/lemma-6/${variant}`, { d, n, N, s, eps: gate }, "error");
  const distance = at.formula("sqrt((d + 1)*within)*E + sqrt((d + 1)*om)*M*term", {
    d,
    om,
    E,
    M,
    term,
    within: norm === "sup" ? om : 1,
  });
  const { Eopt, Esta, step } = termsAt(variant, request, plan, at);
  const startLemma = variant === "sharp" ? "drm/lemma-25/repaired" : "drm/lemma-25";
  const p0 = at.bound(startLemma, { d, W, L, B, delta, mbar, R, Q }, "p0");
  // Rounding up to a whole number leaves a slack far below any working precision.
  const nearly = (right: T | number) => at.formula("right*(1 + 1e-9)", { right });
  return [
    { label: "squared error", left: at.bound("drm/theorem-2", { distance, Eopt, Esta, c0, B0 }), right: nearly(eps) },
    { label: "step size times K", left: step, right: nearly(variant === "sharp" ? 1 : 2) },
    {
      // As (1 - p0)^Q <= exp(-p0 Q), the start then fails with probability at most fail - xi; the samples take xi.
      label: "logarithm of the odds against the start",
      left: at.formula("ln(mbar*R/(fail - xi))", { mbar, R, fail, xi }),
      right: nearly(at.formula("p0*Q", { p0, Q })),
    },
  ];
}

const explicitPlanCheck = (variant: Variant) =>
  search({
    scope:
      "requests with d <= 4 and n <= 5, to one part in 1e9. The sizes are far too large to run, so they are put back " +
      "into the bounds of Theorems 2 to 5; that tests the theorem's last step, and other claims test those bounds",
    extremal: [usual],
    generate: drawRequest,
    effort: 0.015,
    floats: false,
    sides: (request, at) => putBackSides(variant, request, at),
  });

const source = cite("drm", "Theorem 1");

export const mainTheoremClaims = [
  defineClaim({
    id: "drm/theorem-1",
    source,
    statement:
      "With our explicit constants, which depend also on c0 and on a bound F on the solution's norm, the sizes " +
      "give a squared H^1 error of at most eps, except with the requested probability.",
    check: explicitPlanCheck("repaired"),
    findings: [
      {
        kind: "proof-gap",
        cause: "unlisted-dependence",
        weight: "statement",
        bearing: {
          results: ["Theorem 1"],
          text:
            "The data h and g are bounded and mu < n - 1, as the paper implies. " +
            "The constant C may also depend on mu and on c0, the lower bound of the coefficient w.",
        },
        place: "Theorem 1 and Section 2.3",
        fault:
          "The constant is said to depend only on the domain, W, L, d, B0 and n, but the proof's depends on c0, through " +
          "Theorem 2, and on mu. And B0 need not be finite for h in L^2 and g in H^(1/2).",
        repair: "List c0 and mu, which must be below n - 1, and assume that h and g are bounded.",
        effect: "Its statement needs these additions. Its exponents do not change.",
        conversion: "no",
      },
    ],
  }),
  defineClaim({
    id: "drm/theorem-1/sharp",
    source,
    statement: "So do the smaller sizes of our sharp constants.",
    check: explicitPlanCheck("sharp"),
  }),
  defineClaim({
    id: "drm/theorem-1/smoothness",
    source: cite("drm", "Section 3.5, Step 1"),
    statement: "A solution that meets Theorem 1's hypotheses has H^n norm at most 1, so that Theorem 3 applies to it.",
    check: counterexample({
      scope:
        "u0 = cos(k pi x)/(1 + k^2 pi^2) on (0, 1), with w = 1, h = cos(k pi x) and g = 0, for n = 3. " +
        "B0 is 1 and the H^1 norm is below 0.22 for every k, while the H^3 norm grows as k",
      witnesses: [{ k: 1 }, { k: 10 }, { k: 100 }],
      sides: ({ k }, at) => {
        const a = at.formula("(k*pi)^2", { k });
        return { label: "H^3 norm", left: at.formula("sqrt((1 + a + a^2 + a^3)/2)/(1 + a)", { a }), right: 1 };
      },
    }),
    findings: [
      {
        kind: "proof-gap",
        cause: "unlisted-dependence",
        weight: "statement",
        bearing: {
          results: ["Theorem 1"],
          text: "The constant C may also depend on the H^n norm of the solution.",
        },
        fault:
          "Theorem 3 needs an H^n norm of at most 1. Theorem 1 bounds only the H^1 norm, and nothing that its constant " +
          "depends on bounds the H^n norm. We know no counterexample to its conclusion.",
        repair: "Let the constant depend on a bound F on the H^n norm.",
        repairedBy: ["drm/theorem-1"],
        effect: "Its statement needs that dependence. Its exponents do not change.",
        conversion: "no",
      },
    ],
  }),
];
