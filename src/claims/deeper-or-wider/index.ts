import { approximationClaims } from "./approximation.js";
import { coveringClaims } from "./covering.js";
import { crossoverClaims } from "./crossover.js";
import { derivativeCoveringClaims } from "./derivative-covering.js";
import { deviationClaims } from "./deviation.js";
import { finiteFitClaims } from "./finite-fits.js";
import { pseudoDimensionClaims } from "./pseudo-dimension.js";
import { rademacherClaims } from "./rademacher.js";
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
  deviationClaims,
  coveringClaims,
  derivativeCoveringClaims,
  pseudoDimensionClaims,
  signPatternClaims,
  rademacherClaims,
  finiteFitClaims,
].flat();
