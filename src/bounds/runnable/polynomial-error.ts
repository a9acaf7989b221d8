import { cite } from "../../core/citation.js";
import * as input from "../drm/chain/inputs.js";
import { type Assumption, defineBound, type Input, step } from "../engine/definition.js";

export const degree: Input = { meaning: "degree of the polynomials in each variable", integer: true, atLeast: "1" };
export const derivativeBound: Input = { ...input.normBound, meaning: "bound on each partial derivative up to order n" };
export const reactionBound: Input = { ...input.dataBound, meaning: "upper bound on w" };

export const orderConditions: readonly Assumption[] = [
  { condition: "d <= 3", reason: "the product gate takes at most three factors" },
  { condition: "n >= d", reason: "the proof differentiates once in every variable" },
];

/** Step 1 of docs/derivations/runnable.md. */
export const polynomialError = defineBound({
  id: "runnable/approximation",
  title: "Energy distance from the solution to the polynomials of degree p on the unit cube",
  source: cite("runnable", "Step 1"),
  standing: "derived",
  inputs: { d: input.dimension, n: input.smoothness, p: degree, F: derivativeBound, B0: reactionBound },
  assumes: [...orderConditions, "p >= d - 1"],
  steps: [
    step("r", "min(n - 1, p, 100)", "derivatives of the gradient that are used"),
    step("A", "p*(p + 1)", "bound on the slope of a Legendre polynomial on [0, 1]"),
    step("omega", "1/(2*sqrt(A))", "gain of one integration"),
    {
      kind: "recurrence",
      times: "r",
      variables: [
        { name: "i", meaning: "order of the next derivative", start: "1", next: "i + 1" },
        {
          name: "a0",
          meaning: "squared projection error per unit of the r-th derivative",
          latex: "a_r^2",
          start: "1",
          next: "a0*i/((4*i + 2)*(p - i + 1)*(p + i))",
        },
        { name: "a1", meaning: "the same for order r - 1", latex: "a_{r-1}^2", start: "1", next: "a0" },
        { name: "a2", meaning: "the same for order r - 2", latex: "a_{r-2}^2", start: "1", next: "a1" },
      ],
    },
    step(
      "Z0",
      "omega*(d*sqrt(a0) + omega*(d*(d - 1)/2*sqrt(a1) + omega*(d - 1)*(d - 2)/2*sqrt(a2)))",
      "error of the value, for F = 1",
    ),
    step(
      "Z1",
      "omega*((d - 1)*sqrt(a1) + omega*(d - 1)*(d - 2)/2*sqrt(a2))",
      "error of a derivative that the other variables add, for F = 1",
    ),
    step("unit", "d*(a0 + Z1^2) + B0*Z0^2", "squared energy distance, for F = 1", "E_1^2"),
    step("E", "F*sqrt(unit)", "energy distance to the polynomials"),
  ],
  outputs: ["E"],
});
