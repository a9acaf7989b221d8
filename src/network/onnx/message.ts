// One message of Protocol Buffers, split into its fields. `pbf` reads the numbers; it checks no bounds, so that is done here.
import { PbfReader } from "pbf";
import { damaged } from "./faults.js";
import type { Budget } from "./limits.js";

const WIRE_TYPES = { varint: 0, eightBytes: 1, delimited: 2, fourBytes: 5 };

function readInteger(reader: PbfReader): number {
  try {
    const value = reader.readVarint(true);
    if (reader.pos <= reader.length) return value;
  } catch {
    // It has no end within ten bytes, which is reported like any other that has none.
  }
  throw damaged("a number has no end");
}

function readBytes(reader: PbfReader, length: number): Uint8Array {
  if (length < 0 || reader.pos + length > reader.length) throw damaged("a field runs past the end");
  reader.pos += length;
  return reader.buf.subarray(reader.pos - length, reader.pos);
}

function readValue(reader: PbfReader, wireType: number): number | Uint8Array {
  if (wireType === WIRE_TYPES.varint) return readInteger(reader);
  if (wireType === WIRE_TYPES.eightBytes) return readBytes(reader, 8);
  if (wireType === WIRE_TYPES.fourBytes) return readBytes(reader, 4);
  if (wireType === WIRE_TYPES.delimited) return readBytes(reader, readInteger(reader));
  throw damaged("a field is of no known type");
}

const utf8 = new TextDecoder();

/** Of a field that should come once, the last counts, as the format says. */
export class Message {
  private readonly fields = new Map<number, (number | Uint8Array)[]>();

  constructor(
    bytes: Uint8Array,
    private readonly budget: Budget,
  ) {
    const reader = new PbfReader(bytes);
    while (reader.pos < reader.length) {
      budget.spend("fields in its file", 1);
      const tag = readInteger(reader);
      const field = Math.floor(tag / 8);
      if (field < 1) throw damaged("a field has no number");
      const values = this.fields.get(field) ?? [];
      values.push(readValue(reader, tag % 8));
      this.fields.set(field, values);
    }
  }

  count(field: number): number {
    return this.fields.get(field)?.length ?? 0;
  }

  /** A list of integers, whether or not it is packed. Past 2^53 they are rounded. */
  integers(field: number): number[] {
    return (this.fields.get(field) ?? []).flatMap((value) => {
      if (typeof value === "number") return [value];
      this.budget.spend("entries in all its tensors", value.length);
      const reader = new PbfReader(value);
      const packed: number[] = [];
      while (reader.pos < reader.length) packed.push(readInteger(reader));
      return packed;
    });
  }

  integer(field: number): number | undefined {
    return this.integers(field).at(-1);
  }

  chunks(field: number): Uint8Array[] {
    return (this.fields.get(field) ?? []).map((value) => {
      if (typeof value === "number") throw damaged("a number stands where bytes should");
      return value;
    });
  }

  /** The bytes of a list of floats or doubles, whether or not it is packed. */
  joinedBytes(field: number): Uint8Array {
    const chunks = this.chunks(field);
    const joined = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
    let offset = 0;
    for (const chunk of chunks) {
      joined.set(chunk, offset);
      offset += chunk.length;
    }
    return joined;
  }

  texts(field: number): string[] {
    return this.chunks(field).map((chunk) => utf8.decode(chunk));
  }

  text(field: number): string {
    return this.texts(field).at(-1) ?? "";
  }

  messages(field: number): Message[] {
    return this.chunks(field).map((chunk) => new Message(chunk, this.budget));
  }

  /** A message that comes in several parts is their union, which is what their bytes give when they are joined. */
  message(field: number): Message | undefined {
    const chunks = this.chunks(field);
    if (chunks.length === 0) return undefined;
    return new Message(chunks.length === 1 ? chunks[0] : this.joinedBytes(field), this.budget);
  }
}
