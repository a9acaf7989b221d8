import { InputError } from "../../core/input-error.js";
import { seal, unseal } from "../../core/sealed.js";
import { flagOf } from "../../core/wording.js";
import type { DescentState } from "../optimisers/descent.js";
import type { Given } from "./options.js";
import type { Settings } from "./settings.js";

const FILE = { format: "ritzbound-checkpoint", version: 1 };

/** Digests of what a run is given besides its settings; `init` and `points` only if it has them. */
export interface Inputs {
  problem: string;
  init?: string;
  points?: string;
}

interface Checkpoint {
  settings: Settings;
  inputs: Inputs;
  progress: DescentState;
  /** In the optimiser's coordinates. */
  point: Float64Array;
  moments: Float64Array;
  history: Float64Array;
}

/** The bits of float64 numbers, little-endian, in base 64. */
export function encode(numbers: Float64Array): string {
  const bytes = new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
  let text = "";
  for (let at = 0; at < bytes.length; at += 6144)
    text += btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 6144)));
  return text;
}

function decode(text: string): Float64Array {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return new Float64Array(bytes.buffer);
}

export function writeCheckpoint({ point, moments, history, ...plain }: Checkpoint): string {
  const state = JSON.stringify({ ...plain, point: encode(point), moments: encode(moments), history: encode(history) });
  return seal(FILE, state);
}

export function readCheckpoint(text: string, place = "the checkpoint"): Checkpoint {
  const { point, moments, history, ...plain } = unseal(FILE, text, place) as Omit<Checkpoint, Packed> &
    Record<Packed, string>;
  return { ...plain, point: decode(point), moments: decode(moments), history: decode(history) };
}

type Packed = "point" | "moments" | "history";

/** The settings with which a checkpoint goes on. Only the number of steps and of threads may change. */
export function resumedSettings(checkpoint: Checkpoint, given: Given, inputs: Inputs): Settings {
  const { settings, progress } = checkpoint;
  const { steps = settings.steps, threads: _, ...others } = given;
  if (inputs.problem !== checkpoint.inputs.problem)
    throw new InputError("--resume: the run was started on another problem.");
  for (const key of ["init", "points"] as const) {
    if (inputs[key] === checkpoint.inputs[key]) continue;
    const how = !checkpoint.inputs[key] ? "without" : inputs[key] ? "with another" : "with";
    throw new InputError(`--resume: the run was started ${how} --${key}.`);
  }
  // A batch that holds every sample is recorded as no batch.
  const isFullBatch = !settings.batch && (others.batch ?? 0) >= settings.samples;
  for (const [key, value] of Object.entries(others)) {
    if (key === "batch" && isFullBatch) continue;
    const saved = settings[key as keyof typeof others];
    if (value === undefined || value === saved) continue;
    const started = saved === undefined ? `without ${flagOf(key)}` : `with ${flagOf(key)} ${saved}`;
    throw new InputError(
      `--resume: the run was started ${started}, got ${value}. Only --steps and --threads may change.`,
    );
  }
  if (steps < progress.step)
    throw new InputError(`--steps must be at least the ${progress.step} already taken, got ${steps}.`);
  return { ...settings, steps };
}
