import { standingFor, step } from "../../engine/definition.js";

/** A sub-network multiplies d bumps and up to n - 1 coordinates in a binary tree. */
export const architectureSteps = [
  ...standingFor(
    "Theorem 3",
    step("kappa", "ceil(log2(d + n - 1))", "levels of the product tree"),
    step("Kf", "2^kappa", "leaves of the product tree", "K_f"),
    step("W", "2*Kf", "width of a sub-network"),
    step("L", "kappa + 2", "affine layers of a sub-network"),
  ),
  ...standingFor(
    "Equation 2",
    // Equation 2 prints W - d fewer.
    step("D", "(L - 2)*W*(W + 1) + W*(d + 2) + 1", "weights of a sub-network"),
    step("P", "W*(W + 1)*L", "the paper's bound on the weights of a sub-network"),
  ),
];
