import { toDouble } from "../../arithmetic/exact/double.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { readInteger, readNonNegative, readPositive, refusal } from "../../arithmetic/number-readers.js";
import { choose, unknownChoice } from "../../core/choice.js";
import type { Place } from "../../core/phrase.js";
import { flagOf } from "../../core/wording.js";
import { layersText, MOST_LAYERS, MOST_WIDTH, readActivation, readLayers } from "../../network/layers.js";
import type { Network } from "../../network/network.js";
import { backendNames } from "../backends/model-engine.js";
import { lossNames } from "../losses/losses.js";
import { type ScheduleName, schedules } from "../optimisers/updates.js";

/** The flags of `ritzbound train` in camelCase; docs/training.md gives their defaults. */
export interface TrainingOptions {
  /** ritz, pinn, l2, h1 or h2. */
  loss?: string;
  penalty?: RealInput;
  /** pgd or adam. */
  optimizer?: string;
  subnetworks?: RealInput;
  width?: RealInput;
  /** Counts affine maps. */
  depth?: RealInput;
  /** Hidden layers, such as "10:relu,10:relu2" or [20, 20]. */
  layers?: string | readonly (string | number)[];
  activation?: string;
  samples?: RealInput;
  batch?: RealInput;
  fresh?: boolean;
  steps?: RealInput;
  stepSize?: RealInput;
  /** constant, inverse or cosine. */
  schedule?: string;
  decaySteps?: RealInput;
  initRange?: RealInput;
  eta?: RealInput;
  zeta?: RealInput;
  rescale?: boolean;
  seed?: RealInput;
  /** wasm, reference or tfjs. */
  backend?: string;
  threads?: RealInput;
  /** Where to start; also the centre of the inner ball. */
  init?: Network;
  points?: { interior: readonly (readonly number[])[]; boundary?: readonly (readonly number[])[] };
  /** The text of a checkpoint. Options that are left out are taken from it. */
  resume?: string;
  /** A run that would need more bytes is refused. By default 4e9. */
  memory?: number;
}

const whole = (least: number, most: number) => (place: Place, given: RealInput) =>
  readInteger(place, given, least, most);

const real = (read: typeof readPositive) => (place: Place, given: RealInput) => {
  const exact = read(place, given);
  const value = toDouble(exact);
  if (value === Infinity || (value === 0 && exact.sign() > 0))
    throw refusal(place, "lie in float64's range, 1e-323 to 1e308", given);
  return value;
};

const oneOf =
  <Choice extends string>(choices: readonly Choice[]) =>
  (place: Place, given: string) =>
    choose(place, given, choices);

function yesOrNo(place: Place, given: unknown): boolean {
  if (typeof given !== "boolean") throw refusal(place, "be true or false", given);
  return given;
}

const readers = {
  loss: oneOf(lossNames),
  penalty: real(readPositive),
  optimizer: oneOf(["pgd", "adam"]),
  subnetworks: whole(1, 1e9),
  width: whole(1, MOST_WIDTH),
  depth: whole(1, MOST_LAYERS),
  activation: readActivation,
  samples: whole(1, 1e12),
  batch: whole(1, 1e9),
  fresh: yesOrNo,
  steps: whole(0, 1e15),
  stepSize: real(readPositive),
  schedule: oneOf(Object.keys(schedules) as ScheduleName[]),
  decaySteps: whole(1, 1e15),
  initRange: real(readPositive),
  eta: real(readNonNegative),
  zeta: real(readPositive),
  rescale: yesOrNo,
  seed: whole(0, Number.MAX_SAFE_INTEGER),
  backend: oneOf(backendNames),
  threads: whole(1, 1024),
};

const OTHERS = ["layers", "init", "points", "resume", "memory"];

/** The options that were given, checked one by one. */
export type Given = { [Key in keyof typeof readers]?: ReturnType<(typeof readers)[Key]> } & { layers?: string };

export function readOptions(options: TrainingOptions): Given {
  const entries = Object.entries(options).flatMap(([key, value]) => {
    if (value === undefined || OTHERS.includes(key)) return [];
    if (!Object.hasOwn(readers, key)) throw unknownChoice("the option", key, [...Object.keys(readers), ...OTHERS]);
    return [[key, readers[key as keyof typeof readers](flagOf(key), value)]];
  });
  const given: Given = Object.fromEntries(entries);
  if (options.layers !== undefined) given.layers = layersText(readLayers(options.layers, given.activation ?? "tanh"));
  return given;
}
