import { copyClaims } from "./copies.js";
import { trainerDescentClaims } from "./descent.js";
import { lossDeviationClaims } from "./deviations.js";
import { energyClaims } from "./energy.js";
import { errorBudgetClaims } from "./error-budget.js";
import { initialisationClaims } from "./initialisation.js";
import { lossRegularityClaims } from "./loss-regularity.js";
import { mainTheoremClaims } from "./main-theorem.js";
import { optimisationClaims } from "./optimisation-error.js";
import { statisticalClaims } from "./statistical-error.js";
import { trainedRegularityClaims } from "./trained-regularity.js";

/** DRM Revisited's statements about the loss, the descent and the samples. */
export const trainingClaims = [
  energyClaims,
  trainerDescentClaims,
  lossRegularityClaims,
  trainedRegularityClaims,
  copyClaims,
  initialisationClaims,
  optimisationClaims,
  statisticalClaims,
  lossDeviationClaims,
  mainTheoremClaims,
  errorBudgetClaims,
].flat();
