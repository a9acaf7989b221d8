// Writes a bound's steps and assumptions as plain text and as LaTeX.

import type { Citation } from "../../core/citation.js";
import type { Standing } from "../../core/standing.js";
import { variable } from "../../formula/expression.js";
import { conditionToLatex, toLatex } from "../../formula/latex.js";
import { parseFormula } from "../../formula/parse.js";
import { conditionToText, toText } from "../../formula/text.js";
import type { Bound, Input, Named } from "./definition.js";
import { MOST_REMEMBERED_FORMULAS } from "./graph.js";
import { type AssumptionCheck, type Program, programFor } from "./program.js";
import { remembered } from "./remembered.js";
import type { Scope, ScopeEntry } from "./scope.js";

/** Mathematics as plain text and as LaTeX for math mode. */
export interface Spelled {
  readonly text: string;
  readonly latex: string;
}

export interface Equation {
  readonly name: string;
  readonly meaning: string;
  readonly symbol: Spelled;
  readonly equation: Spelled;
  /** The statement that the step stands for. */
  readonly lemma?: string;
  /** On a step of another bound: that bound's title, and the values that it is taken at. */
  readonly within?: { readonly title: string; readonly at: string };
}

export interface BoundHeader {
  readonly id: string;
  readonly title: string;
  readonly source: Citation;
  readonly standing: Standing;
  readonly notes: readonly string[];
  readonly repairs?: string;
  readonly repairedBy?: string;
}

export interface StatedAssumption {
  readonly condition: Spelled;
  readonly reason?: string;
}

export interface BoundDescription extends BoundHeader {
  readonly inputs: readonly (Input & { readonly name: string; readonly symbol: Spelled })[];
  readonly assumptions: readonly StatedAssumption[];
  readonly outputs: readonly string[];
  readonly equations: readonly Equation[];
}

export function symbolOf({ name, latex }: Named): Spelled {
  return { text: name, latex: latex ?? toLatex(variable(name)) };
}

const PLAIN_NAMES: ReadonlyMap<string, string> = new Map([
  ["om", "volume"],
  ["sg", "surface"],
  ["fail", "chance of failure"],
  ["squaredError", "squared error"],
  ["Cp", "C'"],
  ["Cpp", "C''"],
  ["CpNeeded", "least C'"],
  ["CppNeeded", "least C''"],
  ["ewide", "e_wide"],
  ["edeep", "e_deep"],
  ["Awide", "A_wide"],
  ["Adeep", "A_deep"],
  ["Swide", "S_wide"],
  ["Sdeep", "S_deep"],
]);

/** The name that a reader sees for one that the catalogue's formulas spell more tersely. */
export const plainName = (name: string): string => PLAIN_NAMES.get(name) ?? name;

/** A user's theorem keeps its own names. */
export function readerSymbol(named: Named, paper?: Citation["paper"]): Spelled {
  const symbol = symbolOf(named);
  return paper === "user" ? symbol : { ...symbol, text: plainName(symbol.text) };
}

/** Beside log2 and log10, a bare "log" would leave its base in doubt. */
const withLn = (text: string) => text.replace(/\blog\(/g, "ln(");

function spellings(scope: Scope) {
  const symbols = Object.fromEntries(scope.resolved().flatMap(({ name, latex }) => (latex ? [[name, latex]] : [])));
  return { symbols, functions: { log: ([argument]: string[]) => `\\ln\\left(${argument}\\right)` } };
}

/** Variants of a bound share most of their formulas. */
const expressionOf = remembered(MOST_REMEMBERED_FORMULAS, (source: string) => parseFormula(source));

function equationOf(entry: ScopeEntry): Spelled {
  const { name, rule, scope } = entry;
  const symbols = spellings(scope);
  const spell = (source: string): Spelled => {
    const expression = expressionOf(source);
    return { text: withLn(toText(expression)), latex: toLatex(expression, symbols) };
  };
  const { latex } = symbolOf(entry);
  const equals = (right: Spelled) => ({ text: `${name} = ${right.text}`, latex: `${latex} = ${right.latex}` });
  switch (rule.kind) {
    case "formula":
      return equals(spell(rule.formula));
    case "taken":
      return equals(symbolOf(rule.from));
    case "input":
      return equals(spell(rule.input.default ?? name));
    case "length":
      return equals({ text: `length of ${rule.of}`, latex: `\\#\\{${spell(rule.of).latex}\\}` });
    case "search": {
      const falling = spell(rule.falling);
      const target = spell(rule.target);
      return equals({
        text: `least integer from 1 on with ${falling.text} <= ${target.text}`,
        latex: `\\min\\{${latex} \\ge 1 : ${falling.latex} \\le ${target.latex}\\}`,
      });
    }
    case "minimum": {
      const of = spell(rule.of);
      return equals({
        text: `integer from 0 on with the least ${of.text}`,
        latex: `\\arg\\min_{${latex} \\ge 0} ${of.latex}`,
      });
    }
    case "lattice": {
      const term = spell(rule.term);
      const dimension = spell(rule.dimension);
      const last = spell(rule.last);
      const square = spell(rule.square);
      return equals({
        text: `sum over k in {0..${last.text}}^(${dimension.text}) of ${term.text}, with ${square.text} = |k|^2`,
        latex: `\\sum_{k \\in \\{0,\\dots,${last.latex}\\}^{${dimension.latex}}} ${term.latex},\\ ${square.latex} = |k|^2`,
      });
    }
    case "recurrence": {
      const start = spell(rule.start);
      const times = spell(rule.times);
      const next = spell(rule.next);
      return equals({
        text: `${start.text}, then ${times.text} times ${name} <- ${next.text}`,
        latex: `${start.latex},\\ \\text{then}\\ ${times.latex}\\ \\text{times}\\ ${latex} \\gets ${next.latex}`,
      });
    }
  }
}

/** The steps behind the outputs, each after those that it needs, and each computation once. */
export function stepsOf(bound: Bound, program: Program): { entry: ScopeEntry; equation: Equation }[] {
  const seen = new Set<string>();
  const order: ScopeEntry[] = [];
  // The steps inside a minimum depend on its result, so they are listed at the end.
  const later: ScopeEntry[] = [];
  const visit = (entry: ScopeEntry) => {
    const { name, node, rule, scope } = entry;
    if (rule.kind === "input") return entry.needs.forEach(visit);
    if (seen.has(`${name} ${node.id}`)) return;
    seen.add(`${name} ${node.id}`);
    entry.needs.forEach(visit);
    order.push(entry);
    if (rule.kind === "minimum") later.push(...scope.resolve(rule.of).needs);
    if (rule.kind === "search") scope.resolve(rule.falling).needs.forEach(visit);
  };
  for (const [, entry] of program.outputs) visit(entry);
  for (const entry of later) visit(entry);
  return order.map((entry) => {
    const { name, meaning, lemma, scope } = entry;
    const at = Object.entries(scope.at).map(([input, formula]) => `${input} = ${formula}`);
    const within = scope.bound === bound ? {} : { within: { title: scope.bound.title, at: at.join(", ") } };
    const equation = { name, meaning, symbol: symbolOf(entry), equation: equationOf(entry) };
    return { entry, equation: { ...equation, ...(lemma && { lemma }), ...within } };
  });
}

export function headerOf({ id, title, source, notes, repairs, repairedBy }: Bound, { standing }: Program): BoundHeader {
  return { id, title, source, standing, notes, ...(repairs && { repairs }), ...(repairedBy && { repairedBy }) };
}

export function stated({ chain, scope, reason }: AssumptionCheck): StatedAssumption {
  const condition = { text: withLn(conditionToText(chain)), latex: conditionToLatex(chain, spellings(scope)) };
  return { condition, ...(reason && { reason }) };
}

/** Everything about a bound that needs no values. */
export function describeDefinition(bound: Bound): BoundDescription {
  const program = programFor(bound, Object.keys(bound.inputs));
  return {
    ...headerOf(bound, program),
    inputs: Object.entries(bound.inputs).map(([name, input]) => ({
      name,
      ...input,
      symbol: symbolOf({ name, ...input }),
    })),
    assumptions: program.assumptions.map(stated),
    outputs: bound.outputs,
    equations: stepsOf(bound, program).map(({ equation }) => equation),
  };
}
