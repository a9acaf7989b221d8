// The kernels that threads run: loops over blocks of points and sub-networks, round the sweeps.
import {
  bitAnd,
  broadcast,
  call,
  clear,
  doWhile,
  equal,
  type Int,
  less,
  load,
  loadInt,
  loop,
  minus,
  plus,
  type Routine,
  routine,
  store,
  storeFirstLane,
  times,
  variable,
  when,
} from "../../../kernels/wasm/assembler.js";
import { add } from "../../../kernels/wasm/pairs.js";
import type { DerivativeOrder } from "../backend.js";
import { affineSweeps } from "./affine-sweeps.js";
import { unpackRoutine } from "./blocks.js";
import { densityRoutine } from "./density.js";
import { gradientSweeps } from "./gradient-sweeps.js";
import { laplacianSweeps } from "./laplacian-sweeps.js";
import { channelCount, HAS, HEADER, JOB, type Layout, LOSS_BYTES } from "./layout.js";
import { matrices } from "./matrices.js";

/** One task of `addParts` adds this many bytes of each part. */
export const SLICE_BYTES = 16384;

const argument = (name: keyof typeof JOB) => loadInt(4 * JOB[name]);

function sweepsFor({ hidden }: Layout, order: DerivativeOrder) {
  if (hidden.length === 0) return affineSweeps;
  return order === 2 ? laplacianSweeps : gradientSweeps;
}

/** Routines of (block, scratch, k, tape, out) for sub-network k; `out` is the field, or the part's gradient. */
function sweepRoutines(layout: Layout, order: DerivativeOrder, written: Map<string, Routine>) {
  const sweeps = sweepsFor(layout, order);
  const sweep = (direction: "forward" | "backward") =>
    routine((block, scratch, k, tape, out) => {
      const operations = matrices(written, layout, variable(loadInt(block, 4 * HEADER.span)));
      const offset = variable(times(k, layout.subnetworkBytes));
      const at = {
        points: plus(block, HEADER.bytes),
        subnetwork: variable(plus(offset, layout.parameters)),
        coefficient: plus(times(k, 8), layout.coefficients),
        tape,
        scratch,
        field: out,
        gradient: variable(plus(out, offset)),
        wantsGradient: bitAnd(loadInt(block, 4 * HEADER.parts), HAS.gradient),
      };
      sweeps[direction](layout, operations, at, order);
    });
  return { forward: sweep("forward"), backward: sweep("backward") };
}

function blockRoutines(layout: Layout, order: DerivativeOrder, written: Map<string, Routine>, density: Routine) {
  const { subnetworks, scratch: places } = layout;
  const { forward, backward } = sweepRoutines(layout, order, written);
  const { kept, bytes } = layout.tapes[order];
  const fieldBytes = channelCount(layout.dimension, order) * layout.stride;

  /** The adjoint needs the whole sum u, so every sub-network runs forward before any runs backward. */
  const lossAndGradient = routine((block, scratch, part) => {
    const field = plus(scratch, places.field);
    const tape = (slot: Int) => plus(scratch, places.tape, times(slot, bytes));
    const gradient = plus(part, LOSS_BYTES);
    const repeated = subnetworks - kept;
    const bothWays = (k: Int) => {
      call(forward, block, scratch, k, tape(0), field);
      call(backward, block, scratch, k, tape(0), gradient);
    };
    const twoPasses = () => {
      loop(0, repeated, 1, (k) => call(forward, block, scratch, k, tape(0), field));
      loop(0, kept, 1, (slot) => call(forward, block, scratch, plus(slot, repeated), tape(slot), field));
      call(density, block, scratch, part);
      // The newest tapes are still in the cache. Each part of the gradient is one sub-network's, so order is free.
      loop(0, kept, 1, (age) =>
        call(backward, block, scratch, minus(subnetworks - 1, age), tape(minus(kept - 1, age)), gradient),
      );
      loop(0, repeated, 1, bothWays);
    };
    // A linear density's adjoint does not depend on u, so one pass and one tape do.
    const onePass = () => {
      // This call only writes the adjoint. Its loss goes to a place that nothing reads.
      call(density, block, scratch, plus(part, 16));
      loop(0, subnetworks, 1, bothWays);
      call(density, block, scratch, part);
    };
    clear(field, fieldBytes);
    if (order === 0) when(equal(loadInt(block, 4 * HEADER.parts), HAS.linear), onePass, twoPasses);
    else twoPasses();
  });

  const fieldInto = routine((block, scratch, field) => {
    clear(field, fieldBytes);
    loop(argument("firstSubnetwork"), argument("endSubnetwork"), 1, (k) =>
      call(forward, block, scratch, k, plus(scratch, places.tape), field),
    );
  });
  return { lossAndGradient, fieldInto };
}

export type KernelName = "loss" | "lossAndGradient" | "evaluate" | "mirror" | "addParts";

export function kernelsOf(layout: Layout): Record<KernelName, Routine> {
  const written = new Map<string, Routine>();
  const density = densityRoutine(layout);
  const unpack = unpackRoutine(layout);
  const byOrder = layout.orders.map((order) => blockRoutines(layout, order, written, density));

  /** Part p has the staged blocks p, p + parts, p + 2 parts, ..., in that order. */
  function eachBlock(
    part: Int,
    thread: Int,
    visit: (own: (typeof byOrder)[0], block: Int, scratch: Int, index: Int) => void,
  ) {
    const scratch = variable(plus(layout.threadScratch, times(thread, layout.scratch.bytes)));
    const block = variable(plus(scratch, layout.scratch.block));
    const index = variable(part);
    doWhile(() => {
      call(unpack, plus(layout.headers, times(index, HEADER.bytes)), block);
      for (const order of layout.orders) {
        when(equal(loadInt(block, 4 * HEADER.order), order), () => visit(byOrder[order], block, scratch, index));
      }
      index.set(plus(index, argument("parts")));
      return less(index, argument("blocks"));
    });
  }

  const sums = (part: Int) => variable(plus(layout.parts, times(part, layout.partBytes)));
  return {
    loss: routine((part, thread) => {
      const own = sums(part);
      when(argument("firstRound"), () => clear(own, LOSS_BYTES));
      eachBlock(part, thread, ({ fieldInto }, block, scratch) => {
        call(fieldInto, block, scratch, plus(scratch, layout.scratch.field));
        call(density, block, scratch, own);
      });
    }),
    lossAndGradient: routine((part, thread) => {
      const own = sums(part);
      when(argument("firstRound"), () => clear(own, layout.partBytes));
      eachBlock(part, thread, ({ lossAndGradient }, block, scratch) => call(lossAndGradient, block, scratch, own));
    }),
    evaluate: routine((part, thread) =>
      eachBlock(part, thread, ({ fieldInto }, block, scratch, index) =>
        call(fieldInto, block, scratch, plus(layout.fields, times(index, (layout.dimension + 2) * layout.stride))),
      ),
    ),
    /** Transposes the wide layers of one sub-network. */
    mirror: routine((k, _thread) => {
      for (const { width, inputs, weights } of layout.hidden.filter(({ mirrored }) => mirrored)) {
        const matrix = variable(plus(layout.parameters + weights, times(k, layout.subnetworkBytes)));
        loop(0, 8 * inputs, 8, (column) =>
          loop(0, 8 * width, 8, (row) => {
            const entry = broadcast(plus(matrix, times(row, inputs), column));
            storeFirstLane(plus(matrix, times(column, width), row), layout.toMirror, entry);
          }),
        );
      }
    }),
    /** Adds one slice of the other parts' gradients to the first part's, in order. */
    addParts: routine((slice, _thread) => {
      const from = variable(plus(layout.parts + LOSS_BYTES, times(slice, SLICE_BYTES)));
      const to = variable(plus(from, SLICE_BYTES));
      when(less(layout.parts + layout.partBytes, to), () => to.set(layout.parts + layout.partBytes));
      loop(layout.partBytes, times(argument("parts"), layout.partBytes), layout.partBytes, (other) =>
        loop(from, to, 16, (at) => store(at, 0, add(load(at), load(plus(at, other))))),
      );
    }),
  };
}
