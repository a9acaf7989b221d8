// The kernel between the forward and the backward sweeps: a block's loss, and its derivatives in the field.
import {
  bitAnd,
  clear,
  type Int,
  load,
  loadInt,
  loop,
  type Pair,
  plus,
  type Routine,
  routine,
  store,
  variable,
  when,
} from "../../../kernels/wasm/assembler.js";
import { add, constant, mul, mulAdd, mulSub, sub } from "../../../kernels/wasm/pairs.js";
import { DATA, HAS, HEADER, type Layout } from "./layout.js";

/**
 * A routine of (block, scratch, loss). From the field it adds the block's loss to the pair at `loss`, and writes the
 * adjoint: the derivatives of that loss in u, grad u and Laplace u.
 */
export function densityRoutine({ dimension, stride, scratch: places }: Layout): Routine {
  return routine((block, scratch, loss) => {
    const total = variable(constant(0));
    const laplacian = (dimension + 1) * stride;
    clear(plus(scratch, places.adjoint), (dimension + 2) * stride);

    function part(bit: number, write: (data: Int, field: Int, adjoint: Int) => void): void {
      when(bitAnd(loadInt(block, 4 * HEADER.parts), bit), () =>
        loop(0, loadInt(block, 4 * HEADER.span), 16, (column) =>
          write(
            variable(plus(block, column, HEADER.bytes + dimension * stride)),
            variable(plus(scratch, column, places.field)),
            variable(plus(scratch, column, places.adjoint)),
          ),
        ),
      );
    }
    const weighted = (data: Int, row: number) => mul(load(data, DATA.weight * stride), load(data, row * stride));
    const increase = (at: Int, amount: Pair) => store(at, 0, add(load(at), amount));

    /** Adds scale * gap^2 to the loss, and gives its derivative in the gap. */
    function square(scale: Pair, difference: Pair): Pair {
      const gap = variable(difference);
      const half = variable(mul(scale, gap));
      total.set(mulAdd(half, gap, total));
      return variable(add(half, half));
    }

    part(HAS.linear, (data, field, adjoint) => {
      const slope = variable(weighted(data, DATA.linear));
      total.set(mulAdd(slope, load(field), total));
      increase(adjoint, slope);
    });
    part(HAS.value, (data, field, adjoint) => {
      const gap = sub(load(field), load(data, DATA.valueTarget * stride));
      increase(adjoint, square(weighted(data, DATA.valueScale), gap));
    });
    part(HAS.gradient, (data, field, adjoint) => {
      const scale = variable(weighted(data, DATA.gradientScale));
      loop(0, dimension * stride, stride, (row) => {
        const gap = sub(load(plus(field, row), stride), load(plus(data, row), DATA.gradientTarget * stride));
        store(plus(adjoint, row), stride, square(scale, gap));
      });
    });
    part(HAS.residual, (data, field, adjoint) => {
      const reaction = variable(load(data, DATA.reaction * stride));
      const gap = sub(mulSub(reaction, load(field), load(field, laplacian)), load(data, DATA.residualTarget * stride));
      const slope = square(weighted(data, DATA.residualScale), gap);
      store(adjoint, laplacian, slope);
      store(adjoint, 0, mulSub(reaction, slope, load(adjoint)));
    });
    increase(loss, total);
  });
}
