// Reads the tensors that a model stores, in its own file or in one beside it.
import { quote } from "../../core/input-error.js";
import { type ElementType, elementType, numbersIn } from "./elements.js";
import { damaged, ModelFault } from "./faults.js";
import type { Budget } from "./limits.js";
import type { Message } from "./message.js";
import { ENTRY, EXTERNAL, TENSOR } from "./schema.js";
import { reserve, type Value } from "./tensor.js";

/** Gives the bytes of a file that a model names, by its path from the model's folder. */
export type ReadData = (location: string) => Uint8Array;

export const leavesFolder = (location: string) =>
  new ModelFault(`the path of its data, ${quote(location)}, leaves the model's folder`);

function checkLocation(location: string): void {
  if (location === "" || location.includes("\0")) throw damaged("the path of its data is no file name");
  const isAbsolute = /^([/\\]|[a-z]:)/i.test(location);
  if (isAbsolute || location.split(/[/\\]/).includes("..")) throw leavesFolder(location);
}

function byteCount(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw damaged(`${quote(text)} is no number of bytes`);
  return Number(text);
}

export class StoredTensors {
  private readonly files = new Map<string, Uint8Array>();

  constructor(
    private readonly budget: Budget,
    private readonly readData: ReadData | undefined,
  ) {}

  read(tensor: Message): Value {
    const type = elementType(tensor.integer(TENSOR.element));
    const shape = tensor.integers(TENSOR.shape);
    const count = reserve(this.budget, shape);
    const name = quote(tensor.text(TENSOR.name));
    const wrongCount = () => damaged(`the tensor ${name} does not hold the ${count} entries of its shape`);
    const bytes = this.bytesOf(tensor, type, count);
    if (bytes && bytes.length !== count * type.bytes) throw wrongCount();
    const entries = bytes
      ? numbersIn(bytes, type)
      : tensor.integers(type.field).map((listed) => type.fromBits?.(listed) ?? listed);
    if (entries.length !== count) throw wrongCount();
    if (!entries.every(Number.isFinite)) throw new ModelFault(`the tensor ${name} holds NaN or an infinity`);
    return { shape, entries, isInteger: type.isInteger };
  }

  /** The entries as bytes, unless they are listed as integers. */
  private bytesOf(tensor: Message, type: ElementType, count: number): Uint8Array | undefined {
    if (tensor.integer(TENSOR.location) === EXTERNAL) return this.externalBytes(tensor, count * type.bytes);
    if (tensor.count(TENSOR.raw) > 0) return tensor.chunks(TENSOR.raw).at(-1);
    return type.field === TENSOR.floats || type.field === TENSOR.doubles ? tensor.joinedBytes(type.field) : undefined;
  }

  private externalBytes(tensor: Message, needed: number): Uint8Array {
    const entries = new Map(
      tensor.messages(TENSOR.externalData).map((entry) => [entry.text(ENTRY.key), entry.text(ENTRY.value)]),
    );
    const location = entries.get("location") ?? "";
    const start = byteCount(entries.get("offset") ?? "0");
    const end = start + byteCount(entries.get("length") ?? String(needed));
    const file = this.file(location);
    if (end > file.length) {
      throw new ModelFault(
        `its data file ${quote(location)} is cut off: it has ${file.length} bytes, and ${end} are needed`,
      );
    }
    return file.subarray(start, end);
  }

  private file(location: string): Uint8Array {
    checkLocation(location);
    const file = this.files.get(location) ?? this.readData?.(location);
    if (!(file instanceof Uint8Array)) {
      throw new ModelFault(`its weights are in the file ${quote(location)}, whose bytes the option readData must give`);
    }
    if (!this.files.has(location)) this.budget.spend("bytes in its data files", file.length);
    this.files.set(location, file);
    return file;
  }
}
