// Turns the names in a bound's formulas into nodes of its graph.
import { InputError } from "../../core/input-error.js";
import {
  type Bound,
  type Input,
  type LatticeStep,
  type LengthStep,
  type MinimumStep,
  type Named,
  namesDefinedBy,
  type RecurrenceStep,
  type SearchStep,
  type Step,
  type UseStep,
  withMeaning,
} from "./definition.js";
import { formulaFrom, type Graph, type Node } from "./graph.js";

type Variable = RecurrenceStep["variables"][number];

/** How a name gets its value. */
export type ScopeRule =
  | { readonly kind: "input"; readonly input: Input; readonly defaulted: boolean }
  | { readonly kind: "formula"; readonly formula: string }
  | { readonly kind: "taken"; readonly from: ScopeEntry }
  | ({ readonly kind: "recurrence"; readonly times: string } & Variable)
  | LengthStep
  | LatticeStep
  | MinimumStep
  | SearchStep;

/** A name as one bound sees it. */
export interface ScopeEntry extends Named {
  readonly scope: Scope;
  readonly rule: ScopeRule;
  readonly node: Node;
  readonly needs: readonly ScopeEntry[];
}

interface Resolved {
  readonly node: Node;
  readonly needs: readonly ScopeEntry[];
}

/** An input has no default, and nothing supplies it. */
export class MissingValueError extends InputError {
  constructor({ id, inputs }: Bound, name: string) {
    super(`${id} is given no value for ${withMeaning(name, inputs[name])}.`);
  }
}

/** Resolves the names of one bound on demand, so that steps which no output needs are never parsed. */
export class Scope {
  /** The scopes of the other bounds that have been drawn on. */
  readonly used = new Map<UseStep, Scope>();
  private readonly steps = new Map<string, Step>();
  private readonly entries = new Map<string, ScopeEntry | "resolving">();

  /** `supply` gives the value of a name from outside, if there is one; `at` says so in formulas. */
  constructor(
    private readonly graph: Graph,
    readonly bound: Bound,
    private readonly supply: (name: string) => Resolved | undefined,
    readonly at: Readonly<Record<string, string>> = {},
    /** The scope that draws on this one. */
    readonly caller?: Scope,
  ) {
    for (const step of bound.steps) for (const name of namesDefinedBy(step)) this.steps.set(name, step);
  }

  defines(name: string): boolean {
    return Object.hasOwn(this.bound.inputs, name) || this.steps.has(name);
  }

  isResolved(name: string): boolean {
    return this.entries.has(name);
  }

  resolved(): ScopeEntry[] {
    return [...this.entries.values()].filter((entry) => entry !== "resolving");
  }

  entry(name: string): ScopeEntry {
    const known = this.entries.get(name);
    if (known === "resolving") throw this.cycleThrough(name);
    if (known) return known;
    this.entries.set(name, "resolving");
    const entry = Object.hasOwn(this.bound.inputs, name) ? this.inputEntry(name) : this.stepEntry(name);
    this.entries.set(name, entry);
    return entry;
  }

  resolve(source: string): Resolved {
    const formula = formulaFrom(source);
    const needs = formula.variables.map((name) => this.entry(name));
    const nodes = needs.map(({ node }) => node);
    return { node: this.graph.formula(formula, nodes), needs };
  }

  private cycleThrough(name: string): InputError {
    const open = [...this.entries].filter(([, entry]) => entry === "resolving").map(([name]) => name);
    const cycle = [...open.slice(open.indexOf(name)), name].join(" -> ");
    return new InputError(`${this.bound.id} defines ${name} in terms of itself: ${cycle}.`);
  }

  private inputEntry(name: string): ScopeEntry {
    const input = this.bound.inputs[name];
    const supplied = this.supply(name);
    const resolved = supplied ?? (input.default === undefined ? undefined : this.resolve(input.default));
    if (resolved === undefined) throw new MissingValueError(this.bound, name);
    return this.named({ ...input, name }, { kind: "input", input, defaulted: !supplied }, resolved);
  }

  private stepEntry(name: string): ScopeEntry {
    const step = this.steps.get(name);
    if (step === undefined) throw new Error(`${this.bound.id} does not define ${name}.`);
    if (step.kind === "formula") return this.named(step, step, this.resolve(step.formula));
    if (step.kind === "recurrence") return this.recurrenceEntry(step, name);
    if (step.kind === "search") return this.searchEntry(step);
    if (step.kind === "minimum") return this.minimumEntry(step);
    if (step.kind === "lattice") return this.latticeEntry(step);
    if (step.kind === "length") {
      const { node, needs } = this.resolve(step.of);
      return this.named(step, step, { node: this.graph.length(node), needs });
    }
    const from = this.scopeOf(step).entry(step.take[name]);
    if (from.name === name) return from;
    return this.named(
      { name, meaning: from.meaning, lemma: from.lemma },
      { kind: "taken", from },
      { node: from.node, needs: [from] },
    );
  }

  private recurrenceEntry({ times, variables }: RecurrenceStep, name: string): ScopeEntry {
    const variable = variables.find((candidate) => candidate.name === name) as Variable;
    const count = this.resolve(times);
    const start = this.resolve(variable.start);
    const next = formulaFrom(variable.next);
    const others = next.variables.filter((other) => other !== name).map((other) => this.entry(other));
    const advancesWithIt = (entry: ScopeEntry) => variables.some((candidate) => candidate.name === entry.name);
    // Of another variable of this recurrence it needs the whole sequence, and not only the last term.
    const operands = others.map((entry) => (advancesWithIt(entry) ? entry.node.needs[0] : entry.node));
    const node = this.graph.last(this.graph.sequence(name, next, [count.node, start.node, ...operands]));
    const needs = [...count.needs, ...start.needs, ...others];
    return this.named(variable, { kind: "recurrence", times, ...variable }, { node, needs });
  }

  /** A formula as a function of `name`, which is otherwise a step or nothing. */
  private varying(formula: string, name: string): { body: Node; trial: Node } {
    const trial = this.graph.input(`trial ${name}`);
    const withTrialAsInput = { ...this.bound, inputs: { ...this.bound.inputs, [name]: { meaning: name } } };
    const trialScope = new Scope(this.graph, withTrialAsInput, (other) =>
      other === name ? { node: trial, needs: [] } : this.supply(other),
    );
    return { body: trialScope.resolve(formula).node, trial };
  }

  private minimumEntry(step: MinimumStep): ScopeEntry {
    const { body, trial } = this.varying(step.of, step.name);
    return this.named(step, step, { node: this.graph.binding("minimum", body, trial), needs: [] });
  }

  private latticeEntry(step: LatticeStep): ScopeEntry {
    const { body, trial } = this.varying(step.term, step.square);
    const dimension = this.resolve(step.dimension);
    const last = this.resolve(step.last);
    const others = formulaFrom(step.term).variables.filter((name) => name !== step.square);
    const node = this.graph.sum(this.graph.binding("lattice", body, trial), dimension.node, last.node);
    const needs = [...dimension.needs, ...last.needs, ...others.map((name) => this.entry(name))];
    return this.named(step, step, { node, needs });
  }

  private searchEntry(step: SearchStep): ScopeEntry {
    const { body, trial } = this.varying(step.falling, step.name);
    const target = this.resolve(step.target);
    const node = this.graph.search(body, target.node, trial, step.decreasingFrom);
    return this.named(step, step, { node, needs: target.needs });
  }

  private scopeOf(step: UseStep): Scope {
    const supply = (name: string) => {
      if (Object.hasOwn(step.at, name)) return this.resolve(step.at[name]);
      const entry = this.defines(name) ? this.entry(name) : undefined;
      return entry && { node: entry.node, needs: [entry] };
    };
    const scope = this.used.get(step) ?? new Scope(this.graph, step.bound, supply, { ...this.at, ...step.at }, this);
    this.used.set(step, scope);
    return scope;
  }

  private named({ name, meaning, latex, lemma }: Named, rule: ScopeRule, { node, needs }: Resolved): ScopeEntry {
    return { name, meaning, latex, lemma, scope: this, rule, node, needs };
  }
}
