// The types of a tensor's entries, and how each is stored.
import { twoTo } from "../../arithmetic/taylor/outward.js";
import { damaged, ModelFault } from "./faults.js";
import { TENSOR } from "./schema.js";

export interface ElementType {
  readonly name: string;
  readonly bytes: number;
  readonly isInteger: boolean;
  /** The field of a tensor that lists the entries when they are not raw bytes. */
  readonly field: number;
  read(view: DataView, offset: number): number;
  /** For a short float, which is listed as the integer of its bits. */
  fromBits?(bits: number): number;
}

/** A float of 16 bits: a sign, an exponent, and a fraction of this many bits. */
function shortFloat(name: string, fractionBits: number): ElementType {
  const unit = 1 << fractionBits;
  const topExponent = 0x7fff >> fractionBits;
  const fromBits = (bits: number) => {
    const exponent = (bits >> fractionBits) & topExponent;
    if (exponent === topExponent) return Number.NaN;
    const significand = (bits & (unit - 1)) + (exponent > 0 ? unit : 0);
    const size = significand * twoTo(Math.max(exponent, 1) - (topExponent >> 1) - fractionBits);
    return bits & 0x8000 ? -size : size;
  };
  return {
    name,
    bytes: 2,
    isInteger: false,
    field: TENSOR.smallIntegers,
    read: (view, offset) => fromBits(view.getUint16(offset, true)),
    fromBits,
  };
}

export const FLOAT32: ElementType = {
  name: "float32",
  bytes: 4,
  isInteger: false,
  field: TENSOR.floats,
  read: (view, offset) => view.getFloat32(offset, true),
};

/** By their numbers in onnx.proto. */
const ELEMENT_TYPES = new Map<number | undefined, ElementType>([
  [1, FLOAT32],
  [
    6,
    {
      name: "int32",
      bytes: 4,
      isInteger: true,
      field: TENSOR.smallIntegers,
      read: (view, offset) => view.getInt32(offset, true),
    },
  ],
  [
    7,
    {
      name: "int64",
      bytes: 8,
      isInteger: true,
      field: TENSOR.integers,
      read: (view, offset) => Number(view.getBigInt64(offset, true)),
    },
  ],
  [
    9,
    {
      name: "bool",
      bytes: 1,
      isInteger: true,
      field: TENSOR.smallIntegers,
      read: (view, offset) => view.getUint8(offset),
    },
  ],
  [10, shortFloat("float16", 10)],
  [
    11,
    {
      name: "float64",
      bytes: 8,
      isInteger: false,
      field: TENSOR.doubles,
      read: (view, offset) => view.getFloat64(offset, true),
    },
  ],
  [16, shortFloat("bfloat16", 7)],
]);

export function elementType(code: number | undefined): ElementType {
  const type = ELEMENT_TYPES.get(code);
  if (type) return type;
  const known = [...ELEMENT_TYPES.values()].map(({ name }) => name).join(", ");
  throw new ModelFault(`a tensor has ONNX's data type ${code ?? 0}, and only these are read: ${known}`);
}

export function numbersIn(bytes: Uint8Array, type: ElementType): number[] {
  if (bytes.length % type.bytes !== 0) throw damaged(`${bytes.length} bytes are no list of ${type.name}`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const numbers: number[] = [];
  for (let offset = 0; offset < bytes.length; offset += type.bytes) numbers.push(type.read(view, offset));
  return numbers;
}
