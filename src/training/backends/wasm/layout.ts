// Where everything lies in the WebAssembly memory. All offsets are in bytes.
// A matrix has one row for each neuron or coordinate, and one column for each point of a block.
import { innerParameterCount, parameterCount } from "../../../network/flat.js";
import type { Activation } from "../../../network/network.js";
import type { Architecture, DerivativeOrder } from "../backend.js";
import { ruleOf } from "./activations.js";

const MEGABYTE = 2 ** 20;
/** What one layer may write for a block, so that its input and output stay in the second-level cache. */
const LAYER_BYTES = MEGABYTE / 8;
const TAPE_BYTES = 32 * MEGABYTE;
const STAGE_BYTES = 4 * MEGABYTE;
const PARTS_BYTES = 128 * MEGABYTE;
/** A loss is summed in at most this many parts, so more threads are of no use. */
export const MOST_PARTS = 32;

/** A part starts with a cache line for its loss, and its gradient follows. */
export const LOSS_BYTES = 64;

/** The arguments of a kernel: places in the memory's first integers. */
export const JOB = { blocks: 0, parts: 1, firstRound: 2, firstSubnetwork: 3, endSubnetwork: 4 };

/**
 * Places in the integers that head a block of points. `filled` is the bytes of a row that hold real points, and
 * `first` the block's first point in its run, whose table of sources lies from `table` to `tableEnd`.
 */
export const HEADER = { span: 0, order: 1, parts: 2, filled: 3, first: 4, table: 5, tableEnd: 6, bytes: 64 };
/** Places in a table's entry: each point has `size` numbers for the rows from `row` on. A constant's step is 0. */
export const SOURCE = { address: 0, step: 1, row: 2, size: 3, bytes: 16, tableBytes: 192 };
/** The bits of `HEADER.parts`: which parts the density has. */
export const HAS = { value: 1, gradient: 2, residual: 4, linear: 8 };
/** The rows of a block that follow its coordinates. The gradient's target, last, has d rows. */
export const DATA = {
  weight: 0,
  valueScale: 1,
  valueTarget: 2,
  linear: 3,
  gradientScale: 4,
  residualScale: 5,
  reaction: 6,
  residualTarget: 7,
  gradientTarget: 8,
};

export interface LayerLayout {
  width: number;
  inputs: number;
  activation: Activation;
  /** Within a sub-network's parameters. */
  weights: number;
  biases: number;
  /** Whether the weights have a transposed copy, at the same place in the mirror of the parameters. */
  mirrored: boolean;
}

/** Places, within a sub-network's tape, of one layer's matrices. */
export interface LayerTape {
  /** The layer's output; at order 2, followed by its d partial derivatives and its Laplacian. */
  value: number;
  /** What the activation's derivatives are computed from. */
  saved: number;
  /** Order 1: the derivative of the output in z. Order 2: the d partial derivatives of z, then its Laplacian. */
  derivatives: number;
}

/** Hands out consecutive places, each at the start of a cache line. */
function allocator(next = 0) {
  return (bytes: number) => {
    const place = next;
    next += Math.ceil(bytes / 64) * 64;
    return place;
  };
}

function layersOf({ dimension, hidden }: Architecture): LayerLayout[] {
  let next = 0;
  return [...hidden, { width: 1, activation: "linear" } as const].map(({ width, activation }, index) => {
    const inputs = hidden[index - 1]?.width ?? dimension;
    const weights = next;
    // Walking down a long column of a wide matrix evicts its own cache lines.
    const mirrored = inputs > 32 && width > 16;
    next += 8 * width * (inputs + 1);
    return { width, inputs, activation, weights, biases: weights + 8 * width * inputs, mirrored };
  });
}

/** The matrices that a value and its derivatives up to this order take. */
export const channelCount = (dimension: number, order: DerivativeOrder) => [1, dimension + 1, dimension + 2][order];

/** From one channel to the next. The gap keeps channels out of each other's cache sets; a field needs none. */
export const channelBytes = (rows: number, stride: number) => rows * stride + (rows > 1 ? 320 : 0);

function tapeOf(hidden: LayerLayout[], dimension: number, stride: number, order: DerivativeOrder) {
  const take = allocator();
  const layers = hidden.map(({ width, activation }, index): LayerTape => {
    const value = take(channelBytes(width, stride) * (order === 2 ? dimension + 2 : 1));
    const saved = ruleOf(activation).value ? take(width * stride) : value;
    // In the first layer the partial derivatives of z are the weights.
    const channelsOfZ = index > 0 ? dimension + 1 : 0;
    const matrices = order === 2 ? channelsOfZ : order;
    return { value, saved, derivatives: take(channelBytes(width, stride) * matrices) };
  });
  return { layers, bytes: take(0) };
}

/** For a count below 2^31. */
export const floorToPowerOfTwo = (count: number) => 1 << (31 - Math.clz32(Math.max(1, count)));

/** Only `bytes` depends on the number of threads, so they cannot change a result. */
export function layoutOf(architecture: Architecture, order: DerivativeOrder, threads: number, tapeBytes = TAPE_BYTES) {
  const { dimension, subnetworks } = architecture;
  const layers = layersOf(architecture);
  const hidden = layers.slice(0, -1);
  const widest = layers.reduce((most, { width }) => Math.max(most, width), 1);
  const columnBytes = 8 * widest * (order === 2 ? dimension + 2 : 1);
  const blockPoints = Math.min(64, Math.max(16, floorToPowerOfTwo(LAYER_BYTES / columnBytes)));
  const stride = 8 * blockPoints;
  const orders = ([0, 1, 2] as const).slice(0, order + 1);

  /** The first `kept` sub-networks keep their tapes between the two passes; the others share one and run twice. */
  const tapes = orders.map((each) => {
    const tape = tapeOf(hidden, dimension, stride, each);
    return { ...tape, kept: Math.min(subnetworks, 1 + Math.floor(tapeBytes / (tape.bytes + 1))) };
  });
  const takeScratch = allocator();
  const workBytes = channelBytes(widest, stride) * (order === 2 ? dimension + 2 : 1);
  const dataBytes = (2 * dimension + DATA.gradientTarget) * stride;
  const scratch = {
    block: takeScratch(HEADER.bytes + dataBytes),
    /** u and its derivatives, and the derivatives of the block's loss in them. */
    field: takeScratch((dimension + 2) * stride),
    adjoint: takeScratch((dimension + 2) * stride),
    /** The backward pass alternates between two matrices. */
    work: [takeScratch(workBytes), takeScratch(workBytes)],
    /** For each layer at order 1: the tangent of its output, and the term that its curvature adds. */
    tangents: hidden.map(({ width }) => takeScratch(order > 0 ? 2 * width * stride : 0)),
    tape: takeScratch(Math.max(...tapes.map(({ bytes, kept }) => bytes * kept))),
    bytes: takeScratch(0),
  };

  const take = allocator(64);
  const subnetworkBytes = 8 * innerParameterCount(architecture);
  const parameters = take(8 * parameterCount(architecture));
  /** A part is a share of the blocks, with its own sums: a cache line for the loss, then the inner gradient. */
  const partBytes = LOSS_BYTES + Math.ceil((subnetworks * subnetworkBytes) / 64) * 64;
  const mostParts = Math.min(MOST_PARTS, Math.max(4, floorToPowerOfTwo(PARTS_BYTES / partBytes)));
  const blockBytes = SOURCE.tableBytes + dataBytes;
  const stagedBlocks = Math.max(mostParts, floorToPowerOfTwo(STAGE_BYTES / blockBytes));
  const stage = take(stagedBlocks * blockBytes);
  return {
    dimension,
    subnetworks,
    hidden,
    output: layers[hidden.length],
    orders,
    blockPoints,
    stride,
    tapes,
    scratch,
    subnetworkBytes,
    parameters,
    coefficients: parameters + subnetworks * subnetworkBytes,
    /** How far the mirror lies from the parameters. */
    toMirror: take(layers.some(({ mirrored }) => mirrored) ? subnetworks * subnetworkBytes : 0) - parameters,
    partBytes,
    mostParts,
    parts: take(mostParts * partBytes),
    blockBytes,
    stagedBlocks,
    headers: take(stagedBlocks * HEADER.bytes),
    stage,
    /** An evaluation stages no data, and leaves each block's field in their place. */
    fields: stage + SOURCE.tableBytes + stagedBlocks * dimension * stride,
    threadScratch: take(threads * scratch.bytes),
    bytes: take(0),
  };
}

export type Layout = ReturnType<typeof layoutOf>;
