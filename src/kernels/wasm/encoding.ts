// The bytes of a module, even a large one. wasmati passes a whole section as the arguments of one call, which overflows the
// stack near 120 kB. So it encodes the instructions a few at a time, and the code section is put together here.
// The layout is that of the WebAssembly specification, section 5.5.
import type { Module } from "wasmati";

type Contents = Module["module"];
type Func = Contents["funcs"][number];

/** The magic number and the version. */
const PREAMBLE_BYTES = 8;
const CODE_SECTION = 10;
const END = 0x0b;
const INSTRUCTIONS_AT_ONCE = 500;

/** An unsigned integer in LEB128: seven bits to a byte, with the top bit set on all but the last. */
function encodeSize(size: number): number[] {
  return size < 128 ? [size] : [128 + (size % 128), ...encodeSize(Math.floor(size / 128))];
}

/** Where the bytes lie whose size is encoded at `at`. */
function sizedRange(bytes: Uint8Array, at: number): { start: number; end: number } {
  let size = 0;
  let start = at;
  let hasMore = true;
  for (let weight = 1; hasMore; weight *= 128) {
    size += (bytes[start] % 128) * weight;
    hasMore = bytes[start] >= 128;
    start++;
  }
  return { start, end: start + size };
}

/** `header` is the place of the section's number, which its size and its contents follow. */
function findCodeSection(bytes: Uint8Array): { header: number; start: number; end: number } {
  let header = PREAMBLE_BYTES;
  while (header < bytes.length && bytes[header] !== CODE_SECTION) header = sizedRange(bytes, header + 1).end;
  return { header, ...sizedRange(bytes, header + 1) };
}

function concatenated(pieces: readonly ArrayLike<number>[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(pieces.reduce((total, piece) => total + piece.length, 0));
  let next = 0;
  for (const piece of pieces) {
    bytes.set(piece, next);
    next += piece.length;
  }
  return bytes;
}

export function encodeModule(module: Module): Uint8Array<ArrayBuffer> {
  const contents = module.module;
  const encodeWith = (changes: Partial<Contents>) => {
    module.module = { ...contents, ...changes };
    return module.toBytes();
  };

  /** A function's locals and instructions, without its closing `END`. */
  function codeOf(func: Func): Uint8Array {
    const bytes = encodeWith({ types: [], imports: [], exports: [], funcs: [func] });
    // The section's first byte counts its one function.
    const { start, end } = sizedRange(bytes, findCodeSection(bytes).start + 1);
    return bytes.subarray(start, end - 1);
  }

  function encodeFunction(func: Func): Uint8Array {
    const pieces = [codeOf({ ...func, body: func.body.slice(0, INSTRUCTIONS_AT_ONCE) })];
    for (let first = INSTRUCTIONS_AT_ONCE; first < func.body.length; first += INSTRUCTIONS_AT_ONCE) {
      const body = func.body.slice(first, first + INSTRUCTIONS_AT_ONCE);
      // An empty list of locals takes one byte.
      pieces.push(codeOf({ ...func, locals: [], body }).subarray(1));
    }
    const code = concatenated([...pieces, [END]]);
    return concatenated([encodeSize(code.length), code]);
  }

  const section = concatenated([encodeSize(contents.funcs.length), ...contents.funcs.map(encodeFunction)]);
  const withoutCode = encodeWith({ funcs: contents.funcs.map((func) => ({ ...func, locals: [], body: [] })) });
  const { header, end } = findCodeSection(withoutCode);
  return concatenated([
    withoutCode.subarray(0, header + 1),
    encodeSize(section.length),
    section,
    withoutCode.subarray(end),
  ]);
}
