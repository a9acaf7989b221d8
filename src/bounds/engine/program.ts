// Prepares a bound for evaluation: the nodes of its outputs, and the checks that must pass first.
import { type Standing, weakestStanding } from "../../core/standing.js";
import type { Expression, FormulaComparison, Relation } from "../../formula/expression.js";
import { parseCondition } from "../../formula/parse.js";
import { toText } from "../../formula/text.js";
import type { Assumption, Bound, Input } from "./definition.js";
import { Graph, type Node } from "./graph.js";
import { Scope, type ScopeEntry } from "./scope.js";

export interface Test {
  readonly left: Node;
  readonly relation: Relation;
  readonly right: Node;
}

export interface InputCheck {
  readonly entry: ScopeEntry;
  readonly input: Input;
  readonly defaulted: boolean;
  /** An input of the bound itself, not of one that it uses. */
  readonly own: boolean;
  /** A formula of the user's gives it its value. */
  readonly isUsersChoice: boolean;
  readonly ends: readonly (Test & { readonly formula: string })[];
}

export interface AssumptionCheck extends Assumption {
  readonly scope: Scope;
  readonly chain: readonly FormulaComparison[];
  readonly tests: readonly Test[];
  /** The inputs and steps that it names. */
  readonly needs: readonly ScopeEntry[];
  /** Of the bound itself, and about its inputs alone. */
  readonly onInputs: boolean;
}

/** A bound made ready for some outputs, with some of its inputs given and the rest at their defaults. */
export interface Program {
  readonly graph: Graph;
  readonly outputs: readonly (readonly [name: string, entry: ScopeEntry])[];
  readonly inputs: readonly InputCheck[];
  readonly assumptions: readonly AssumptionCheck[];
  readonly standing: Standing;
}

export const RANGE_ENDS = [
  ["above", ">"],
  ["atLeast", ">="],
  ["below", "<"],
  ["atMost", "<="],
] as const;

function inputCheck(entry: ScopeEntry, own: boolean): InputCheck[] {
  if (entry.rule.kind !== "input") return [];
  const { input, defaulted } = entry.rule;
  const { caller } = entry.scope;
  const ends = RANGE_ENDS.flatMap(([end, relation]) => {
    const formula = input[end];
    return formula ? [{ formula, left: entry.node, relation, right: entry.scope.resolve(formula).node }] : [];
  });
  const isUsers = ({ bound }: Scope) => bound.standing === "supplied";
  const isUsersChoice = !input.list && (isUsers(entry.scope) || (caller !== undefined && isUsers(caller)));
  return [{ entry, input, defaulted, own, isUsersChoice, ends }];
}

function assumptionCheck(scope: Scope, assumption: Assumption, own: boolean): AssumptionCheck {
  const chain = parseCondition(assumption.condition);
  const needs: ScopeEntry[] = [];
  const nodeOf = (side: Expression) => {
    const resolved = scope.resolve(toText(side));
    needs.push(...resolved.needs);
    return resolved.node;
  };
  const tests = chain.map(({ left, relation, right }) => ({ left: nodeOf(left), relation, right: nodeOf(right) }));
  const onInputs = own && needs.every((entry) => entry.scope === scope && entry.rule.kind === "input");
  return { ...assumption, scope, chain, tests, needs, onInputs };
}

function build(graph: Graph, bound: Bound, given: readonly string[], outputNames: readonly string[]): Program {
  const supply = (name: string) => (given.includes(name) ? { node: graph.input(name), needs: [] } : undefined);
  const root = new Scope(graph, bound, supply);
  const outputs = outputNames.map((name) => [name, root.entry(name)] as const);
  const inputs: InputCheck[] = [];
  const assumptions: AssumptionCheck[] = [];
  const standings: Standing[] = [];
  // The list grows as the loop meets the bounds that each scope has drawn on.
  const scopes = [root];
  for (const scope of scopes) {
    assumptions.push(...scope.bound.assumes.map((assumption) => assumptionCheck(scope, assumption, scope === root)));
    const names = Object.keys(scope.bound.inputs);
    const needed = names.filter((name) => scope.isResolved(name));
    if (needed.some((name) => scope.bound.inputs[name].unknownConstant)) standings.push("unknown-constant");
    for (const name of scope === root ? names : needed) inputs.push(...inputCheck(scope.entry(name), scope === root));
    standings.push(scope.bound.standing);
    scopes.push(...scope.used.values());
  }
  return { graph, outputs, inputs, assumptions, standing: weakestStanding(bound.standing, ...standings) };
}

/** Held weakly, so that all that was prepared for a bound is freed with it. Its programs share one graph. */
const prepared = new WeakMap<Bound, { graph: Graph; programs: Map<string, Program> }>();
const MOST_PROGRAMS = 100;

/** Bounds share lists of steps, so one may hold a step that its inputs do not determine. */
export function determines(bound: Bound, name: string): boolean {
  try {
    programFor(bound, Object.keys(bound.inputs), [name]);
    return true;
  } catch {
    return false;
  }
}

export function programFor(bound: Bound, given: readonly string[], outputs = bound.outputs): Program {
  let known = prepared.get(bound);
  if (known === undefined || known.programs.size > MOST_PROGRAMS) {
    known = { graph: new Graph(), programs: new Map() };
    prepared.set(bound, known);
  }
  const key = `${given}:${outputs}`;
  let program = known.programs.get(key);
  if (program === undefined) {
    program = build(known.graph, bound, given, outputs);
    known.programs.set(key, program);
  }
  return program;
}
