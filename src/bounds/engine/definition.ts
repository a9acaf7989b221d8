// A bound is plain data: its inputs, its assumptions, and the steps that lead to its outputs, all written as formulas.
import type { Citation } from "../../core/citation.js";
import type { Standing } from "../../core/standing.js";

/** The ends of a range and the default are formulas, which may name the bound's other inputs and steps. */
export interface Input {
  readonly meaning: string;
  /** The symbol, where the name does not spell it. */
  readonly latex?: string;
  readonly integer?: boolean;
  /** One value for each turn of a recurrence; the range holds for each. A default serves every turn. */
  readonly list?: boolean;
  readonly above?: string;
  readonly atLeast?: string;
  readonly below?: string;
  readonly atMost?: string;
  /** Why the range is what it is; a refusal quotes it. */
  readonly reason?: string;
  readonly default?: string;
  /** The paper gives no value: the default is shown as assumed, and the result is up to an unknown constant. */
  readonly unknownConstant?: boolean;
}

export interface Named {
  readonly name: string;
  readonly meaning: string;
  readonly latex?: string;
  /** The statement that the step stands for, such as "Lemma 7". */
  readonly lemma?: string;
}

export interface FormulaStep extends Named {
  readonly kind: "formula";
  readonly formula: string;
}

/** All the variables advance together, `times` times; each `next` reads old values, its own or earlier variables'. */
export interface RecurrenceStep {
  readonly kind: "recurrence";
  readonly times: string;
  readonly variables: readonly (Named & { readonly start: string; readonly next: string })[];
}

/** The least integer from 1 on at which `falling <= target`. Both are positive; only `falling` depends on it. */
export interface SearchStep extends Named {
  readonly kind: "search";
  readonly falling: string;
  readonly target: string;
  /** From here on `falling` decreases to 0; below, it may do anything. */
  readonly decreasingFrom: number;
}

/** The integer from 0 on at which `of` is least. `of` is positive, and falls and then rises. */
export interface MinimumStep extends Named {
  readonly kind: "minimum";
  readonly of: string;
}

/** The sum of `term` over k in {0, ..., last}^dimension. In `term`, the name `square` stands for |k|^2. */
export interface LatticeStep extends Named {
  readonly kind: "lattice";
  readonly term: string;
  readonly square: string;
  readonly dimension: string;
  readonly last: string;
}

/** The number of values in a list input. */
export interface LengthStep extends Named {
  readonly kind: "length";
  readonly of: string;
}

/** Takes values from another bound, whose assumptions and standing come along. */
export interface UseStep {
  readonly kind: "use";
  readonly bound: Bound;
  /** Formulas for its inputs. One left out takes the value of the same name here, or else its own default. */
  readonly at: Readonly<Record<string, string>>;
  /** Name here -> name of an output or step there. */
  readonly take: Readonly<Record<string, string>>;
}

export type Step = FormulaStep | RecurrenceStep | SearchStep | MinimumStep | LatticeStep | LengthStep | UseStep;

/** A comparison of formulas with <, <=, > or >=, such as "d <= 2*W - 1". */
export interface Assumption {
  readonly condition: string;
  readonly reason?: string;
  /** An input whose range this sets. A failure is then a result, without the outputs that depend on that input. */
  readonly limits?: string;
}

export interface Bound {
  readonly id: string;
  readonly title: string;
  readonly source: Citation;
  readonly standing: Standing;
  readonly inputs: Readonly<Record<string, Input>>;
  readonly assumes: readonly Assumption[];
  /** In any order. Only those that an output needs are computed or shown, and an input hides a step of its name. */
  readonly steps: readonly Step[];
  /** With "bound", "trivial" and "M0" among them, the result says whether the bound is vacuous, as it is below M0. */
  readonly outputs: readonly string[];
  /** What cannot be checked from the inputs, and remarks, in words. */
  readonly notes: readonly string[];
  /** The id of the printed entry that this one repairs. */
  readonly repairs?: string;
  /** The id of the entry that repairs this one. */
  readonly repairedBy?: string;
}

type Definition = Omit<Bound, "standing" | "assumes" | "steps" | "outputs" | "notes"> & {
  /** "printed" unless stated. */
  readonly standing?: Standing;
  readonly assumes?: readonly (string | Assumption)[];
  readonly steps?: readonly Step[];
  readonly notes?: readonly string[];
} & ({ readonly formula: string } | { readonly outputs: readonly string[] });

/** A lone `formula` becomes the output "bound". Nothing is parsed until it is needed. */
export function defineBound(definition: Definition): Bound {
  const { id, title, source, inputs, repairs, repairedBy } = definition;
  const { standing = "printed", assumes = [], steps = [], notes = [] } = definition;
  const hasLoneFormula = "formula" in definition;
  return {
    id,
    title,
    source,
    standing,
    inputs,
    notes,
    repairs,
    repairedBy,
    assumes: assumes.map((assumption) => (typeof assumption === "string" ? { condition: assumption } : assumption)),
    steps: hasLoneFormula ? [...steps, step("bound", definition.formula, title, "\\mathrm{bound}")] : steps,
    outputs: hasLoneFormula ? ["bound"] : definition.outputs,
  };
}

export function step(name: string, formula: string, meaning: string, latex?: string): FormulaStep {
  return { kind: "formula", name, formula, meaning, latex };
}

export function use(bound: Bound, take: UseStep["take"], at: UseStep["at"] = {}): UseStep {
  return { kind: "use", bound, take, at };
}

/** The shared steps, with `own` in the place of those of the same names. */
export function overriding(shared: readonly Step[], ...own: FormulaStep[]): Step[] {
  const isReplaced = (step: Step) => "name" in step && own.some(({ name }) => name === step.name);
  return [...shared.filter((step) => !isReplaced(step)), ...own];
}

/** The steps, each marked with the statement that it stands for. */
export function standingFor(lemma: string, ...steps: Step[]): Step[] {
  return steps.map((step) => {
    if (step.kind === "use") return step;
    if (step.kind !== "recurrence") return { lemma, ...step };
    return { ...step, variables: step.variables.map((variable) => ({ lemma, ...variable })) };
  });
}

/** "N (samples)", or the name alone if a user gave it no meaning. */
export const withMeaning = (name: string, { meaning }: Input) => (meaning ? `${name} (${meaning})` : name);

export function namesDefinedBy(step: Step): string[] {
  if (step.kind === "recurrence") return step.variables.map(({ name }) => name);
  return step.kind === "use" ? Object.keys(step.take) : [step.name];
}
