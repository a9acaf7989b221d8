// What a user may ask of a run. No entry has a `default`: most defaults depend on the problem, and a resumed run takes
// the options that are left out from its checkpoint. defaults.ts and measurements.ts fill them in.
import {
  nonNegativeDouble,
  positiveDouble,
  seedOption,
  threadsOption,
  wholeNumber,
} from "../../arithmetic/common-options.js";
import {
  checkedLater,
  type OptionsOf,
  type OptionTable,
  oneOf,
  readOptions as readTable,
  type ValuesOf,
  yesOrNo,
} from "../../core/options.js";
import { optionName, phrase } from "../../core/phrase.js";
import { layersText, MOST_LAYERS, MOST_WIDTH, readActivation, readLayers } from "../../network/layers.js";
import type { Network } from "../../network/network.js";
import { backendNames } from "../backends/model-engine.js";
import { lossNames } from "../losses/losses.js";
import { type ScheduleName, schedules } from "../optimisers/updates.js";

export const USUAL_SEED = seedOption.default;
export const USUAL_ACTIVATION = "tanh";
export const USUAL_BACKEND = "wasm";

type PointList = readonly (readonly number[])[];

export const trainingOptions = {
  loss: {
    read: oneOf(lossNames),
    placeholder: "name",
    help: "ritz or pinn for an equation; l2, h1 or h2 for a regression",
    derivedDefault: "ritz, or by order",
  },
  penalty: {
    read: positiveDouble,
    placeholder: "lambda",
    help: "weight of the Dirichlet data",
    derivedDefault: "by the domain's size",
  },
  optimizer: {
    read: oneOf(["pgd", "adam"] as const),
    placeholder: "name",
    help: "pgd (projected gradient descent) or adam",
    derivedDefault: "pgd for Neumann data with w > 0, else adam",
  },
  subnetworks: { read: wholeNumber(1, 1e9), placeholder: "m", help: "sub-networks in parallel" },
  width: { read: wholeNumber(1, MOST_WIDTH), placeholder: "W", help: "neurons in each hidden layer" },
  depth: { read: wholeNumber(1, MOST_LAYERS), placeholder: "L", help: "affine maps in each sub-network" },
  layers: {
    read: checkedLater<string | readonly (string | number)[]>(),
    placeholder: "list",
    help: 'hidden layers one by one, as in "20,20" or "10:relu,10:relu2"',
  },
  activation: {
    read: readActivation,
    placeholder: "name",
    help: "tanh, relu or relu2",
    derivedDefault: USUAL_ACTIVATION,
  },
  samples: {
    read: wholeNumber(1, 1e12),
    placeholder: "Ns",
    help: "fixed points in the domain, and as many on its boundary",
  },
  batch: { read: wholeNumber(1, 1e9), placeholder: "size", help: "points of each kind in a step" },
  fresh: {
    read: yesOrNo,
    help: phrase`draw new points at each step (default for adam without ${optionName("samples")})`,
  },
  steps: { read: wholeNumber(0, 1e15), placeholder: "T", help: "steps in all" },
  stepSize: {
    read: positiveDouble,
    placeholder: "lambda",
    help: "the step size at the first step",
    derivedDefault: "from the measured curvature; for adam, 0.01 and falling",
  },
  schedule: {
    read: oneOf(Object.keys(schedules) as ScheduleName[]),
    placeholder: "name",
    help: "how the step size falls: constant, inverse or cosine",
  },
  decaySteps: {
    read: wholeNumber(1, 1e15),
    placeholder: "count",
    help: "steps until inverse halves the step size, or cosine ends",
  },
  initRange: { read: positiveDouble, placeholder: "B", help: "inner weights start uniform on [-B, B]" },
  eta: {
    read: nonNegativeDouble,
    placeholder: "radius",
    help: "how far, in l2, the inner weights may move from their start; 0 fixes them",
  },
  zeta: { read: positiveDouble, placeholder: "radius", help: "bound on the l1 norm of the outer weights" },
  rescale: {
    read: yesOrNo,
    help: "optimise on a centred domain with a solution of size 1",
    helpWhenOff: "optimise in the problem's own units",
  },
  seed: { ...seedOption, default: undefined, derivedDefault: String(USUAL_SEED) },
  threads: threadsOption,
  backend: {
    read: oneOf(backendNames),
    placeholder: "name",
    help: "what does the arithmetic: wasm, reference or tfjs",
    derivedDefault: USUAL_BACKEND,
  },
  /** Where to start; also the centre of the inner ball. */
  init: { read: checkedLater<Network>() },
  /** The sample points themselves. */
  points: { read: checkedLater<{ interior: PointList; boundary?: PointList }>() },
  /** The text of a checkpoint. Options that are left out are taken from it. */
  resume: { read: checkedLater<string>() },
  /** A run that would need more bytes is refused. By default 4e9. */
  memory: { read: checkedLater<number>() },
} satisfies OptionTable;

export type TrainingOptions = OptionsOf<typeof trainingOptions>;

/** The settings that the user chose, each checked alone. One that was left out is absent. */
export type GivenOptions = Omit<
  ValuesOf<typeof trainingOptions>,
  "layers" | "init" | "points" | "resume" | "memory"
> & {
  /** With every layer's activation written out, as in "20:tanh,20:tanh". */
  readonly layers?: string;
};

export function readGivenOptions(options: TrainingOptions): GivenOptions {
  const values = readTable(trainingOptions, options);
  const { layers, init: _init, points: _points, resume: _resume, memory: _memory, ...given } = values;
  if (layers === undefined) return given;
  return { ...given, layers: layersText(readLayers(layers, given.activation ?? USUAL_ACTIVATION)) };
}
