// The settings of a run: the user's options with every gap filled. Results and checkpoints store them under these names.
import type { Activation } from "../../network/network.js";
import type { Backend } from "../backends/backend.js";
import type { LossName } from "../losses/losses.js";
import type { Rescaling } from "../optimisers/rescaling.js";
import type { ScheduleName } from "../optimisers/updates.js";

/** The choices that can be made before any point is drawn. */
export interface BasicSettings {
  loss: LossName;
  penalty?: number;
  optimizer: "pgd" | "adam";
  subnetworks: number;
  /** The largest over the layers and sub-networks. */
  width: number;
  depth: number;
  /** Absent when the sub-networks differ in shape. */
  layers?: string;
  /** Absent when the layers differ in it. */
  activation?: Activation;
  samples: number;
  /** Absent when every step uses all the samples. */
  batch?: number;
  fresh: boolean;
  steps: number;
  schedule: ScheduleName;
  decaySteps?: number;
  /** Absent with `init`, and for Adam's layer-by-layer range. */
  initRange?: number;
  seed: number;
  backend: Backend["name"];
}

/** Everything that decides a run's result. The defaults of the settings added here are measured on the sample. */
export interface Settings extends BasicSettings {
  rescale: boolean;
  rescaling?: Rescaling;
  /** At the first step. */
  stepSize: number;
  /** Measured at the start, if it set the step size. */
  curvature?: number;
  /** In Adam's denominator. */
  epsilon?: number;
  eta?: number;
  zeta?: number;
}
