import { approximantClaims } from "./approximants.js";
import { calculusClaims } from "./calculus.js";
import { certifiedClaims } from "./certified-networks.js";
import { coefficientSumClaims } from "./coefficient-sums.js";
import { coveringNumberClaims } from "./covering.js";
import { quadraticDescentClaims } from "./descent.js";
import { exponentClaims } from "./exponents.js";
import { gateClaims } from "./gates.js";
import { gradientCostClaims } from "./gradient-cost.js";
import { lipschitzClaims } from "./lipschitz.js";
import { monomialClaims } from "./localised-monomials.js";
import { parameterCountClaims } from "./parameter-count.js";
import { partitionClaims } from "./partition-of-unity.js";
import { rademacherClaims } from "./rademacher.js";

export const drmClaims = [
  parameterCountClaims,
  calculusClaims,
  partitionClaims,
  gateClaims,
  monomialClaims,
  approximantClaims,
  coefficientSumClaims,
  certifiedClaims,
  lipschitzClaims,
  rademacherClaims,
  coveringNumberClaims,
  quadraticDescentClaims,
  exponentClaims,
  gradientCostClaims,
].flat();
