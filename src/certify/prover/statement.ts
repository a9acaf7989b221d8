// What the prover is asked, and the ranges that its conditions give the variables.
import { InputError } from "../../core/input-error.js";
import { type Expression, type FormulaComparison, variablesOf } from "../../formula/expression.js";
import { rangeOf } from "./algebra/enclose.js";
import { closedAt, isEmpty, narrowed, type Range, rangeText, type Side } from "./algebra/range.js";
import { constantOf, type Sum, variableOn } from "./algebra/sum.js";
import { unlessStuck } from "./algebra/workspace.js";
import { Translation } from "./translate.js";

/** Both sides of every comparison of `claim` are defined, and it holds, at each point where the conditions hold. */
export interface Statement {
  readonly claim: readonly FormulaComparison[];
  readonly conditions: readonly FormulaComparison[];
  /** The variables that take only whole values. All others are real. */
  readonly integers: readonly string[];
}

export type Ranges = ReadonlyMap<string, Range>;

/** A condition that has a variable alone on one side. */
export interface RangeEnd {
  readonly name: string;
  readonly side: Side;
  readonly at: Expression;
  readonly open: boolean;
}

export function namesIn(comparisons: readonly FormulaComparison[]): string[] {
  return [...new Set(comparisons.flatMap(({ left, right }) => [...variablesOf(left), ...variablesOf(right)]))];
}

/** The conditions that a chain of shared variables links to the claim. The others cannot help to prove it. */
export function linkedConditions({ claim, conditions }: Statement): FormulaComparison[] {
  const namesOf = new Map(conditions.map((condition) => [condition, namesIn([condition])]));
  const linked = new Set(namesIn(claim));
  for (const name of linked) {
    for (const names of namesOf.values()) if (names.includes(name)) for (const other of names) linked.add(other);
  }
  return conditions.filter((condition) => namesOf.get(condition)?.some((name) => linked.has(name)));
}

export function rangeEnds(conditions: readonly FormulaComparison[]): RangeEnd[] {
  return conditions.flatMap(({ left, relation, right }) => {
    const open = !relation.endsWith("=");
    const ordered = (smaller: Expression, larger: Expression): RangeEnd[] => [
      ...(smaller.kind === "variable" ? [{ name: smaller.name, side: "high" as const, at: larger, open }] : []),
      ...(larger.kind === "variable" ? [{ name: larger.name, side: "low" as const, at: smaller, open }] : []),
    ];
    if (relation === "!=") return [];
    if (relation === "==") return [...ordered(left, right), ...ordered(right, left)];
    return relation.startsWith("<") ? ordered(left, right) : ordered(right, left);
  });
}

export function variablesOn(ranges: Ranges): Map<string, Sum> {
  return new Map([...ranges].map(([name, range]) => [name, variableOn(name, range)]));
}

function narrowedBy(ranges: Ranges, { name, side, at, open }: RangeEnd): Range {
  const range = ranges.get(name) as Range;
  const translation = new Translation(
    variablesOn(new Map(variablesOf(at).map((other) => [other, ranges.get(other) as Range]))),
  );
  const sum = unlessStuck(() => translation.sumOf(at));
  if (!sum || translation.requirements.some(({ limitsNormalForm }) => limitsNormalForm)) return range;
  const exact = constantOf(sum);
  const end = exact ? closedAt(exact) : rangeOf(sum)[side];
  return end ? narrowed(range, side, { at: end.at, open: open || end.open }) : range;
}

/** Ranges that hold every point at which the conditions do. An empty one is refused, since anything holds there. */
export function rangesOf({ claim, conditions, integers }: Statement): Ranges {
  const ranges = new Map<string, Range>(
    namesIn([...conditions, ...claim]).map((name) => [name, { integer: integers.includes(name) }]),
  );
  const ends = rangeEnds(conditions);
  const isFixed = ({ at }: RangeEnd) => variablesOf(at).length === 0;
  for (const end of [...ends.filter(isFixed), ...ends.filter((end) => !isFixed(end))]) {
    const range = narrowedBy(ranges, end);
    if (isEmpty(range))
      throw new InputError(`the range of ${end.name} is empty: the conditions need ${rangeText(end.name, range)}.`);
    ranges.set(end.name, range);
  }
  return ranges;
}
