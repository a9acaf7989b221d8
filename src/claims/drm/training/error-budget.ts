// The steps that close the error budget of the plans `repaired` and `sharp`, each proved for all inputs. The sizes come
// from the plan's own steps, and the terms that they must keep small from the lemmas' entries in the catalogue.
import { explicitTheorem } from "../../../bounds/drm/chain/explicit-theorem.js";
import { sampleSteps } from "../../../bounds/drm/chain/samples.js";
import { norms, type Variant } from "../../../bounds/drm/chain/variant.js";
import { sharpStatisticalError, statisticalError } from "../../../bounds/drm/concentration.js";
import { sharpDescentGap } from "../../../bounds/drm/descent.js";
import { errorDecomposition } from "../../../bounds/drm/energy.js";
import { goodStart, repairedGoodStart } from "../../../bounds/drm/initialisation.js";
import { startingGap } from "../../../bounds/drm/loss-regularity.js";
import { iterationError } from "../../../bounds/drm/optimisation-error.js";
import { repairedLocalisedMonomial, sharpLocalisedMonomial } from "../../../bounds/drm/products.js";
import { type RecurrenceStep, step } from "../../../bounds/engine/definition.js";
import { cite } from "../../../core/citation.js";
import { substitute, variable } from "../../../formula/expression.js";
import { parseFormula } from "../../../formula/parse.js";
import { toText } from "../../../formula/text.js";
import { type Claim, defineClaim } from "../../engine/claim.js";
import {
  type Comparisons,
  FROM_ONE,
  FROM_ZERO,
  forAllInputs,
  fromLemma,
  POSITIVE,
  PROBABILITY,
} from "../../formulas/for-all.js";

/** The norms differ only in the approximation, so one of them serves for the other steps. */
const planOf = (variant: Variant) => explicitTheorem[variant].H;

function total(variant: Variant): Comparisons {
  return {
    bound: planOf(variant),
    steps: [
      fromLemma(errorDecomposition, { squaredError: "bound" }, { distance: "sqrt(a2)", Eopt: "4*t4", Esta: "tau/2" }),
    ],
    claims: {
      "the allowances add up to eps": "squaredError <= eps",
      "the two chances of failure add up": "2*xi <= fail",
      "the allowances are positive": "min(tau, t4, a2) > 0",
      "xi is a probability": "0 < xi < 1/2",
    },
  };
}

function approximation(variant: Variant): Comparisons[] {
  const lemma6 = variant === "sharp" ? sharpLocalisedMonomial : repairedLocalisedMonomial;
  const halves = norms.map((norm) => ({
    bound: explicitTheorem[variant][norm],
    free: { a2: POSITIVE },
    claims: {
      [`the two halves add up to a (${norm})`]: `sqrt((d + 1)*${norm === "sup" ? "om" : "1"})*a_loc + sqrt((d + 1)*om)*a_net <= sqrt(a2)`,
    },
  }));
  const networks = {
    bound: planOf(variant),
    free: { a_net: POSITIVE, M: FROM_ONE, N: FROM_ONE, s: FROM_ONE, Kf: FROM_ONE },
    steps: [fromLemma(lemma6, { termError: "error" }, { eps: "gate", Kf: "Kf" })],
    claims: { "the networks' error": "M*termError <= a_net", "the hypothesis of Lemma 6": "0 < Kf*gate <= 1/4" },
  };
  // In `repaired`, N is by definition the least grid that is fine enough.
  const grid = {
    bound: planOf(variant),
    free: { a_loc: POSITIVE, cE: POSITIVE },
    claims: { "the polynomials' error": "E <= a_loc" },
  };
  return [...halves, networks, ...(variant === "sharp" ? [grid] : [])];
}

const ENOUGH_DRAWS = "ln(mbar*R/xi)/p0";

function start(variant: Variant): Comparisons[] {
  const bound = planOf(variant);
  const sharp = variant === "sharp";
  const lemma25 = sharp ? repairedGoodStart : goodStart;
  const cost = sharp
    ? step("cost", "U0*M*delta", "cost of the start")
    : fromLemma(startingGap, { cost: "bound" }, { C7: "C5" });
  return [
    {
      bound,
      free: { t4: POSITIVE, M: FROM_ONE, B: FROM_ONE, ...(sharp ? { U0: POSITIVE } : { C5: POSITIVE, L: FROM_ONE }) },
      steps: [cost],
      claims: { "the cost of the start": "cost <= t4", "delta is within the weights' range": "0 < delta <= B" },
    },
    {
      bound,
      free: { B: FROM_ONE, delta: { above: "0", atMost: "B" }, D: FROM_ONE, P: FROM_ONE },
      steps: [fromLemma(lemma25, { hit: "p0" }, { D: "D", P: "P" })],
      claims: { "the chance of a hit": "0 < p0 <= hit < 1" },
    },
    {
      bound,
      free: { p0: PROBABILITY, xi: PROBABILITY, mbar: FROM_ONE, R: FROM_ONE },
      claims: { "there are enough draws": `Q >= ${sharp ? ENOUGH_DRAWS : "sqrt(mbar*R/xi)/p0"}` },
    },
    ...(sharp ? [] : [{ free: { y: FROM_ONE }, claims: { "the root is ample": "ln(y) <= sqrt(y)" } }]),
    {
      bound,
      free: { p0: PROBABILITY, xi: PROBABILITY, mbar: FROM_ONE, R: FROM_ONE, Q: { atLeast: ENOUGH_DRAWS } },
      steps: [fromLemma(lemma25, { miss: "failure" }, { p0: "p0" })],
      claims: { "the chance that a copy is missing": "miss <= xi" },
    },
  ];
}

const descent: Record<Variant, Comparisons[]> = {
  sharp: [
    {
      bound: planOf("sharp"),
      free: { t4: POSITIVE, M: FROM_ONE, U1: POSITIVE },
      steps: [fromLemma(sharpDescentGap, { drift: "drift" }, { U: "U1", ystar: "M/sqrt(R)", diam: "eta" })],
      claims: { "the drift of the inner weights": "drift <= t4", "there is a copy": "R >= 1" },
    },
    {
      bound: planOf("sharp"),
      free: { t4: POSITIVE, M: FROM_ONE, R: FROM_ONE, Ks: POSITIVE },
      steps: [fromLemma(sharpDescentGap, { approach: "approach" }, { distance: "M/sqrt(R)" })],
      claims: { "the approach of the outer weights": "approach <= 2*t4", "the step size": "lambda*Ks <= 1" },
    },
  ],
  repaired: [
    {
      bound: planOf("repaired"),
      free: { t4: POSITIVE, M: FROM_ONE, Be: FROM_ONE, L: FROM_ONE, C5: POSITIVE },
      steps: [fromLemma(iterationError, { drift: "drift", approach: "approach" }, { Be: "Be", C5: "C5" })],
      claims: {
        "the drift of the inner weights": "drift <= t4",
        "the approach of the outer weights": "approach <= t4",
        "there is a copy": "R >= 1",
      },
    },
    {
      bound: planOf("repaired"),
      free: { t4: POSITIVE, M: FROM_ONE, Be: FROM_ONE, L: FROM_ONE, m: FROM_ONE, C4: POSITIVE, C6: POSITIVE },
      steps: [fromLemma(iterationError, { stepping: "stepping" }, { Be: "Be", C6: "C6" })],
      claims: { "the cost of finite steps": "stepping <= t4", "the step size": "lambda*C4*Y <= 2" },
    },
  ],
};

const [sampleSize] = (sampleSteps.repaired.find(({ kind }) => kind === "recurrence") as RecurrenceStep).variables;

/** The map whose iterates give Ns in `repaired`, at another name. A size y is enough once phi(y) <= y. */
const phi = (name: string) =>
  `(${toText(substitute(parseFormula(sampleSize.next), { [sampleSize.name]: variable(name) }))})`;

function repairedSamples(): Comparisons[] {
  const bound = planOf("repaired");
  const free = { A: FROM_ONE, cN: { atLeast: "12" }, xi: { above: "0", below: "1/2" }, y: FROM_ONE };
  return [
    {
      bound,
      free,
      steps: [step("first", sampleSize.start, "the first iterate")],
      claims: {
        "a simpler bound on phi": `${phi("y")} <= 2*A^2*ln(cN*y/xi)`,
        "the first iterate is enough": "2*A^2*ln(cN*first/xi) <= first",
        "the iterates are at least 1": `1 <= min(first, ${phi("y")})`,
      },
    },
    {
      bound,
      free: { ...free, tail: FROM_ZERO, z: { atLeast: "y" } },
      claims: {
        "phi rises, so each iterate is enough": `${phi("y")} <= ${phi("z")}`,
        "phi(y)/y falls, so rounding up is harmless": `${phi("z")}/z <= ${phi("y")}/y`,
      },
    },
    {
      bound,
      free: {
        tau: POSITIVE,
        xi: PROBABILITY,
        M: FROM_ONE,
        Be: FROM_ONE,
        W: FROM_ONE,
        L: FROM_ONE,
        Ns: FROM_ONE,
        C8: POSITIVE,
      },
      steps: [fromLemma(statisticalError, { Esta: "bound" }, { B: "Be", C8: "C8" })],
      claims: { "the statistical error, where phi(Ns) <= Ns": `2*Esta <= tau*sqrt(${phi("Ns")}/Ns)` },
    },
  ];
}

const sharpSamples: Comparisons = {
  bound: planOf("sharp"),
  free: { tau: POSITIVE, Sta: POSITIVE },
  steps: [fromLemma(sharpStatisticalError, { Esta: "bound" }, { Sta: "Sta" })],
  claims: { "the statistical error": "2*Esta <= tau" },
};

const SCOPE = "all inputs of the plan, with each earlier step that a formula names free in a range of its own";

function budgetClaims(variant: Variant): Claim[] {
  const claim = (part: string, statement: string, groups: Comparisons[]) =>
    defineClaim({
      id: `drm/theorem-1/budget/${variant}/${part}`,
      source: cite("drm", "Theorem 1"),
      statement: `In our plan "${variant}", ${statement}`,
      check: forAllInputs(SCOPE, ...groups),
    });
  return [
    claim(
      "total",
      "the allowances put into Theorem 2 give eps, and the chances of failure add up to the one requested.",
      [total(variant)],
    ),
    claim(
      "approximation",
      variant === "sharp"
        ? "the two allowances add up, and the bounds on the errors of the grid and the gates are within them."
        : "the two allowances add up, and the bound on the error of the gates is within its own.",
      approximation(variant),
    ),
    claim(
      "start",
      "the bound on the cost of the start is at most tau/4, and that on its chance of failure at most xi.",
      start(variant),
    ),
    claim("descent", "R, T and lambda keep the terms of the descent within 3 tau/4.", descent[variant]),
    variant === "sharp"
      ? claim("samples", "Ns keeps twice the bound on the statistical error within tau.", [sharpSamples])
      : claim(
          "samples",
          "a size y with phi(y) <= y keeps twice the bound on the statistical error within tau, and the inequalities " +
            "hold from which an induction shows that Ns is one.",
          repairedSamples(),
        ),
  ];
}

export const errorBudgetClaims = [...budgetClaims("repaired"), ...budgetClaims("sharp")];
