import type { Bound } from "../engine/definition.js";
import { programFor } from "../engine/program.js";

/** What a user's theorem inherits from a catalogue entry, and its own standing would hide. */
export function cautionsAbout(bound: Bound): string[] {
  const { id, inputs, repairedBy } = bound;
  const hasUnknownConstant = programFor(bound, Object.keys(inputs)).standing === "unknown-constant";
  return [
    ...(repairedBy ? [`It draws on ${id} as printed, which is repaired by ${repairedBy}.`] : []),
    ...(hasUnknownConstant ? [`It draws on ${id}, which holds only up to an unknown constant.`] : []),
  ];
}

/** The notes for a user's copy of a bound. Those of a catalogue entry vouch for it, and not for the copy. */
export function inheritedNotes(bound: Bound): string[] {
  const lead = bound.standing === "supplied" ? "" : "Of the original: ";
  return [...cautionsAbout(bound), ...bound.notes.map((note) => lead + note)];
}
