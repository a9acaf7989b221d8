// The hypothesis checker. It goes through the lists of theorems.ts, for the plans and for the planned run alike.

import type { Norm } from "../../bounds/drm/chain/variant.js";
import { type ModeName, modeNames } from "../../bounds/plans/modes.js";
import { ProblemEnclosures } from "../../certify/problem/enclosures.js";
import type { Spelling } from "../../core/phrase.js";
import type { Problem } from "../../problems/problem.js";
import { isNeumann } from "./conditions.js";
import { type Constant, checkGivenConstant, chooseConstant, exactValueOf, type GivenConstants } from "./constants.js";
import { type ConstantSymbol, type EnclosedProblem, type Hypothesis, hasFailed } from "./hypothesis.js";
import { sharedConditions, type Theorem, theorems } from "./theorems.js";

interface ForModes {
  /** The plans that need it. */
  readonly modes: readonly ModeName[];
}

export type ProblemHypothesis = Hypothesis & ForModes;
export type ProblemConstant = Constant & ForModes;

export interface Examination {
  readonly hypotheses: readonly ProblemHypothesis[];
  /** Empty if the problem is outside the theory. */
  readonly constants: readonly ProblemConstant[];
}

/** A constant that is not given is derived from the problem. */
export interface Assumptions extends GivenConstants {
  readonly smoothness: number;
  readonly norm: Norm;
  readonly spelling?: Spelling;
}

const SYMBOL_ORDER: readonly ConstantSymbol[] = ["om", "sg", "c0", "B0", "F"];

/** The hypotheses or constants that one mode needs. */
export function neededBy<Entry extends ForModes>(mode: ModeName, entries: readonly Entry[]): Entry[] {
  return entries.filter(({ modes }) => modes.includes(mode));
}

/** Adds an entry for a mode. If another mode has an equal one, the two share it. */
function addForMode<Entry extends object>(entries: Map<string, Entry & ForModes>, entry: Entry, mode: ModeName): void {
  const key = JSON.stringify(entry);
  const earlierModes = entries.get(key)?.modes ?? [];
  entries.set(key, { ...entry, modes: [...earlierModes, mode] });
}

function speaksOf(theorem: Theorem, { problem: { domain }, smoothness }: EnclosedProblem): boolean {
  if (theorem.whyNotOn?.(domain)) return false;
  return theorem.isStatedFor?.(domain.dimension, smoothness) ?? true;
}

function checkTheorem(theorem: Theorem, subject: EnclosedProblem, assumptions: Assumptions) {
  const quantities = theorem.constants.map((rule) => rule(subject));
  const constants = quantities.map((quantity) => chooseConstant(quantity, assumptions));
  const constantOf = (symbol: ConstantSymbol) => {
    const constant = constants.find((entry) => entry.symbol === symbol);
    if (!constant) throw new Error(`a condition reads ${symbol}, which its theorem does not list.`);
    return exactValueOf(constant);
  };
  const hypotheses = theorem.conditions.map((condition) => condition(subject, constantOf));
  for (const [index, constant] of constants.entries()) {
    if (constant.origin !== "given" || theorem.conditionsCoverConstants) continue;
    hypotheses.push(checkGivenConstant(quantities[index], constant, assumptions.spelling));
  }
  return { hypotheses, constants };
}

/** Which hypotheses of the modes' theorems a problem meets, and the constants that each theorem takes. */
export function examine(problem: Problem, assumptions: Assumptions, modes = modeNames): Examination {
  const shared = sharedConditions.setting.map((condition) => condition(problem));
  const sharedByAll = () => shared.map((hypothesis) => ({ ...hypothesis, modes }));
  if (!isNeumann(problem) || shared.some(hasFailed)) return { hypotheses: sharedByAll(), constants: [] };

  const { smoothness, norm } = assumptions;
  const subject = { problem, enclosures: new ProblemEnclosures(problem), smoothness, norm };
  shared.push(...sharedConditions.data.map((condition) => condition(subject)));
  if (shared.some(hasFailed)) return { hypotheses: sharedByAll(), constants: [] };
  shared.push(...sharedConditions.solution.map((condition) => condition(subject)));

  const hypotheses = new Map<string, ProblemHypothesis>();
  const constants = new Map<string, ProblemConstant>();
  for (const mode of modes.filter((mode) => speaksOf(theorems[mode], subject))) {
    const own = checkTheorem(theorems[mode], subject, assumptions);
    for (const hypothesis of own.hypotheses) addForMode(hypotheses, hypothesis, mode);
    for (const constant of own.constants) addForMode(constants, constant, mode);
  }
  const rank = ({ symbol }: Constant) => SYMBOL_ORDER.indexOf(symbol);
  return {
    hypotheses: [...sharedByAll(), ...hypotheses.values()],
    constants: [...constants.values()].sort((a, b) => rank(a) - rank(b)),
  };
}
