// A bound with some inputs given and the others left free, for a search or an analysis to vary.
import { DomainError, Undecided } from "../../arithmetic/faults.js";
import type { Real } from "../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { settle } from "../../arithmetic/reals/settle.js";
import { InputError } from "../../core/input-error.js";
import { foldTree } from "../../formula/expression.js";
import { Checks } from "../engine/checks.js";
import { Computation } from "../engine/computation.js";
import type { Bound } from "../engine/definition.js";
import { programAt } from "../engine/evaluate.js";
import type { Node } from "../engine/graph.js";
import type { Program, Test } from "../engine/program.js";
import { type CheckOptions, checkedInputs, type GivenInputs } from "../engine/read-inputs.js";
import type { ScopeEntry } from "../engine/scope.js";

/** A range or an assumption that a free input enters. */
export interface Condition extends Test {
  /** What messages call it. */
  readonly place: string;
}

/** Tells whether a node depends on an input that `isChosen` accepts. */
export function dependenceOn(isChosen: (name: string) => boolean): (node: Node) => boolean {
  const known = new Map<Node, boolean>();
  const depends = (node: Node, needs: boolean[]) =>
    node.kind === "input" ? isChosen(node.name) : needs.includes(true);
  return (node) => foldTree(node, ({ needs }) => needs, depends, known);
}

export class FreeInputs {
  readonly program: Program;
  readonly conditions: readonly Condition[];
  /** Whether a node depends on a free input. */
  readonly moves: (node: Node) => boolean;
  /** The checks that no free input enters. */
  private readonly fixedPart: Program;
  private readonly checked = new Map<RealArithmetic, Computation<Real>>();

  constructor(
    readonly bound: Bound,
    private readonly given: GivenInputs,
    readonly names: readonly string[],
    outputs: readonly string[],
    private readonly options: CheckOptions = {},
  ) {
    const placeholders = Object.fromEntries(names.map((name) => [name, 0]));
    this.program = programAt(bound, { ...given, ...placeholders }, { ...options, outputs });
    this.moves = dependenceOn((name) => names.includes(name));
    const enters = ({ left, right }: Test) => this.moves(left) || this.moves(right);
    const { inputs, assumptions } = this.program;
    const ranges = inputs.flatMap(({ entry, ends }) =>
      ends.filter(enters).map((end) => ({ ...end, place: `the range of ${entry.name}` })),
    );
    const assumed = assumptions.flatMap(({ condition, tests }) =>
      tests.filter(enters).map((test) => ({ ...test, place: `the assumption ${condition}` })),
    );
    this.conditions = [...ranges, ...assumed];
    const isFixed = (test: Test) => !enters(test);
    this.fixedPart = {
      ...this.program,
      inputs: inputs
        .filter(({ entry }) => !this.moves(entry.node))
        .map((check) => ({ ...check, ends: check.ends.filter(isFixed) })),
      assumptions: assumptions.map((assumption) => ({ ...assumption, tests: assumption.tests.filter(isFixed) })),
    };
    // A bad given value is refused here, before a search could take it for a trial that fails.
    settle(1, (real) => this.fixed(real));
  }

  output(name: string): ScopeEntry {
    return (this.program.outputs.find(([output]) => output === name) as [string, ScopeEntry])[1];
  }

  /** For the nodes that do not move. */
  fixed(real: RealArithmetic): Computation<Real> {
    const known = this.checked.get(real);
    if (known) return known;
    const { computation, checks } = checkedInputs(this.fixedPart, real, this.given, this.options);
    for (const assumption of this.options.lenient ? [] : this.fixedPart.assumptions)
      checks.requireAssumption(assumption);
    this.checked.set(real, computation);
    return computation;
  }

  /** `values` are those of the free inputs, in order. An enclosure stands for all the values in it. */
  at(real: RealArithmetic, values: readonly Real[]): Computation<Real> {
    const { graph } = this.program;
    const fixed = this.fixed(real);
    return new Computation(graph, real, (name) => values[this.names.indexOf(name)] ?? fixed.value(graph.input(name)));
  }

  /** Whether every condition holds and `output <= target`; undefined where the enclosures do not tell. */
  meets(real: RealArithmetic, computation: Computation<Real>, output: string, target: Real): boolean | undefined {
    const checks = new Checks(real, computation);
    const questions = [
      ...this.conditions.map((condition) => () => checks.holds(condition)),
      () => real.lessOrEqual(computation.value(this.output(output).node), target),
    ];
    let answer: true | undefined = true;
    for (const question of questions) {
      const holds = answerTo(question);
      if (holds === false) return false;
      answer &&= holds;
    }
    return answer;
  }
}

function answerTo(question: () => boolean | undefined): boolean | undefined {
  try {
    return question();
  } catch (error) {
    if (error instanceof DomainError) return false;
    if (error instanceof Undecided || error instanceof InputError) return undefined;
    throw error;
  }
}

/** A tie between enclosures stays one at any precision, so a search gives up on it here. */
const MOST_TRIAL_PRECISION = 80;

/** Asks again with more digits while the answer is undefined, but not for long. */
export function askPatiently<Answer>(digits: number, ask: (real: RealArithmetic) => Answer | undefined) {
  return settle(digits, (real) => {
    const answer = ask(real);
    if (answer === undefined && real.precision < MOST_TRIAL_PRECISION) throw new Undecided("a trial");
    return answer;
  });
}
