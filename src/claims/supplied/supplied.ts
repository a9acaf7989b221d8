// A user's own claims between formulas: one that is typed, or those of a theorem file.
import type { Theorem } from "../../bounds/theorems/theorem.js";
import { namesIn } from "../../certify/prover/statement.js";
import { unknownChoice } from "../../core/choice.js";
import { type Citation, cite } from "../../core/citation.js";
import { InputError } from "../../core/input-error.js";
import { optionName, type Place, phrase } from "../../core/phrase.js";
import type { FormulaComparison } from "../../formula/expression.js";
import { parseCondition } from "../../formula/parse.js";
import type { ProofCheck } from "../engine/check.js";
import type { Claim } from "../engine/claim.js";
import type { RangeInequality } from "../engine/inequality.js";
import { type ProofOptions, runProof } from "../engine/proof.js";
import type { ClaimResult } from "../engine/result.js";
import { inequalitiesOf } from "../formulas/unfold.js";
import { checkConstants, checkNames } from "./misreading.js";

const MOST_CONDITIONS = 200;

/** Runs `work`, and puts the place in front of its refusal. */
function at<Result>(place: Place, work: () => Result): Result {
  try {
    return work();
  } catch (fault) {
    if (!(fault instanceof InputError)) throw fault;
    throw new InputError(phrase`${place}: ${fault.message.replace(/^formula: /, "")}`, { cause: fault });
  }
}

function suppliedClaim(id: string, source: Citation, inequality: RangeInequality): Claim & { check: ProofCheck } {
  const { claim, conditions, integers } = inequality.words;
  const ranges = [...conditions, ...integers.map((name) => `integer ${name}`)];
  const scope = ranges.length > 0 ? `all values with ${ranges.join(", ")}` : "all real values";
  const unlabelled = { ...inequality, words: { ...inequality.words, label: "" } };
  const check: ProofCheck = { method: "proof", scope, inequalities: () => [unlabelled] };
  return { id, source, statement: claim, check, expected: "proved-on-range", findings: [], notes: [] };
}

export interface TypedClaim {
  readonly claim: string;
  readonly conditions: readonly string[];
  readonly integers: readonly string[];
}

export function proveTypedClaim(typed: TypedClaim, options: ProofOptions): ClaimResult {
  const conditionsPlace = optionName("for");
  if (typed.conditions.length > MOST_CONDITIONS) {
    throw new InputError(
      phrase`${conditionsPlace} has ${typed.conditions.length} conditions, past the limit of ${MOST_CONDITIONS}.`,
    );
  }
  const claim: FormulaComparison[] = at(optionName("claim"), () => parseCondition(typed.claim));
  const conditions = typed.conditions.flatMap((text) => at(conditionsPlace, () => parseCondition(text)));
  const names = namesIn([...claim, ...conditions]);
  checkNames(optionName("claim"), claim, names);
  checkNames(conditionsPlace, conditions, names);
  checkConstants(conditionsPlace, conditions);
  const unknown = typed.integers.find((name) => !names.includes(name));
  if (unknown !== undefined) throw unknownChoice(phrase`${optionName("integer")}: the name`, unknown, names);

  const inequality = { words: { label: "", ...typed }, statement: { claim, conditions, integers: typed.integers } };
  return at(conditionsPlace, () =>
    runProof(suppliedClaim("claim", cite("user", "Supplied by the user"), inequality), options),
  );
}

/** The claims of a theorem file under their keys: those with the given ids, or else all. */
export function proveTheorem(theorem: Theorem, ids: readonly string[] = [], options: ProofOptions = {}): ClaimResult[] {
  const file = theorem.bound.id;
  const known = Object.keys(theorem.claims);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown !== undefined) throw unknownChoice(`${file}: the claim`, unknown, known);
  const source = cite("user", `Supplied by the user in ${file}`);
  return inequalitiesOf(theorem)
    .filter(({ words }) => ids.length === 0 || ids.includes(words.label))
    .map((inequality) => at(file, () => runProof(suppliedClaim(inequality.words.label, source, inequality), options)));
}
