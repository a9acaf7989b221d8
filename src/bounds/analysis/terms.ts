// Traces a bound into a graph of single operations on its free inputs, with all else computed. The analyses fold it.
import type { Arithmetic } from "../../arithmetic/arithmetic.js";
import { Rational } from "../../arithmetic/exact/rational.js";
import type { Scaled } from "../../arithmetic/exact/scaled.js";
import type { Real } from "../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { InputError } from "../../core/input-error.js";
import { operation, prepare } from "../../formula/evaluate.js";
import { foldTree } from "../../formula/expression.js";
import { termsOf } from "../engine/computation.js";
import type { Node, StepFormula } from "../engine/graph.js";
import { stepNames } from "../engine/step-names.js";
import { dependenceOn, type FreeInputs } from "./free-inputs.js";

const primitives = [
  ...["add", "neg", "mul", "pow", "exp", "ln", "min", "max", "floor", "ceil"],
  ...["sin", "cos", "tanh", "atan", "erf", "step", "factorial", "binomial"],
] as const;

type Primitive = (typeof primitives)[number];

/** `step` is what messages call the step that the operation belongs to. */
export type Term = { readonly operands: readonly Term[]; readonly step: string } & (
  | { readonly kind: "constant"; readonly value: Real }
  | { readonly kind: "input"; readonly name: string }
  | { readonly kind: Primitive }
  /** The least integer at which `falling`, a function of its one input, is at most the operand. */
  | { readonly kind: "search"; readonly falling: Term }
  /** Any other search, a minimum, a lattice sum, or a recurrence whose length moves. */
  | { readonly kind: "opaque" }
);

const MOST_TERMS = 50_000;

/** An analysis cannot follow an operation. The message completes "the step ...". */
export class Defeated extends Error {
  step: string | undefined;
}

/** Folds terms from the leaves up, and tells a defeat in which step it happened. */
export function termFolder<Value>(combine: (term: Term, operands: Value[]) => Value): (term: Term) => Value {
  const known = new Map<Term, Value>();
  const located = (term: Term, operands: Value[]) => {
    try {
      return combine(term, operands);
    } catch (error) {
      if (error instanceof Defeated) error.step ??= term.step;
      throw error;
    }
  };
  return (term) => foldTree(term, ({ operands }) => operands, located, known);
}

/** An arithmetic that computes with constants, and records every other operation. */
export function tracingArithmetic(real: RealArithmetic, step: string): Arithmetic<Term> {
  const constant = (value: Real): Term => ({ kind: "constant", value, operands: [], step });
  const folding = (name: string, record: (...operands: Term[]) => Term) => {
    return (...operands: Term[]): Term => {
      const values = operands.flatMap((operand) => (operand.kind === "constant" ? [operand.value] : []));
      return values.length === operands.length ? constant(operation(name, real)(...values)) : record(...operands);
    };
  };
  const recorded = primitives.map((kind) => [kind, folding(kind, (...operands) => ({ kind, operands, step }))]);
  const basic = Object.fromEntries(recorded) as Record<Primitive, (...operands: Term[]) => Term>;
  const powInt = (base: Term, exponent: number) => basic.pow(base, constant(real.fromNumber(exponent)));
  const derived = {
    fromNumber: (value: number) => constant(real.fromNumber(value)),
    fromRational: (value: Rational) => constant(real.fromRational(value)),
    fromScaled: (value: Scaled) => constant(real.fromScaled(value)),
    pi: () => constant(real.pi()),
    powInt,
    sub: folding("sub", (a, b) => basic.add(a, basic.neg(b))),
    div: folding("div", (a, b) => basic.mul(a, powInt(b, -1))),
    sqrt: folding("sqrt", (a) => basic.pow(a, constant(real.fromRational(Rational.of(1, 2))))),
    abs: folding("abs", (a) => basic.max(a, basic.neg(a))),
  };
  return { ...basic, ...derived };
}

export function tracedFormula({ tape }: StepFormula, real: RealArithmetic, step: string): (values: Term[]) => Term {
  const { run } = prepare(tape, tracingArithmetic(real, step));
  return (values) => run(values)[tape.outputs[0]];
}

/** Gives the term of any node. `place` names what lies in no step, such as a side of an assumption. */
export function tracer(free: FreeInputs, real: RealArithmetic, moves = free.moves) {
  const fixed = free.fixed(real);
  const names = stepNames(free.program);
  const known = new Map<Node, Term | Term[]>();
  let size = 0;

  function traced(node: Node, step: string): Term | Term[] {
    if (!moves(node)) {
      const constants = fixed.values(node).map((value): Term => ({ kind: "constant", value, operands: [], step }));
      return constants.length === 1 ? constants[0] : constants;
    }
    const visited = (nodes: readonly Node[]) => nodes.map((need) => visit(need, step));
    const [first, ...others] = node.needs;
    if (node.kind === "input") return { kind: "input", name: node.name, operands: [], step };
    if (node.kind === "formula") return tracedFormula(node.formula, real, step)(visited(node.needs) as Term[]);
    if (node.kind === "last") return [visit(first, step)].flat().at(-1) as Term;
    if (node.kind === "sequence" && !moves(first)) {
      const count = real.approximate(fixed.value(first));
      size += count * node.formula.tape.steps.length;
      if (size > MOST_TERMS) throw new InputError(`${free.bound.id}: the recurrence ${step} is too long to analyse.`);
      const [start, ...operands] = visited(others);
      return termsOf(node, tracedFormula(node.formula, real, step), count, start as Term, operands);
    }
    if (node.kind === "search" && first.kind === "curve" && !moves(first)) {
      const movesWithTrial = dependenceOn((name) => !first.inputNames.includes(name));
      const falling = tracer(free, real, movesWithTrial)(first.falling, step);
      return { kind: "search", falling, operands: visited(others) as Term[], step };
    }
    return { kind: "opaque", operands: [], step };
  }

  function visit(node: Node, place: string): Term | Term[] {
    const term = known.get(node) ?? traced(node, names.get(node) ?? place);
    known.set(node, term);
    return term;
  }

  return (node: Node, place: string): Term => visit(node, place) as Term;
}
