import { approximationClaims } from "./approximation.js";
import { networkCoveringClaims } from "./covering.js";
import { crossoverClaims } from "./crossover.js";
import { derivativeCoveringClaims } from "./derivative-covering.js";
import { excessRiskClaims } from "./deviation.js";
import { finiteFitClaims } from "./finite-fits.js";
import { pseudoDimensionClaims } from "./pseudo-dimension.js";
import { symmetrisationAndChainingClaims } from "./rademacher.js";
import { rateClaims } from "./rates.js";
import { residualClaims } from "./residual.js";
import { riskClaims } from "./risk.js";
import { ritzClaims } from "./ritz.js";
import { signPatternClaims } from "./sign-patterns.js";
import { wideFitClaims } from "./wide-fits.js";

export const dowClaims = [
  riskClaims,
  rateClaims,
  crossoverClaims,
  wideFitClaims,
  ritzClaims,
  residualClaims,
  approximationClaims,
  excessRiskClaims,
  networkCoveringClaims,
  derivativeCoveringClaims,
  pseudoDimensionClaims,
  signPatternClaims,
  symmetrisationAndChainingClaims,
  finiteFitClaims,
].flat();
