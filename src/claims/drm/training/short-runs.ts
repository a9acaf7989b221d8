// Why the proof of Proposition 2 needs T >= K/2.
import { subnetworkBounds } from "../../../bounds/drm/chain/derivative-bounds.js";
import { cite } from "../../../core/citation.js";
import { counterexample } from "../../engine/check.js";
import { defineClaim, type Finding } from "../../engine/claim.js";
import { classOf, empiricalLoss, type SampledLoss } from "./sampled-loss.js";

export const needsLongRun = (repairedBy: readonly string[]): Finding => ({
  kind: "proof-gap",
  cause: "short-runs",
  weight: "proof",
  fault: "Every T is allowed, but the proof uses Lemma 20, which fails for T < K/2; see drm/proposition-2/short-runs.",
  repair: "Assume T >= K/2, so that lambda = 1/T, or divide the term M^2/(2R) by lambda T.",
  repairedBy,
  effect: "None, provided that Theorem 1's constants are tied so that lambda = 1/T.",
  conversion: "no",
});

/** The transition network: M times a neuron that is 2M at the boundary sample, and flat at 0 at the interior one. */
const transitionNetwork = (M: number, B: number): SampledLoss => ({
  d: 1,
  W: 1,
  L: 2,
  B,
  M,
  B0: 1,
  inner: [B, 0, -2 * M, 2 * M],
  c: [M],
  interior: [{ x: [0.5], w: 1, h: 0 }],
  boundary: [{ x: [0], g: 1 }],
});

export const shortRunClaim = defineClaim({
  id: "drm/proposition-2/short-runs",
  source: cite("drm", "Proposition 2"),
  statement:
    "The printed bound also holds for T < K/2, for any approximant with outer radius M, which is all that the proof uses of it.",
  check: counterexample({
    scope:
      "(0, 1) with w = 1, h = 0, g = 1 at 0 and g = -1 at 1; the samples 1/2 and 0; m = R = 1 with cbar = M; and the start " +
      "2M (1 - tanh(B x)). The left side is a lower bound, since each step moves c by at most lambda times the loss's " +
      "linear coefficient. With lambda T near 1/8 it is about 2 M^2, and the right side is M^2/2 plus a constant",
    witnesses: [
      { M: 8, B: 64, eta: "1e-20", T: "1e17" },
      { M: 1024, B: 2048, eta: "1e-40", T: "2e33" },
    ],
    sides: ({ M, B, eta, T }, at) => {
      const transition = transitionNetwork(M, B);
      const { bound, lambda } = at.bounds("drm/proposition-2", { ...classOf(transition), eta, T, m: 1, R: 1 });
      const p = at.bound(subnetworkBounds, { d: 1, W: 1, L: 2, b: at.sum([B, eta]) }, "p");
      // The loss is a c^2/2 - s c with 0 <= lambda a <= 2, so |c| <= lambda T max|s| and the loss is at least -|s c|.
      const s = at.formula("2*(2*M + p*eta)", { M, p, eta });
      const left = at.formula("-lambda*T*s^2 - target", { lambda, T, s, target: empiricalLoss(transition, at) });
      return { label: "iteration error", left, right: bound };
    },
  }),
  findings: [
    {
      ...needsLongRun(["drm/proposition-2", "drm/proposition-2/repaired"]),
      fault:
        "For T < K/2 the step is below 1/T, and the coefficients may have no time to reach their targets, whatever the " +
        "constants. The witness refutes the argument and not the proposition, which is about Theorem 3's approximant: " +
        "ours is narrower and shallower than that, and needs R < M^2 and a tiny eta.",
    },
  ],
});
