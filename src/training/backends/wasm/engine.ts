// The calling thread's side of the WebAssembly backend: it stages the inputs, runs the kernels and collects the results.
import type { Machine } from "../../../kernels/wasm/machine.js";
import { type DerivativeOrder, type Engine, type Field, orderOf, type Term } from "../backend.js";
import { pointCount } from "../terms.js";
import { blockCopier } from "./blocks.js";
import { type KernelName, SLICE_BYTES } from "./kernels.js";
import { floorToPowerOfTwo, JOB, type Layout, LOSS_BYTES } from "./layout.js";

/** In multiply-adds: what a neuron costs beside its weights, and the least work that is given a part of its own. */
const NEURON_WORK = 12;
const PART_WORK = 1e5;
/** Clearing and adding a part's gradient costs about as much as a few points do. */
const PART_POINTS = 512;

export function engineOn(layout: Layout, machine: Machine<KernelName>): Engine {
  const { dimension, subnetworks, blockPoints, stagedBlocks, output } = layout;
  const { numbers, integers } = machine;
  const blocks = blockCopier(layout, machine);
  const innerCount = layout.subnetworkBytes / 8;
  /** The first part's inner gradient, to which the other parts' are added. */
  const sums = numbers.subarray((layout.parts + LOSS_BYTES) / 8);
  const mirrored = layout.hidden.some((layer) => layer.mirrored);
  const neurons = layout.hidden.reduce((sum, { width }) => sum + width, 1);
  /** Of one sub-network, forward, at one point. */
  const pointWork = (order: DerivativeOrder) =>
    (innerCount + NEURON_WORK * neurons) * (order < 2 ? order + 1 : dimension + 2);

  let disposed = false;

  function begin(parameters: Float64Array, order: DerivativeOrder): void {
    if (disposed) throw new Error("This engine has been disposed of.");
    if (order >= layout.orders.length)
      throw new RangeError(`This engine was not made for derivatives of order ${order}.`);
    if (parameters.length !== subnetworks * (innerCount + 1)) {
      throw new RangeError(`Expected ${subnetworks * (innerCount + 1)} parameters, got ${parameters.length}.`);
    }
    numbers.set(parameters, layout.parameters / 8);
    if (mirrored) machine.run("mirror", subnetworks, 8 * parameters.length);
    integers[JOB.firstSubnetwork] = 0;
    integers[JOB.endSubnetwork] = subnetworks;
  }

  /** The parts, and so the order of every sum, follow from the sizes of the job alone. */
  function sum(kernel: "loss" | "lossAndGradient", parameters: Float64Array, terms: readonly Term[]): number {
    let points = 0;
    let blockCount = 0;
    let work = 0;
    let order: DerivativeOrder = 0;
    for (const term of terms) {
      const count = pointCount(term, dimension);
      const needed = orderOf(term.density);
      points += count;
      blockCount += Math.ceil(count / blockPoints);
      work += 3 * count * subnetworks * pointWork(needed);
      if (needed > order) order = needed;
    }
    begin(parameters, order);
    const worthwhile = Math.min(work / PART_WORK, Math.max(8, points / PART_POINTS));
    const parts = floorToPowerOfTwo(Math.min(layout.mostParts, blockCount, worthwhile));
    integers[JOB.parts] = parts;
    integers[JOB.firstRound] = 1;
    if (blockCount === 0) numbers.fill(0, layout.parts / 8, (layout.parts + layout.partBytes) / 8);
    let staged = 0;
    let blocksLeft = blockCount;
    for (const term of terms) {
      const count = pointCount(term, dimension);
      for (let first = 0; first < count; ) {
        const taken = Math.min(stagedBlocks - staged, Math.ceil((count - first) / blockPoints));
        blocks.putTerm(staged, term, first, Math.min(taken * blockPoints, count - first));
        first += taken * blockPoints;
        staged += taken;
        blocksLeft -= taken;
        if (blocksLeft > 0 && staged < stagedBlocks) continue;
        integers[JOB.blocks] = staged;
        machine.run(kernel, Math.min(parts, staged), (work * staged) / blockCount);
        integers[JOB.firstRound] = 0;
        staged = 0;
      }
    }
    let loss = 0;
    for (let part = 0; part < parts; part++) {
      const at = (layout.parts + part * layout.partBytes) / 8;
      loss += numbers[at] + numbers[at + 1];
    }
    return loss;
  }

  /**
   * The kernels differentiate each phi_k without its coefficient. And phi_k is linear in its last layer, so that
   * layer's product with its own gradient is the derivative in c_k.
   */
  function takeGradient(parameters: Float64Array, gradient: Float64Array): void {
    const parts = integers[JOB.parts];
    if (parts > 1)
      machine.run("addParts", Math.ceil((layout.partBytes - LOSS_BYTES) / SLICE_BYTES), parts * layout.partBytes);
    for (let k = 0; k < subnetworks; k++) {
      const first = k * innerCount;
      const end = (k + 1) * innerCount;
      const place = subnetworks * innerCount + k;
      const coefficient = parameters[place];
      let slope = 0;
      for (let index = first + output.weights / 8; index < end; index++) slope += parameters[index] * sums[index];
      for (let index = first; index < end; index++) gradient[index] = coefficient * sums[index];
      gradient[place] = slope;
    }
  }

  /** The fields of consecutive groups of sub-networks, one after the other. */
  function fields(points: Float64Array, order: DerivativeOrder, groups: number): Field {
    const count = points.length / dimension;
    const group = subnetworks / groups;
    const field = {
      value: new Float64Array(groups * count),
      gradient: new Float64Array(order > 0 ? groups * count * dimension : 0),
      laplacian: new Float64Array(order > 1 ? groups * count : 0),
    };
    for (let first = 0; first < count; first += stagedBlocks * blockPoints) {
      const length = Math.min(stagedBlocks * blockPoints, count - first);
      const staged = Math.ceil(length / blockPoints);
      blocks.putPoints(points, first, length, order);
      integers[JOB.blocks] = staged;
      integers[JOB.parts] = Math.min(staged, 64);
      for (let index = 0; index < groups; index++) {
        integers[JOB.firstSubnetwork] = index * group;
        integers[JOB.endSubnetwork] = (index + 1) * group;
        machine.run("evaluate", integers[JOB.parts], length * group * pointWork(order));
        blocks.takeField(field, index * count + first, length);
      }
    }
    return field;
  }

  return {
    loss: (parameters, terms) => sum("loss", parameters, terms),
    lossAndGradient(parameters, terms, gradient) {
      const loss = sum("lossAndGradient", parameters, terms);
      takeGradient(parameters, gradient);
      return loss;
    },
    evaluate(parameters, points, order) {
      begin(parameters, order);
      return fields(points, order, 1);
    },
    features(parameters, points, order) {
      begin(parameters, order);
      numbers.fill(1, layout.coefficients / 8, layout.coefficients / 8 + subnetworks);
      return fields(points, order, subnetworks);
    },
    dispose() {
      disposed = true;
      machine.dispose();
    },
  };
}
