import { choose } from "../../core/choice.js";
import { dowAliases, dowSections } from "../deeper-or-wider/sections.js";
import { drmAliases, drmSections } from "../drm/sections.js";
import { runnableAliases, runnableSections } from "../runnable/sections.js";
import type { Entry, Section } from "./entry.js";

/** Every formula that `bound` lists and docs/reference/bounds.md describes. */
export const sections: readonly Section[] = [...drmSections, ...dowSections, ...runnableSections];
const aliases: Readonly<Record<string, string>> = { ...drmAliases, ...dowAliases, ...runnableAliases };

export const entries = new Map(sections.flatMap(({ entries }) => entries).map((entry) => [entry.bound.id, entry]));

export function findEntry(id: string): Entry {
  const name = String(id).trim().toLowerCase();
  const known = Object.hasOwn(aliases, name) ? aliases[name] : choose("the id", id, [...entries.keys()]);
  return entries.get(known) as Entry;
}
