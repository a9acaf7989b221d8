// The inputs that the bounds of DRM Revisited share, with their ranges and defaults.
import type { Input } from "../../engine/definition.js";

const LARGEST_ORDER = "10000";
const count = (meaning: string, latex?: string): Input => ({ meaning, latex, integer: true, atLeast: "1" });

export const dimension: Input = { ...count("dimension of the domain"), atMost: LARGEST_ORDER };
export const smoothness: Input = { ...count("Sobolev order of the solution"), atLeast: "2", atMost: LARGEST_ORDER };
export const accuracy: Input = { meaning: "bound on the squared H^1 error", latex: "\\varepsilon", above: "0" };
export const normBound: Input = {
  meaning: "bound on the solution's norm over the unit cube",
  above: "0",
  default: "1",
};
export const volume: Input = {
  meaning: "bound on the volume of the domain",
  latex: "|\\Omega|",
  above: "0",
  atMost: "1",
  reason: "the domain lies in the unit cube",
  default: "1",
};
export const surface: Input = {
  meaning: "bound on the area of the boundary (2d covers every convex domain)",
  latex: "|\\partial\\Omega|",
  above: "0",
  default: "2*d",
};
export const dataBound: Input = { meaning: "bound on |w|, |h| and |g|", latex: "B_0", above: "0", default: "1" };
export const coercivity: Input = {
  meaning: "lower bound on w",
  latex: "c_0",
  above: "0",
  atMost: "B0",
  reason: "w lies between c0 and the data bound B0",
  default: "1",
};
export const failure: Input = {
  meaning: "probability that the guarantee fails",
  latex: "p_{\\mathrm{fail}}",
  above: "0",
  below: "1",
  default: "0.1",
};
export const tailProbability: Input = { meaning: "probability that the bound fails", above: "0", below: "1" };
export const radiusExponent: Input = { meaning: "exponent of the inner radius eps^-beta", above: "0", default: "1" };
export const innerRadius: Input = { meaning: "l2 radius of the inner weights", above: "0", default: "eps^(-beta)" };
export const rateLoss: Input = {
  meaning: "loss in the approximation rate",
  above: "0",
  below: "n - 1",
  reason: "Theorem 1 divides by n - mu - 1",
  default: "0.1",
};
export const width = count("width of a sub-network");
export const depth: Input = { ...count("affine layers of a sub-network"), atLeast: "2", atMost: LARGEST_ORDER };
export const weightBound: Input = { meaning: "bound on every inner weight", atLeast: "1" };
export const outerRadius: Input = { meaning: "l1 radius of the outer weights", above: "0" };
export const subnetworks = count("number of sub-networks");
export const sampleCount = count("number of interior, and of boundary, points", "N_s");
export const stepCount = count("number of gradient steps");

/** What the size of the Ritz loss depends on, besides the network. */
export const lossInputs = { d: dimension, om: volume, sg: surface, B0: dataBound };
