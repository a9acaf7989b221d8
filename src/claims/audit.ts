import { toDouble } from "../arithmetic/exact/double.js";
import type { Rational } from "../arithmetic/exact/rational.js";
import type { RealInput } from "../arithmetic/exact/read-real.js";
import { readInteger, readSeed, readWhere } from "../arithmetic/number-readers.js";
import { requireKnownOptions, unknownChoice } from "../core/choice.js";
import { InputError } from "../core/input-error.js";
import { type Claim, defineClaim } from "./engine/claim.js";
import type { ClaimResult } from "./engine/run.js";

const MOST_RUNS = 10_000_000;
const optionNames = ["ids", "seed", "runs", "shrink", "claims", "onProgress"];

export interface AuditOptions {
  /** Ids, or their leading parts, such as "drm" or "drm/lemma-20". By default, all. */
  readonly ids?: string | readonly string[];
  /** 1 by default. */
  readonly seed?: RealInput;
  /** The cases that a search generates, or fewer where each is costly; 1000 by default. */
  readonly runs?: RealInput;
  /** Multiplies every right side by this factor of at most 1, to show that the checks can fail. */
  readonly shrink?: RealInput;
  /** Your own claims, in place of the papers'. */
  readonly claims?: readonly Claim[];
  /** Called before each claim. */
  readonly onProgress?: (id: string, done: number, total: number) => void;
}

export interface AuditResult {
  readonly seed: number;
  readonly runs: number;
  /** Present when the right sides were shrunk, so that the verdicts are not those of the claims as stated. */
  readonly shrink?: number;
  readonly claims: readonly ClaimResult[];
  /** The ids whose verdict is not the expected one. */
  readonly unexpected: readonly string[];
}

function selected(claims: readonly Claim[], ids: readonly string[]): readonly Claim[] {
  const isBelow = ({ id }: Claim, prefix: string) => `${id}/`.startsWith(`${prefix}/`);
  const prefixes = ids.map((id) => String(id).trim().toLowerCase().replace(/\/$/, ""));
  const unknown = prefixes.find((prefix) => !claims.some((claim) => isBelow(claim, prefix)));
  if (unknown !== undefined) {
    const leadingParts = ({ id }: Claim) => id.split("/").map((_, last, parts) => parts.slice(0, last + 1).join("/"));
    throw unknownChoice("the id", unknown, [...new Set(claims.flatMap(leadingParts))]);
  }
  return ids.length === 0 ? claims : claims.filter((claim) => prefixes.some((prefix) => isBelow(claim, prefix)));
}

/** Checks the papers' statements, or your own. It throws if a claim crashes: a crash is never a counterexample. */
export async function audit(options: AuditOptions = {}): Promise<AuditResult> {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new InputError(`audit takes options, such as { ids: ["drm/lemma-20"] }, got ${JSON.stringify(options)}.`);
  }
  requireKnownOptions(options, optionNames);
  const seed = readSeed(options.seed);
  const runs = readInteger("--runs", options.runs ?? 1000, 1, MOST_RUNS);
  const isFactor = (value: Rational) => toDouble(value) > 0 && toDouble(value) <= 1;
  const shrink = toDouble(readWhere("--shrink", options.shrink ?? 1, "be above 0 and at most 1", isFactor));
  const settings = { seed, runs, ...(shrink < 1 && { shrink }) };
  const known = options.claims ? [options.claims].flat().map(defineClaim) : (await import("./catalogue.js")).catalogue;
  const chosen = selected(known, [options.ids ?? []].flat());
  const { runClaim } = await import("./engine/run.js");
  const claims: ClaimResult[] = [];
  for (const claim of chosen) {
    options.onProgress?.(claim.id, claims.length, chosen.length);
    claims.push(await runClaim(claim, settings));
  }
  const unexpected = claims.filter(({ verdict, expected }) => verdict !== expected).map(({ id }) => id);
  return { ...settings, claims, unexpected };
}
