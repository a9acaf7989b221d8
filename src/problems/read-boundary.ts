// Reads the boundary conditions of a problem file, and decides on which pieces of the boundary each holds.

import { InputError, quote } from "../core/input-error.js";
import { phrase } from "../core/phrase.js";
import { mismatch, readList, readMapping } from "../core/structure.js";
import type { Boundary, BoundaryCondition, DomainCut } from "./boundary.js";
import { cutAlong } from "./box-union.js";
import { boundingBox, boxesOf, type Domain, type FlatSidedDomain, type Side, sidesOfDomain } from "./domain.js";
import type { ConditionSource } from "./problem.js";
import { requireWideCells } from "./read-domain.js";
import { type Limit, meets, readWhere } from "./read-where.js";

const MOST_ENTRIES = 64;

const entryName = (index: number) => `boundary, entry ${index + 1}`;

/** Runs `read`, and names the entry in its refusal. */
export function inEntry<Result>(index: number, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(phrase`${entryName(index)}: ${error.wording}`) : error;
  }
}

/** Checks the keys of each entry of `boundary`. */
export function readEntries(value: unknown): ConditionSource[] {
  const entries = 'conditions, such as [{ where: "x = 0", dirichlet: 0 }, { neumann: 0 }]';
  const list = readList("boundary", value, entries);
  if (list.length > MOST_ENTRIES) throw mismatch("boundary", `a list of at most ${MOST_ENTRIES} conditions`, list);
  return list.map((given, index) => {
    const place = entryName(index);
    const entry = readMapping(place, given, ["where", "dirichlet", "neumann", "robin"]);
    if ("where" in entry && typeof entry.where !== "string") {
      throw mismatch(`${place}: where`, 'a text such as "x = 1"', entry.where);
    }
    const keys = (["dirichlet", "robin", "neumann"] as const).filter((key) => entry[key] !== undefined).join(" and ");
    if (["dirichlet", "neumann", "robin and neumann"].includes(keys)) return entry as ConditionSource;
    throw new InputError(
      `${place} must have dirichlet, or neumann, or robin and neumann for du/dn + robin u = neumann, got ${keys || "none"}.`,
    );
  });
}

/** A side in the words of `where`. */
function sideText({ axis, bounds }: Side): string {
  const position = `x${axis + 1} = ${bounds[axis][0]}`;
  if (bounds.length !== 2) return position;
  const [low, high] = bounds[1 - axis];
  return `${position}, ${low} < x${2 - axis} < ${high}`;
}

/** In two dimensions the boxes are cut at every limit, so that each side meets a limit wholly or not at all. */
function cutAt(domain: FlatSidedDomain, limits: readonly Limit[]) {
  if (domain.dimension !== 2) return { boxes: boxesOf(domain), sides: sidesOfDomain(domain) };
  const lines = boundingBox(domain).map(([low, high], axis) =>
    limits
      .filter((limit) => limit.axis === axis && limit.relation !== "=" && low < limit.value && limit.value < high)
      .map(({ value }) => value),
  );
  const cut = cutAlong(boxesOf(domain), lines).asDomain();
  requireWideCells("boundary", cut.boxes);
  return cut;
}

function limitsOf({ where }: ConditionSource, domain: FlatSidedDomain): Limit[] {
  if (where === undefined) return [];
  const limits = readWhere(where, domain.dimension);
  if (domain.dimension <= 2 || (limits.length === 1 && limits[0].relation === "=")) return limits;
  throw new InputError(
    `in ${domain.dimension} dimensions where must name a whole face, as "x1 = 0" does, got ${quote(where)}.`,
  );
}

/** Whether the side meets the limit, but for its ends. No limit cuts a side. */
function sideMeets({ axis, bounds }: Side, limit: Limit): boolean {
  if (limit.relation === "=" && limit.axis !== axis) return false;
  const [low, high] = bounds[limit.axis];
  return meets(limit, low === high ? low : (low + high) / 2);
}

function unusedEntry(index: number, { where }: ConditionSource, sides: readonly Side[], isShadowed: boolean) {
  if (where === undefined || isShadowed) {
    return new InputError(
      `${entryName(index)} holds nowhere: the first match counts, and earlier entries take all of its part.`,
    );
  }
  const positions = [...new Set(sides.map(({ axis, bounds }) => `x${axis + 1} = ${bounds[axis][0]}`))].sort();
  const shown = `${positions.slice(0, 12).join(", ")}${positions.length > 12 ? ", ..." : ""}`;
  return new InputError(
    `${entryName(index)}: where = ${quote(where)} matches no part of the boundary, whose sides lie at ${shown}.`,
  );
}

function cutByCondition(
  domain: FlatSidedDomain,
  entries: readonly ConditionSource[],
  conditions: readonly BoundaryCondition[],
): DomainCut {
  const limitsByEntry = entries.map((entry, index) => inEntry(index, () => limitsOf(entry, domain)));
  const { boxes, sides } = cutAt(domain, limitsByEntry.flat());
  const matches = (side: Side, limits: readonly Limit[]) => limits.every((limit) => sideMeets(side, limit));
  const firstMatches = sides.map((side) => limitsByEntry.findIndex((limits) => matches(side, limits)));
  const unused = entries.findIndex((_, index) => !firstMatches.includes(index));
  if (unused >= 0) {
    const isShadowed = sides.some((side) => matches(side, limitsByEntry[unused]));
    throw unusedEntry(unused, entries[unused], sides, isShadowed);
  }
  const bare = firstMatches.indexOf(-1);
  if (bare >= 0) {
    throw new InputError(
      `boundary gives no condition on ${sideText(sides[bare])}. End the list with an entry without where, such as { neumann: 0 }, for the rest.`,
    );
  }
  return { boxes, pieces: sides.map((side, index) => ({ ...side, condition: conditions[firstMatches[index]] })) };
}

/** The boundary that these entries state. `conditions` has one for each. */
export function boundaryFrom(
  domain: Domain,
  entries: readonly ConditionSource[],
  conditions: readonly BoundaryCondition[],
  hasReaction: boolean,
): Boundary {
  const isByPart = entries.length > 1 || entries[0].where !== undefined;
  if (domain.kind === "ball" && isByPart) {
    throw new InputError(
      "a ball takes one condition on its whole boundary, so boundary must be one entry without where.",
    );
  }
  const [condition] = conditions;
  const isPureNeumann = !hasReaction && conditions.every(({ kind }) => kind === "neumann");
  if (!isByPart && !isPureNeumann && condition.kind !== "robin") return condition;
  const cut = domain.kind === "ball" ? undefined : cutByCondition(domain, entries, conditions);
  if (isPureNeumann) return { kind: "pure-neumann", conditions, cut };
  if (conditions.length > 1) return { kind: "mixed", conditions, cut };
  return condition.kind === "robin" ? { kind: "robin", conditions, cut } : condition;
}
