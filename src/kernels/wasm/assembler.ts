// Structured code (variables, loops, calls) over the wasmati assembler. It knows no mathematics.
import * as wasm from "wasmati";
import { encodeModule } from "./encoding.js";

const { i32, v128, local, control } = wasm;

type Kind = "i32" | "v128";
type Half = 0 | 1;
/** An expression. It is computed where it is used, each time it is used; `variable` computes it once. */
export interface Value<K extends Kind> {
  readonly kind: K;
  /** A quad is two pairs that go through the same instructions, so that V8 can join them: see `loadQuad`. */
  readonly isQuad?: boolean;
  /** `half` says which pair of a quad. Any other value is the same in both halves. */
  emit(half?: Half): void;
}
/** An unsigned 32-bit integer, most often an address in bytes. */
export type Int = Value<"i32"> | number;
/** Two float64 lanes, or four if it is a quad. */
export type Pair = Value<"v128">;
export interface Variable<K extends Kind> extends Value<K> {
  set(value: K extends "i32" ? Int : Pair): void;
}
export type Routine = wasm.Dependency.Func;

interface Draft {
  kinds: Kind[];
  locals: readonly wasm.Local[];
  statements: (() => void)[];
  prologue: (() => void)[];
  invariants: Map<string, Pair>;
}
/** The routine being written. wasmati wants its variables first, so statements are recorded and emitted later. */
let draft: Draft;

function push(value: Value<Kind> | number, half?: Half): void {
  if (typeof value === "number") i32.const(value | 0);
  else value.emit(half);
}

const isQuad = (value: Value<Kind> | number) => typeof value !== "number" && value.isQuad === true;

type Operands = readonly (Value<Kind> | number)[];

/** The result of one instruction on its operands. */
export function operation<K extends Kind>(kind: K, operands: Operands, instruction: () => unknown): Value<K> {
  return {
    kind,
    isQuad: operands.some(isQuad),
    emit(half) {
      for (const operand of operands) push(operand, half);
      instruction();
    },
  };
}

/** Runs one instruction for its effect. */
function statement(operands: Operands, instruction: () => unknown): void {
  if (operands.some(isQuad)) throw new TypeError("A quad does not fit where a pair is expected.");
  draft.statements.push(operation("i32", operands, instruction).emit);
}

const halfOf = (value: Pair, half: Half): Pair => ({ kind: "v128", emit: () => value.emit(half) });
const quadOf = (halves: Pair[]): Pair => ({ kind: "v128", isQuad: true, emit: (half = 0) => halves[half].emit() });

/** The two pairs of a quad. */
export const halves = (quad: Pair): Pair[] => [halfOf(quad, 0), halfOf(quad, 1)];
/** A quad with this pair in both halves. A variable that is to hold quads must start as one. */
export const twice = (pair: Pair): Pair => quadOf([pair, pair]);

function quadVariable(initial: Pair): Variable<"v128"> {
  const held = halves(initial).map((half) => variable(half));
  const set = (value: Pair) => {
    for (const [index, half] of halves(value).entries()) held[index].set(half);
  };
  return { ...quadOf(held), set };
}

export function variable(initial: Int): Variable<"i32">;
export function variable(initial: Pair): Variable<"v128">;
export function variable(initial: Int | Pair): Variable<Kind> {
  if (isQuad(initial)) return quadVariable(initial as Pair) as Variable<Kind>;
  const owner = draft;
  const kind = typeof initial === "number" ? "i32" : initial.kind;
  const index = owner.kinds.push(kind) - 1;
  const set = (value: Int | Pair) => statement([value], () => local.set(owner.locals[index]));
  set(initial);
  return { kind, set, emit: () => void local.get(owner.locals[index]) };
}

/** Computes a value once, when the routine starts. From Node 24 on, V8 does not move it out of a loop by itself. */
export function invariant(key: string, value: Pair): Pair {
  const { statements, prologue, invariants } = draft;
  draft.statements = prologue;
  const held = invariants.get(key) ?? variable(value);
  draft.statements = statements;
  invariants.set(key, held);
  return held;
}

/** Records the statements that `write` makes, and returns what emits them. */
function block(write: () => void): () => void {
  const outer = draft.statements;
  const statements: Draft["statements"] = [];
  draft.statements = statements;
  write();
  draft.statements = outer;
  return () => {
    for (const emit of statements) emit();
  };
}

/** Runs the body, and again while the condition that it returns is not 0. */
export function doWhile(body: () => Int): void {
  const emit = block(() => statement([body()], () => control.br_if(0)));
  statement([], () => control.loop({}, emit));
}

export function when(condition: Int, then: () => void, otherwise?: () => void): void {
  const branches = [block(then), otherwise && block(otherwise)] as const;
  statement([condition], () => control.if({}, ...branches));
}

/** Runs the body at from, from + step, ... below `to`. Unless both ends are numbers, `from < to` is assumed. */
export function loop(from: Int, to: Int, step: number, body: (index: Int) => void): void {
  if (typeof from === "number" && typeof to === "number" && from + step >= to) {
    if (from < to) body(from);
    return;
  }
  const end = typeof to === "number" ? to : variable(to);
  const index = variable(from);
  doWhile(() => {
    body(index);
    index.set(plus(index, step));
    return less(index, end);
  });
}

/** A function of integers that returns nothing. It has as many parameters as `write` declares, or `arity`. */
export function routine(write: (...parameters: Int[]) => void, arity = write.length): Routine {
  const outer = draft;
  const own: Draft = { kinds: [], locals: [], statements: [], prologue: [], invariants: new Map() };
  let parameters: readonly wasm.Local[] = [];
  draft = own;
  const parameter = (index: number) => operation("i32", [], () => local.get(parameters[index]));
  const emit = block(() => write(...Array.from({ length: arity }, (_, index) => parameter(index))));
  draft = outer;
  // wasmati types a signature as a tuple, whose length is not known here.
  const signature = { in: Array(arity).fill(i32) as [], locals: own.kinds.map((kind) => ({ kind })) as [] };
  return wasm.func({ ...signature, out: [] }, (inputs, locals) => {
    parameters = inputs;
    own.locals = locals;
    for (const prepare of own.prologue) prepare();
    emit();
  });
}

export const call = (callee: Routine, ...parameters: Int[]) => statement(parameters, () => wasm.call(callee));

export function plus(...terms: Int[]): Int {
  const constant = terms.reduce<number>((sum, term) => (typeof term === "number" ? sum + term : sum), 0);
  const unknown: Int[] = terms.filter((term) => typeof term !== "number");
  if (constant !== 0 || unknown.length === 0) unknown.push(constant);
  return unknown.reduce((sum, term) => operation("i32", [sum, term], i32.add));
}
export const minus = (a: Int, b: Int): Int => operation("i32", [a, b], i32.sub);
export const times = (a: Int, b: Int): Int =>
  typeof a === "number" && typeof b === "number" ? a * b : operation("i32", [a, b], i32.mul);
export const less = (a: Int, b: Int): Int => operation("i32", [a, b], i32.lt_u);
export const equal = (a: Int, b: Int): Int => operation("i32", [a, b], i32.eq);
export const bitAnd = (a: Int, b: Int): Int => operation("i32", [a, b], i32.and);
export const loadInt = (address: Int, offset = 0): Int => operation("i32", [address], () => i32.load({ offset }));

export const load = (address: Int, offset = 0): Pair => operation("v128", [address], () => v128.load({ offset }));
/** One float64, in both lanes. */
export const broadcast = (address: Int, offset = 0): Pair =>
  operation("v128", [address], () => v128.load64_splat({ offset, align: 8 }));

let isForProofs = false;

/**
 * Writes code in which V8 joins no pairs, for results on which a proof rests. The flag for 256-bit vectors is
 * experimental and holds for the whole process. But V8 looks for pairs to join only from stores of whole pairs and from
 * integer sums, so this code stores lane by lane and marks no quads. It must not add integer lanes itself.
 */
export function forProofs<T>(write: () => T): T {
  isForProofs = true;
  try {
    return write();
  } finally {
    isForProofs = false;
  }
}

const storeLane = (address: Int, offset: number, value: Pair, lane: 0 | 1) =>
  statement([address, value], () => v128.store64_lane({ offset: offset + 8 * lane, align: 8 }, lane));

export const storeFirstLane = (address: Int, offset: number, value: Pair) => storeLane(address, offset, value, 0);

export function store(address: Int, offset: number, value: Pair): void {
  if (isForProofs) {
    const held = variable(value);
    storeLane(address, offset, held, 0);
    storeLane(address, offset, held, 1);
  } else statement([address, value], () => v128.store({ offset }));
}

/**
 * Four neighbouring numbers. V8 joins two pairs into a 256-bit vector if they come from neighbouring loads, go through
 * the same instructions, and end in neighbouring stores or in `markAsQuad`. It sees that two accesses are neighbours
 * only by their offsets, so the address should be a variable.
 */
export const loadQuad = (address: Int, offset = 0): Pair => quadOf([load(address, offset), load(address, offset + 16)]);

/** No load may come between the two stores. The upper goes first, or V8 keeps the lower for the sake of a trap. */
export function storeQuad(address: Int, offset: number, value: Pair): void {
  if (isForProofs) {
    for (const [index, half] of halves(variable(value)).entries()) store(address, offset + 16 * index, half);
    return;
  }
  const [lower, upper] = halves(value);
  statement([address, lower, address, upper], () => {
    v128.store({ offset: offset + 16 });
    v128.store({ offset });
  });
}

export const clear = (address: Int, bytes: Int) => statement([address, 0, bytes], wasm.memory.fill);

/**
 * Tells V8 that the halves of a variable belong together, where they are not stored. Besides stores, it starts its search
 * from the operands of integer sums, so here is one, whose result is dropped.
 */
export function markAsQuad(quad: Pair): void {
  if (!isForProofs) statement([operation("v128", halves(quad), wasm.i64x2.add)], wasm.drop);
}

/** A module that exports these routines and imports its memory as `machine.memory`. */
export function assemble(exports: Record<string, Routine>, shared: boolean): Uint8Array<ArrayBuffer> {
  // The import takes any memory, so one module serves every size. wasmati would allocate one if it got none.
  const memory = wasm.importMemory({ min: 0, max: 65536, shared }, {} as WebAssembly.Memory);
  Object.assign(memory, { module: "machine", string: "memory" });
  return encodeModule(wasm.Module({ exports, memory }));
}
