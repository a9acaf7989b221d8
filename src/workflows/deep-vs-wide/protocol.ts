// What the two experiments share: their options of training and sampling, each with defaults of its own.
import { seedOption, wholeNumber } from "../../arithmetic/common-options.js";
import { toDouble } from "../../arithmetic/exact/double.js";
import type { Rational } from "../../arithmetic/exact/rational.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { readWhere } from "../../arithmetic/number-readers.js";
import { type OptionTable, spellingOption } from "../../core/options.js";
import type { Place } from "../../core/phrase.js";
import { sweepOptions } from "../jobs/sweep.js";
import { MOST_TARGETS } from "./comparison.js";

interface ProtocolDefaults {
  targets: number;
  seeds: number;
  /** In words, since it follows from other options. */
  steps: string;
  batch: number;
  stepSize: number;
}

function readStepSize(place: Place, given: RealInput): number {
  const isInRange = (size: Rational) => toDouble(size) >= 1e-12 && toDouble(size) <= 10;
  return toDouble(readWhere(place, given, "lie from 1e-12 to 10", isInRange));
}

export function protocolOptions(usual: ProtocolDefaults) {
  return {
    targets: {
      read: wholeNumber(1, MOST_TARGETS),
      placeholder: "count",
      help: "random targets; each is one observation of the test",
      default: usual.targets,
    },
    seeds: {
      read: wholeNumber(1, 100),
      placeholder: "count",
      help: "runs of each network on each target",
      default: usual.seeds,
    },
    steps: {
      read: wholeNumber(1, 1e9),
      placeholder: "count",
      help: "Adam steps of each run",
      derivedDefault: usual.steps,
    },
    batch: { read: wholeNumber(1, 1e7), placeholder: "size", help: "points in a step", default: usual.batch },
    stepSize: {
      read: readStepSize,
      placeholder: "size",
      help: "Adam's step size at the first step",
      default: usual.stepSize,
    },
    seed: seedOption,
    ...sweepOptions,
    /** How the result's notes write the options that they mention. */
    spelling: spellingOption,
  } satisfies OptionTable;
}
