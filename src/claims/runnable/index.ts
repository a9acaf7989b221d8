import { plannedRunClaims } from "./descent.js";
import { dictionaryClaims } from "./dictionary.js";
import { polynomialClaims } from "./polynomials.js";

export const runnableClaims = [...dictionaryClaims, ...polynomialClaims, ...plannedRunClaims];
