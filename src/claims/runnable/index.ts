import { plannedRunClaims } from "./descent.js";
import { dictionaryClaims } from "./dictionary.js";
import { budgetClaims } from "./error-budget.js";
import { polynomialClaims } from "./polynomials.js";

export const runnableClaims = [...dictionaryClaims, ...polynomialClaims, ...plannedRunClaims, ...budgetClaims];
