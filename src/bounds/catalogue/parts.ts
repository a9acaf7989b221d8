// The bounds that a theorem file may draw on: the catalogue's entries, and the parts that those are made of.
import type { Bound } from "../engine/definition.js";
import { entries, findEntry } from "./registry.js";

function unlistedParts(): Map<string, Bound> {
  const reached = new Set([...entries.values()].map(({ bound }) => bound));
  for (const { steps } of reached) for (const step of steps) if (step.kind === "use") reached.add(step.bound);
  return new Map([...reached].filter(({ id }) => !entries.has(id)).map((part) => [part.id, part]));
}

const parts = unlistedParts();

export function findPart(id: string): Bound {
  return parts.get(id) ?? findEntry(id).bound;
}
