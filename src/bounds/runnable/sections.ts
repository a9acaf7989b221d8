import { entryMakers, type Section } from "../catalogue/entry.js";
import { dictionarySizes } from "./dictionary.js";
import { polynomialError } from "./polynomial-error.js";
import { runnableTheorem } from "./theorem.js";

const { entry } = entryMakers({ d: "2", n: "3", eps: "0.01", p: "3", delta: "1e-4" });

export const runnableSections: readonly Section[] = [
  {
    title: "Our own: a guarantee that can be run",
    entries: [runnableTheorem, polynomialError, dictionarySizes].map((bound) => entry(bound)),
  },
];

/** Beside the other modes of `plan`. */
export const runnableAliases = { "drm/theorem-1/runnable": runnableTheorem.id };
