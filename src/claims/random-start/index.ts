import { inductionClaim } from "./induction.js";
import { innerWeightClaims } from "./inner-weights.js";
import { lemmaClaim } from "./lemma.js";
import { matrixClaims } from "./matrix-steps.js";
import { scalarClaim } from "./scalar-facts.js";
import { theoremClaim } from "./theorem.js";

const [stability, ...laterSteps] = matrixClaims;

export const randomStartClaims = [
  lemmaClaim,
  stability,
  scalarClaim,
  ...laterSteps,
  theoremClaim,
  ...innerWeightClaims,
  inductionClaim,
];
