// With w = 0 and Neumann data alone, no loss sees a constant. So each iterate is shifted to the mean of the solution, 0.
import { type Model, memberSize } from "../../network/model.js";
import type { Domain } from "../../problems/domain.js";
import { meanOver } from "../../problems/pure-neumann.js";
import type { Engine } from "../backends/backend.js";

/** The shift works in place, on the output bias of the sub-network with the largest coefficient. */
export function shiftToMeanZero(domain: Domain, model: Model, engine: Engine): (parameters: Float64Array) => void {
  const meanOf = meanOver(domain);
  const outputs = model.groups.flatMap((group) =>
    group.members.map(({ index, offset }) => ({
      coefficient: model.innerCount + index,
      bias: offset + memberSize(group) - 1,
    })),
  );
  return (parameters) => {
    const { coefficient, bias } = outputs.reduce((largest, output) =>
      Math.abs(parameters[output.coefficient]) > Math.abs(parameters[largest.coefficient]) ? output : largest,
    );
    if (parameters[coefficient] === 0) return;
    parameters[bias] -= meanOf((points) => engine.evaluate(parameters, points, 0).value) / parameters[coefficient];
  };
}
