// What the theorem behind each mode asks of a problem, as data. A new mode adds one entry to `theorems`.

import type { ModeName } from "../../bounds/plans/modes.js";
import type { Domain } from "../../problems/domain.js";
import * as condition from "./conditions.js";
import type { ConstantRule } from "./constants.js";
import * as constant from "./constants.js";
import type { Condition } from "./hypothesis.js";

/** What every theorem asks, in the order of checking. A failure in `setting` or `data` leaves no plan at all. */
export const sharedConditions = {
  setting: [condition.neumannEquation, condition.domainInUnitCube],
  data: [condition.positiveReaction, condition.boundedData],
  solution: [condition.smoothSolution],
};

export interface Theorem {
  /** Its hypotheses, beyond the shared ones. */
  readonly conditions: readonly Condition[];
  /** Those of its inputs that come from the problem. */
  readonly constants: readonly ConstantRule[];
  /** Whether `conditions` compare the constants with the problem. If not, each given one is checked by itself. */
  readonly conditionsCoverConstants?: boolean;
  /** Why it says nothing of a domain within the unit cube, if so. */
  whyNotOn?(domain: Domain): string | undefined;
  /** Whether it is stated for this dimension and smoothness. By default it is. */
  isStatedFor?(dimension: number, smoothness: number): boolean;
}

const explicitTheorem: Theorem = {
  conditions: [],
  constants: [constant.volume, constant.surface, constant.leastReaction, constant.dataSize, constant.chosenNorm],
};

export const theorems: Readonly<Record<ModeName, Theorem>> = {
  printed: {
    conditions: [
      condition.domainOffTheFaces,
      condition.smoothBoundary,
      condition.regularData,
      condition.solutionInUnitBall,
    ],
    constants: [],
  },
  repaired: explicitTheorem,
  sharp: explicitTheorem,
  runnable: {
    conditions: [
      condition.reactionWithinLimits,
      condition.sourceWithinLimit,
      condition.boundaryDataWithinLimit,
      condition.derivativesWithinLimit,
    ],
    constants: [constant.leastReaction, constant.reactionSize, constant.supremumNorm],
    conditionsCoverConstants: true,
    whyNotOn: (domain) => condition.differenceFromUnitCube(domain) && "it needs the unit cube as its domain",
    isStatedFor: (dimension, smoothness) => dimension <= 3 && dimension <= smoothness,
  },
};
