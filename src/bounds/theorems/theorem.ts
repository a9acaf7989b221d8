// A theorem that the user supplies: a bound, with what `plan` and `audit` need besides.
import type { Expression, FormulaComparison } from "../../formula/expression.js";
import { variable } from "../../formula/expression.js";
import { parseCondition, parseFormula } from "../../formula/parse.js";
import { type Bound, namesDefinedBy } from "../engine/definition.js";
import { RANGE_ENDS } from "../engine/program.js";

/** Plain data. Every name in its formulas is known, and none is defined in terms of itself. */
export interface Theorem {
  /** Its inputs include the sizes. The keys `error` and `cost` are among its steps, under those names. */
  readonly bound: Bound;
  /** The inputs that a plan may choose. */
  readonly sizes: readonly string[];
  /** Comparisons of formulas, by their ids. */
  readonly claims: Readonly<Record<string, string>>;
  /** The bound that it changes, and the names there that it defines anew. */
  readonly base?: { readonly bound: Bound; readonly replaced: readonly string[] };
}

export interface ParsedInput {
  readonly name: string;
  readonly integer: boolean;
  /** It holds a list of values, and not one. */
  readonly list: boolean;
  /** Each has the input on its left, and on its right an end of the range, which may name other inputs and steps. */
  readonly range: readonly FormulaComparison[];
}

export interface ParsedClaim {
  readonly id: string;
  readonly text: string;
  /** All must hold: `a <= b <= c` is two comparisons. */
  readonly comparisons: readonly FormulaComparison[];
}

/** A theorem's formulas as trees, in the names of its inputs and steps. */
export interface ParsedTheorem {
  readonly inputs: readonly ParsedInput[];
  readonly assumptions: readonly FormulaComparison[];
  /** A step that is no formula, such as a search or a value from the catalogue, has no tree. */
  readonly steps: ReadonlyMap<string, Expression | undefined>;
  readonly claims: readonly ParsedClaim[];
}

export function parsedTheorem({ bound, claims }: Theorem): ParsedTheorem {
  const inputs = Object.entries(bound.inputs).map(([name, input]) => {
    const range = RANGE_ENDS.flatMap(([end, relation]) => {
      const formula = input[end];
      return formula === undefined ? [] : [{ left: variable(name), relation, right: parseFormula(formula) }];
    });
    return { name, integer: input.integer ?? false, list: input.list ?? false, range };
  });
  const steps = new Map<string, Expression | undefined>();
  for (const step of bound.steps) {
    const tree = step.kind === "formula" ? parseFormula(step.formula) : undefined;
    for (const name of namesDefinedBy(step)) if (!Object.hasOwn(bound.inputs, name)) steps.set(name, tree);
  }
  return {
    inputs,
    assumptions: bound.assumes.flatMap(({ condition }) => parseCondition(condition)),
    steps,
    claims: Object.entries(claims).map(([id, text]) => ({ id, text, comparisons: parseCondition(text) })),
  };
}
