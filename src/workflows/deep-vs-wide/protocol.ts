import { toDouble } from "../../arithmetic/exact/double.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { readInteger, readSeed, readWhere } from "../../arithmetic/number-readers.js";
import { unknownChoice } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { type SweepOptions, sweepOptionNames } from "../jobs/sweep.js";
import { MOST_TARGETS } from "./comparison.js";

const MOST_JOBS = 100_000;

/** What both experiments take; docs/experiments.md gives the defaults. */
export interface ProtocolOptions extends SweepOptions {
  /** Random targets. Each is one observation of the significance test. */
  targets?: RealInput;
  /** Runs of each network on each target. */
  seeds?: RealInput;
  steps?: RealInput;
  batch?: RealInput;
  /** Adam's. */
  stepSize?: RealInput;
  seed?: RealInput;
}

type Usual = Record<"targets" | "seeds" | "batch" | "stepSize", RealInput>;

/** Reads the options that the experiments share, and refuses any that is neither one of those nor in `own`. */
export function readProtocol(options: ProtocolOptions, usual: Usual, own: readonly string[]) {
  const known = [...own, ...Object.keys(usual), "steps", "seed", ...sweepOptionNames];
  const [odd] = Object.entries(options).find(([key, value]) => value !== undefined && !known.includes(key)) ?? [];
  if (odd !== undefined) throw unknownChoice("the option", odd, known);
  const { targets = usual.targets, seeds = usual.seeds, batch = usual.batch, stepSize = usual.stepSize } = options;
  const inRange = (size: number) => size >= 1e-12 && size <= 10;
  return {
    targets: readInteger("--targets", targets, 1, MOST_TARGETS),
    seeds: readInteger("--seeds", seeds, 1, 100),
    steps: options.steps === undefined ? undefined : readInteger("--steps", options.steps, 1, 1e9),
    batch: readInteger("--batch", batch, 1, 1e7),
    stepSize: toDouble(readWhere("--step-size", stepSize, "lie from 1e-12 to 10", (size) => inRange(toDouble(size)))),
    seed: readSeed(options.seed),
  };
}

export function limitJobs(cells: number, targets: number): void {
  if (cells * targets <= MOST_JOBS) return;
  throw new InputError(`an experiment has at most ${MOST_JOBS} jobs, got ${cells} cells times ${targets} targets.`);
}
