import { InputError } from "../../core/input-error.js";

/** Something wrong with an ONNX model. The reader adds the file's name, and the node's if there is one. */
export class ModelFault extends InputError {}

export const damaged = (detail: string) => new ModelFault(`it is cut off or damaged: ${detail}`);

export const mixesRows = () =>
  new ModelFault("it mixes or tells apart the rows of the batch, so the network is no function of one point");
