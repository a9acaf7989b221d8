import type { Strip } from "../../../arithmetic/strips/strip.js";
import { circuitOf } from "../../../network/circuit.js";
import type { AnyNetwork } from "../../../network/network.js";
import type { CellBounds, ModelledFunction } from "../models/modelled-function.js";
import { aroundEllipse, distanceFromConstant, enclosureOf, stripsOf, UNKNOWN } from "./enclosures.js";
import { NetworkBounds, type RealCell } from "./network/bounds.js";
import { layersOf } from "./network/dense-layers.js";
import { networkValues } from "./network/values.js";
import { withoutCopies } from "./network/without-copies.js";

/** A network, as a function that can be modelled. */
export function networkFunction(network: AnyNetwork): ModelledFunction {
  const circuit = withoutCopies(circuitOf(network));
  const { dimension } = circuit;
  const layers = layersOf(circuit);
  const bounds = new NetworkBounds(circuit, layers);

  function boundsOn(cell: readonly Strip[]): CellBounds {
    let known: RealCell | undefined;
    const real = () => {
      known ??= bounds.onRealCell(cell);
      return known;
    };
    return {
      range: () => (real().isBounded ? enclosureOf(real().ranges[dimension + circuit.neurons.length - 1]) : UNKNOWN),
      slopes() {
        const slopes = cell.map((_, axis) =>
          real().isBounded ? enclosureOf(bounds.slopeAlong(axis, dimension, real())) : UNKNOWN,
        );
        return slopes.includes(UNKNOWN) ? cell.map(() => UNKNOWN) : slopes;
      },
      ellipseBound(axis, rho) {
        if (bounds.hasKinks && !real().isBounded) return Infinity;
        const region = cell.with(axis, aroundEllipse(cell[axis], rho));
        return distanceFromConstant(bounds.onRegion(region, bounds.hasKinks ? real().sides : undefined));
      },
    };
  }

  return { dimension, valuesAt: networkValues(circuit, layers), onCell: (cell) => boundsOn(stripsOf(cell)) };
}
