import {
  doubleBetween,
  maxSecondsOption,
  nonNegativeDouble,
  seedOption,
  threadsOption,
  wholeNumber,
} from "../../arithmetic/common-options.js";
import { toDouble } from "../../arithmetic/exact/double.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { readProbability } from "../../arithmetic/number-readers.js";
import { failure } from "../../bounds/drm/chain/inputs.js";
import type { OptionTable } from "../../core/options.js";
import type { Place } from "../../core/phrase.js";

export const RANDOM_START = "random-start";

export const MOST_SUBNETWORKS = 640;
/** With a positive eta. */
export const MOST_MOVING_SUBNETWORKS = 100_000;
const MOST_WIDTH = 64;
const MOST_DEPTH = 16;

/** Those that no other mode of `plan` has. */
export const startOptions = {
  subnetworks: {
    read: wholeNumber(1, MOST_MOVING_SUBNETWORKS),
    placeholder: "m",
    help: "random-start: sub-networks",
    derivedDefault: "the cheapest",
  },
  width: {
    read: wholeNumber(1, MOST_WIDTH),
    placeholder: "W",
    help: "random-start: their width",
    derivedDefault: "1, 2 or 4",
  },
  depth: {
    read: wholeNumber(2, MOST_DEPTH),
    placeholder: "L",
    help: "random-start: their affine maps",
    derivedDefault: "2",
  },
  initRange: {
    read: doubleBetween(1e-30, 1e30),
    placeholder: "B",
    help: "random-start: inner weights start in [-B, B]",
    derivedDefault: "the cheapest",
  },
  seed: { ...seedOption, help: "random-start: draws the start" },
  maxSeconds: maxSecondsOption("random-start: time budget for planning", 60),
  threads: threadsOption,
} satisfies OptionTable;

export const randomStartOptions = {
  eps: {
    read: doubleBetween(1e-100, 1e100),
    placeholder: "eps",
    help: "bound on the squared H^1 error",
    required: true,
  },
  failure: {
    read: (place: Place, given: RealInput) => toDouble(readProbability(place, given)),
    placeholder: "p",
    help: failure.meaning,
    default: "0.1",
  },
  eta: { read: nonNegativeDouble, placeholder: "eta", help: "the inner radius", default: 0 },
  ...startOptions,
} satisfies OptionTable;
