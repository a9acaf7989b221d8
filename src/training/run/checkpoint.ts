// A checkpoint holds every bit of a run's state, so a resumed run equals one that was never stopped.
import { InputError } from "../../core/input-error.js";
import { optionName, phrase } from "../../core/phrase.js";
import { digest, seal, unseal } from "../../core/sealed.js";
import type { Model } from "../../network/model.js";
import type { ConditionSource, Problem } from "../../problems/problem.js";
import type { SamplePoints } from "../../problems/sampler.js";
import type { DescentState } from "../optimisers/descent.js";
import type { GivenOptions } from "./options.js";
import type { Settings } from "./settings.js";

const FILE = { format: "ritzbound-checkpoint", version: 1 };

/** Digests of what a run is given besides its settings; `init` and `points` only if it has them. */
export interface InputDigests {
  problem: string;
  init?: string;
  points?: string;
}

export interface Checkpoint {
  settings: Settings;
  inputs: InputDigests;
  progress: DescentState;
  /** In the optimiser's coordinates. */
  point: Float64Array;
  moments: Float64Array;
  history: Float64Array;
}

/** As it is stored, with its arrays as text. */
type StoredCheckpoint = Omit<Checkpoint, ArrayName> & Record<ArrayName, string>;
type ArrayName = "point" | "moments" | "history";

/** Few enough to be a function's arguments, and a multiple of 3, so that base 64 pads only the last piece. */
const BYTES_PER_PIECE = 6144;

/** The bits of float64 numbers, little-endian, in base 64. */
function encodeDoubles(numbers: Float64Array): string {
  const bytes = new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
  let text = "";
  for (let at = 0; at < bytes.length; at += BYTES_PER_PIECE) {
    const piece = bytes.subarray(at, at + BYTES_PER_PIECE);
    text += btoa(Reflect.apply(String.fromCharCode, null, piece));
  }
  return text;
}

function decodeDoubles(text: string): Float64Array {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return new Float64Array(bytes.buffer);
}

function entriesText(entries: readonly ConditionSource[]): string {
  const texts = entries.map(({ where, dirichlet, neumann, robin }) => [where, dirichlet, neumann, robin].join(";"));
  return texts.join("|");
}

/** A digest of what the problem's file says, whatever its spacing and the order of its keys. */
export function problemDigest({ source, domain }: Problem): string {
  const formulas = Object.entries(source)
    .filter(([key]) => key !== "domain")
    .map(([key, text]) => `${key}:${(key === "boundary" ? entriesText(text) : String(text)).replace(/\s/g, "")}`);
  return digest(JSON.stringify([domain, formulas.sort()]));
}

/** Stored checkpoints depend on the keys of this description and their order, so it does not borrow those of `Model`. */
export function networkDigest(model: Model, parameters: Float64Array): string {
  const description = {
    dimension: model.dimension,
    subnetworks: model.subnetworks,
    innerCount: model.innerCount,
    groups: model.groups.map(({ architecture, endsInIdentity, members }) => ({
      architecture: {
        dimension: architecture.dimension,
        subnetworks: architecture.subnetworks,
        hidden: architecture.hidden.map(({ width, activation }) => ({ width, activation })),
      },
      capped: endsInIdentity,
      members: members.map(({ index, offset }) => ({ index, offset })),
    })),
  };
  return digest(JSON.stringify(description) + encodeDoubles(parameters));
}

export function pointsDigest({ interior, boundary }: SamplePoints): string {
  return digest(`${encodeDoubles(interior)}/${encodeDoubles(boundary.points)}`);
}

export function writeCheckpoint(checkpoint: Checkpoint): string {
  const stored: StoredCheckpoint = {
    ...checkpoint,
    point: encodeDoubles(checkpoint.point),
    moments: encodeDoubles(checkpoint.moments),
    history: encodeDoubles(checkpoint.history),
  };
  return seal(FILE, JSON.stringify(stored));
}

export function readCheckpoint(text: string, place = "the checkpoint"): Checkpoint {
  const stored = unseal(FILE, text, place) as StoredCheckpoint;
  return {
    ...stored,
    point: decodeDoubles(stored.point),
    moments: decodeDoubles(stored.moments),
    history: decodeDoubles(stored.history),
  };
}

const RUN_WAS_STARTED = phrase`${optionName("resume")}: the run was started`;

function requireSameInputs(saved: InputDigests, current: InputDigests): void {
  if (current.problem !== saved.problem) throw new InputError(phrase`${RUN_WAS_STARTED} on another problem.`);
  for (const name of ["init", "points"] as const) {
    if (current[name] === saved[name]) continue;
    if (!saved[name]) throw new InputError(phrase`${RUN_WAS_STARTED} without ${optionName(name)}.`);
    if (!current[name]) throw new InputError(phrase`${RUN_WAS_STARTED} with ${optionName(name)}.`);
    throw new InputError(phrase`${RUN_WAS_STARTED} with another ${optionName(name)}.`);
  }
}

function requireSameSettings(settings: Settings, given: GivenOptions): void {
  const { steps: _steps, threads: _threads, ...unchangeable } = given;
  // A batch that holds every sample is recorded as no batch.
  const isFullBatch = !settings.batch && (given.batch ?? 0) >= settings.samples;
  for (const [name, value] of Object.entries(unchangeable)) {
    const saved = settings[name as keyof typeof unchangeable];
    if (value === saved || (name === "batch" && isFullBatch)) continue;
    const how =
      saved === undefined ? phrase`without ${optionName(name)}` : phrase`with ${optionName(name, String(saved))}`;
    throw new InputError(
      phrase`${RUN_WAS_STARTED} ${how}, got ${value}. Only ${optionName("steps")} and ${optionName("threads")} may change.`,
    );
  }
}

/** The settings with which a checkpoint goes on. Only the number of steps and of threads may change. */
export function resumedSettings(checkpoint: Checkpoint, given: GivenOptions, inputs: InputDigests): Settings {
  const { settings, progress } = checkpoint;
  requireSameInputs(checkpoint.inputs, inputs);
  requireSameSettings(settings, given);
  const steps = given.steps ?? settings.steps;
  if (steps < progress.step) {
    throw new InputError(
      phrase`${optionName("steps")} must be at least the ${progress.step} already taken, got ${steps}.`,
    );
  }
  return { ...settings, steps };
}
