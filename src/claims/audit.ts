import { seedOption, wholeNumber } from "../arithmetic/common-options.js";
import { toDouble } from "../arithmetic/exact/double.js";
import type { Rational } from "../arithmetic/exact/rational.js";
import type { RealInput } from "../arithmetic/exact/read-real.js";
import { readWhere } from "../arithmetic/number-readers.js";
import { choose, unknownChoice } from "../core/choice.js";
import { InputError } from "../core/input-error.js";
import {
  callback,
  checkedLater,
  type OptionsOf,
  type OptionTable,
  readOptions,
  type ValuesOf,
} from "../core/options.js";
import { optionName, type Place, phrase } from "../core/phrase.js";
import { isMapping } from "../core/structure.js";
import { catalogue } from "./catalogue.js";
import { type Claim, defineClaim, type Verdict, verdicts } from "./engine/claim.js";
import type { ClaimResult } from "./engine/result.js";
import { runClaim } from "./engine/run.js";
import { type PaperSummary, summarise } from "./summary/summarise.js";
import { type Tally, tallyOf } from "./summary/tally.js";
import { type Version, versionTestedBy } from "./summary/versions.js";
import { suppliedOptions } from "./supplied/options.js";
import { proveTheorem, proveTypedClaim } from "./supplied/supplied.js";

const MOST_RUNS = 10_000_000;

function readFactor(place: Place, given: RealInput): number {
  const isFactor = (value: Rational) => toDouble(value) > 0 && toDouble(value) <= 1;
  return toDouble(readWhere(place, given, "be above 0 and at most 1", isFactor));
}

function readVerdicts(place: Place, given: string | readonly string[]): Verdict[] {
  const names = [given].flat().flatMap((list) => String(list).split(","));
  return [...new Set(names.map((name) => choose(place, name, verdicts)))];
}

export const auditOptions = {
  /** Ids, or their leading parts, such as "drm" or "drm/lemma-20". By default, all. */
  ids: { read: checkedLater<string | readonly string[]>() },
  verdict: {
    read: readVerdicts,
    placeholder: "verdicts",
    help: `list only the claims that get one of these verdicts: ${verdicts.join(", ")}`,
  },
  seed: { ...seedOption, help: "seed of the searches and simulations" },
  runs: {
    read: wholeNumber(1, MOST_RUNS),
    placeholder: "count",
    help: "cases that a search generates; fewer where each is costly",
    default: 1000,
  },
  shrink: {
    read: readFactor,
    placeholder: "factor",
    help: "multiply every right side by a factor below 1, to see that the checks can fail",
    default: 1,
  },
  ...suppliedOptions,
  /** Your own claims, in place of the papers'. */
  claims: { read: checkedLater<readonly Claim[]>() },
  /** Called before each claim. */
  onProgress: { read: callback<(id: string, done: number, total: number) => void>() },
} satisfies OptionTable;

export type AuditOptions = OptionsOf<typeof auditOptions>;

export interface AuditedClaim extends ClaimResult {
  /** Whether it tests the statement as printed, an amended one, or one that is not the paper's. */
  readonly tests: Version;
}

export interface AuditResult {
  readonly seed: number;
  readonly runs: number;
  /** Present when the right sides were shrunk, so that the verdicts are not those of the claims as stated. */
  readonly shrink?: number;
  /** Present when `claims` holds only the claims with these verdicts. The other keys still speak of all that were run. */
  readonly verdict?: readonly Verdict[];
  /** One for each paper that was audited whole and as stated. */
  readonly summaries: readonly PaperSummary[];
  readonly tally: Tally;
  readonly claims: readonly AuditedClaim[];
  /** The ids whose verdict is not the expected one. */
  readonly unexpected: readonly string[];
}

/** "drm/lemma-2/sharp" has the leading parts "drm", "drm/lemma-2" and itself. */
function leadingParts({ id }: Claim): string[] {
  const parts = id.split("/");
  return parts.map((_, last) => parts.slice(0, last + 1).join("/"));
}

function selected(claims: readonly Claim[], ids: readonly string[]): readonly Claim[] {
  if (ids.length === 0) return claims;
  const wanted = ids.map((id) => String(id).trim().toLowerCase().replace(/\/$/, ""));
  const known = new Set(claims.flatMap(leadingParts));
  const unknown = wanted.find((id) => !known.has(id));
  if (unknown !== undefined) throw unknownChoice("the id", unknown, [...known]);
  return claims.filter((claim) => leadingParts(claim).some((part) => wanted.includes(part)));
}

type Values = ValuesOf<typeof auditOptions>;

/** One of these at most says what to audit, and the conditions belong to a typed claim. */
function checkCombination(values: Values, ids: readonly string[]): void {
  const { claim, theorem, claims } = values;
  if (claim !== undefined && (theorem || claims || ids.length > 0)) {
    throw new InputError(phrase`${optionName("claim")} is audited by itself, with no ids, theorem or other claims.`);
  }
  if (theorem && claims)
    throw new InputError(phrase`give ${optionName("theorem")} or ${optionName("claims")}, not both.`);
  const stray = (["for", "integer"] as const).find((name) => values[name] !== undefined);
  if (stray && claim === undefined) throw new InputError(phrase`${optionName(stray)} needs ${optionName("claim")}.`);
  if (theorem && Object.keys(theorem.claims).length === 0) {
    throw new InputError(`${theorem.bound.id} has nothing to audit: list comparisons under its key claims.`);
  }
}

async function resultsOf(values: Values, ids: readonly string[]): Promise<ClaimResult[]> {
  const { seed, runs, budget, claim, theorem, onProgress } = values;
  const settings = { seed, runs, budget, shrink: values.shrink < 1 ? values.shrink : undefined };
  if (theorem) return proveTheorem(theorem, ids, settings);
  if (claim !== undefined) {
    return [proveTypedClaim({ claim, conditions: values.for ?? [], integers: values.integer ?? [] }, settings)];
  }
  const chosen = selected(values.claims ? [values.claims].flat().map(defineClaim) : catalogue, ids);
  const results: ClaimResult[] = [];
  for (const next of chosen) {
    onProgress?.(next.id, results.length, chosen.length);
    results.push(await runClaim(next, settings));
  }
  return results;
}

/** Checks the papers' statements, or your own. It throws if a claim crashes: a crash is never a counterexample. */
export async function audit(options: AuditOptions = {}): Promise<AuditResult> {
  if (!isMapping(options as unknown)) {
    throw new InputError(`audit takes options, such as { ids: ["drm/lemma-20"] }, got ${JSON.stringify(options)}.`);
  }
  const values = readOptions(auditOptions, options);
  const ids = [values.ids ?? []].flat();
  checkCombination(values, ids);
  const results = await resultsOf(values, ids);
  const { seed, runs, shrink, verdict: wanted = [] } = values;
  const areSupplied = values.claim !== undefined || values.theorem !== undefined || values.claims !== undefined;
  const isShrunk = shrink < 1;
  const isFiltered = wanted.length > 0;
  return {
    seed,
    runs,
    ...(isShrunk && { shrink }),
    ...(isFiltered && { verdict: wanted }),
    summaries: areSupplied || isShrunk ? [] : summarise(catalogue, results),
    tally: tallyOf(results),
    claims: results
      .filter(({ verdict }) => !isFiltered || wanted.includes(verdict))
      .map((result) => ({ ...result, tests: areSupplied ? "supplied" : versionTestedBy(result.id) })),
    unexpected: results.filter(({ verdict, expected }) => verdict !== expected).map(({ id }) => id),
  };
}
