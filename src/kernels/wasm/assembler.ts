// Structured code (variables, loops, calls) over the wasmati assembler. It knows no mathematics.
import * as wasm from "wasmati";
import { encodeModule } from "./encoding.js";

const { i32, v128, local, control } = wasm;

type Kind = "i32" | "v128";
/** An expression. It is computed where it is used, each time it is used; `variable` computes it once. */
export interface Value<K extends Kind> {
  readonly kind: K;
  emit(): void;
}
/** An unsigned 32-bit integer, most often an address in bytes. */
export type Int = Value<"i32"> | number;
/** Two float64 lanes. */
export type Pair = Value<"v128">;
interface Variable<K extends Kind> extends Value<K> {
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

function push(value: Value<Kind> | number): void {
  if (typeof value === "number") i32.const(value | 0);
  else value.emit();
}

type Operands = readonly (Value<Kind> | number)[];

/** The result of one instruction on its operands. */
export function operation<K extends Kind>(kind: K, operands: Operands, instruction: () => unknown): Value<K> {
  return {
    kind,
    emit() {
      for (const operand of operands) push(operand);
      instruction();
    },
  };
}

/** Runs one instruction for its effect. */
function statement(operands: Operands, instruction: () => unknown): void {
  draft.statements.push(operation("i32", operands, instruction).emit);
}

export function variable(initial: Int): Variable<"i32">;
export function variable(initial: Pair): Variable<"v128">;
export function variable(initial: Int | Pair): Variable<Kind> {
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
export const store = (address: Int, offset: number, value: Pair) =>
  statement([address, value], () => v128.store({ offset }));
export const storeFirstLane = (address: Int, offset: number, value: Pair) =>
  statement([address, value], () => v128.store64_lane({ offset, align: 8 }, 0));
export const clear = (address: Int, bytes: Int) => statement([address, 0, bytes], wasm.memory.fill);

/** A module that exports these routines and imports its memory as `machine.memory`. */
export function assemble(exports: Record<string, Routine>, shared: boolean): Uint8Array<ArrayBuffer> {
  // The import takes any memory, so one module serves every size. wasmati would allocate one if it got none.
  const memory = wasm.importMemory({ min: 0, max: 65536, shared }, {} as WebAssembly.Memory);
  Object.assign(memory, { module: "machine", string: "memory" });
  return encodeModule(wasm.Module({ exports, memory }));
}
