// Computes the nodes of a graph, in float64 or in rigorous reals, and recomputes only those whose operands changed.
import type { Arithmetic } from "../../arithmetic/arithmetic.js";
import { float64 } from "../../arithmetic/float64.js";
import type { Real } from "../../arithmetic/reals/real.js";
import { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { InputError } from "../../core/input-error.js";
import { type Functions, prepare } from "../../formula/evaluate.js";
import type { Graph, Node, StepFormula } from "./graph.js";
import { type LatticeSum, latticeSum } from "./lattice-sum.js";
import { firstHolding, type IntegerSearch, searchInFloats, searchInReals } from "./least-integer.js";

const MOST_REPETITIONS = 100_000;
/** Floats may order two values that differ by more than this share. */
const CLEAR_GAP = 1e-10;

function withoutRoundingError(count: number): number {
  return Math.abs(count - Math.round(count)) < CLEAR_GAP ? Math.round(count) : count;
}

function product(count: number, factor: (index: number) => number): number {
  let result = 1;
  for (let index = 1; index <= count && Number.isFinite(result); index++) result *= factor(index);
  return result;
}

export const countingInFloats: Functions<number> = {
  factorial: (n) => product(n, (index) => index),
  binomial: (n, k) => (k > n ? 0 : Math.round(product(Math.min(k, n - k), (index) => (n + 1 - index) / index))),
};

type CurveNode = Node & { kind: "curve" };
type BindingNode = Node & { kind: "minimum" | "lattice" };
type Value<T> = T | T[] | IntegerSearch<T> | LatticeSum<T>;

interface LastResult<T> {
  readonly operands: Value<T>[];
  readonly value: Value<T>;
  /** The last computation that found it up to date. */
  confirmedBy: object;
}

/** What one arithmetic remembers. It is held weakly, so it is freed with the formula or the graph. */
interface Memory<T> {
  readonly compiled: WeakMap<StepFormula, (values: T[]) => T>;
  /** By the id of the node. */
  readonly lastResults: WeakMap<Graph, (LastResult<T> | undefined)[]>;
}

/** The node that was being computed when an error was thrown. */
export const failedNodes = new WeakMap<Error, Node>();

const memories = new WeakMap<object, unknown>();

function memoryOf<T>(arithmetic: Arithmetic<T>): Memory<T> {
  if (!memories.has(arithmetic)) memories.set(arithmetic, { compiled: new WeakMap(), lastResults: new WeakMap() });
  return memories.get(arithmetic) as Memory<T>;
}

/** The values of nodes for one set of inputs, in float64 or in exact-or-enclosed reals. */
export class Computation<T extends number | Real> {
  private readonly memory: Memory<T>;
  private readonly lastResults: (LastResult<T> | undefined)[];

  constructor(
    private readonly graph: Graph,
    private readonly arithmetic: Arithmetic<T>,
    private readonly input: (name: string) => T | T[],
    /** Nodes whose values are given. */
    private readonly fixed?: ReadonlyMap<Node, T>,
  ) {
    this.memory = memoryOf(arithmetic);
    if (!this.memory.lastResults.has(graph)) this.memory.lastResults.set(graph, []);
    this.lastResults = this.memory.lastResults.get(graph) ?? [];
  }

  value(node: Node): T {
    return this.visit(node) as T;
  }

  values(node: Node): T[] {
    const value = this.visit(node) as T | T[];
    return Array.isArray(value) ? value : [value];
  }

  private visit(node: Node): Value<T> {
    const last = this.lastResults[node.id];
    if (last?.confirmedBy === this) return last.value;
    const given = this.fixed?.get(node) ?? (node.kind === "input" ? this.input(node.name) : undefined);
    if (given !== undefined) return given;
    // A sweep visits millions of nodes and finds most unchanged, so that case allocates nothing.
    const { needs } = node;
    let same = 0;
    if (last) while (same < needs.length && this.visit(needs[same]) === last.operands[same]) same++;
    if (last && same === needs.length) {
      last.confirmedBy = this;
      return last.value;
    }
    const operands = needs.map(this.visit, this);
    try {
      const value =
        node.kind === "formula" ? this.compiled(node.formula)(operands as T[]) : this.compute(node, operands);
      this.lastResults[node.id] = { operands, value, confirmedBy: this };
      return value;
    } catch (error) {
      if (error instanceof Error) failedNodes.set(error, node);
      throw error;
    }
  }

  private compute(node: Node, operands: Value<T>[]): Value<T> {
    if (node.kind === "sequence") return this.sequence(node.formula, node.name, operands);
    if (node.kind === "length") return this.arithmetic.fromNumber((operands[0] as T[]).length);
    if (node.kind === "curve") return this.searchAlong(node, operands as (T | T[])[]);
    if (node.kind === "search") return (operands[0] as IntegerSearch<T>)(operands[1] as T);
    if (node.kind === "minimum") return this.minimum(node, operands as T[]);
    if (node.kind === "lattice")
      return latticeSum(this.arithmetic, bodyOf(this.graph, node, this.arithmetic, operands as T[]));
    if (node.kind === "sum") {
      const [dimension, last] = operands.slice(1).map((count) => withoutRoundingError(this.float(count)));
      return (operands[0] as LatticeSum<T>)(dimension, last);
    }
    // The last term of a sequence.
    return (operands[0] as T[]).at(-1) as T;
  }

  private float(value: Value<T>): number {
    const real: unknown = this.arithmetic;
    return real instanceof RealArithmetic ? real.approximate(value as Real) : Number(value);
  }

  private minimum(node: BindingNode, operands: T[]): T {
    const real: unknown = this.arithmetic;
    const floats = operands.map((value) => this.float(value));
    const inFloats = floats.every(Number.isFinite) ? bodyOf(this.graph, node, float64, floats) : () => Number.NaN;
    const inReals = bodyOf(this.graph, node, this.arithmetic, operands) as (trial: number) => Real;
    const stopsFalling = (trial: number) => {
      const rise = inFloats(trial + 1) / inFloats(trial) - 1;
      // A rise of -1, infinity or NaN means that a float underflowed or overflowed.
      const floatsCanTell = Math.abs(rise) > CLEAR_GAP && rise > -1 && rise < Number.POSITIVE_INFINITY;
      if (real instanceof RealArithmetic && !floatsCanTell) return !real.less(inReals(trial + 1), inReals(trial));
      return rise >= 0 || Number.isNaN(rise);
    };
    const least = stopsFalling(0) ? 0 : firstHolding(stopsFalling, 0, 1);
    if (real instanceof RealArithmetic && !Number.isSafeInteger(least)) {
      throw new InputError("a formula that is to be minimised still falls at 2^53, the limit.");
    }
    return this.arithmetic.fromNumber(least);
  }

  private compiled(formula: StepFormula): (values: T[]) => T {
    return this.memory.compiled.get(formula) ?? this.compile(formula);
  }

  private compile(formula: StepFormula): (values: T[]) => T {
    const functions = this.arithmetic instanceof RealArithmetic ? {} : (countingInFloats as unknown as Functions<T>);
    const { run } = prepare(formula.tape, this.arithmetic, functions);
    const output = formula.tape.outputs[0];
    const compiled = (values: T[]) => run(values)[output];
    this.memory.compiled.set(formula, compiled);
    return compiled;
  }

  private sequence(formula: StepFormula, name: string, [times, start, ...operands]: Value<T>[]): T[] {
    const count = typeof times === "number" ? times : Number(`${(times as Real).rational()}`);
    return termsOf({ formula, name }, this.compiled(formula), count, start as T, operands as (T | T[])[]);
  }

  private searchAlong(curve: CurveNode, inputs: (T | T[])[]): IntegerSearch<T> {
    const real: unknown = this.arithmetic;
    const float = (value: T) => this.float(value);
    const floats = inputs.map((value) => (Array.isArray(value) ? value.map(float) : float(value)));
    const inFloats = searchInFloats(asFunction(this.graph, curve, float64, floats), curve.decreasingFrom);
    const search =
      real instanceof RealArithmetic
        ? searchInReals(
            real,
            asFunction(this.graph, curve, real, inputs as (Real | Real[])[]),
            curve.decreasingFrom,
            inFloats,
          )
        : inFloats;
    return search as unknown as IntegerSearch<T>;
  }
}

/** Every term of a recurrence, from `start` on. `next` computes its formula. */
export function termsOf<T>(
  { formula, name }: { formula: StepFormula; name: string },
  next: (values: T[]) => T,
  count: number,
  start: T,
  operands: (T | T[])[],
): T[] {
  if (!(Number.isInteger(count) && count >= 0 && count <= MOST_REPETITIONS)) {
    throw new InputError(`the recurrence for ${name} can run 0 to ${MOST_REPETITIONS} times, got ${count}.`);
  }
  const terms = [start];
  // The sequence is an operand of its own formula, and grows as the loop reads it.
  if (formula.variables.includes(name)) operands.splice(formula.variables.indexOf(name), 0, terms);
  const tooShort = operands.find((operand) => operand !== terms && Array.isArray(operand) && operand.length < count);
  if (tooShort) throw new InputError(`the recurrence for ${name} runs ${count} times, past the end of a list.`);
  for (let index = 0; index < count; index++) {
    terms.push(next(operands.map((operand) => (Array.isArray(operand) ? operand[index] : operand))));
  }
  return terms;
}

/** A curve at any trial. The one input that it does not name is the trial. */
function asFunction<T extends number | Real>(
  graph: Graph,
  { falling, inputNames }: CurveNode,
  arithmetic: Arithmetic<T>,
  inputs: (T | T[])[],
) {
  return (trial: T) =>
    new Computation(graph, arithmetic, (name) => inputs[inputNames.indexOf(name)] ?? trial).value(falling);
}

/** The body of a node at whole values of its trial, each computed once. */
function bodyOf<T extends number | Real>(
  graph: Graph,
  { body, needs }: BindingNode,
  arithmetic: Arithmetic<T>,
  operands: T[],
) {
  const fixed = new Map(needs.map((need, index) => [need, operands[index]]));
  const known = new Map<number, T>();
  return (trial: number): T => {
    const value =
      known.get(trial) ?? new Computation(graph, arithmetic, () => arithmetic.fromNumber(trial), fixed).value(body);
    known.set(trial, value);
    return value;
  };
}
