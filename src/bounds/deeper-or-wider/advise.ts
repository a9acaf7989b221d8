import { type RealInput, shown } from "../../arithmetic/exact/read-real.js";
import { readDigits, readInteger, refusal } from "../../arithmetic/number-readers.js";
import { type Quantity, quantity } from "../../arithmetic/reals/quantity.js";
import { decide, settle } from "../../arithmetic/reals/settle.js";
import { requireKnownOptions } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import type { Standing } from "../../core/standing.js";
import { boundReals } from "../engine/evaluate.js";
import { COMPARISON_NOTE, errorTerms } from "./crossover.js";
import { assessNetwork, type NetworkAssessment } from "./network-assessment.js";
import { type AdviseOptions, flagOfInput, optionNames } from "./options.js";

export interface FamilyBound {
  /** The squared approximation error. */
  readonly approximation: Quantity;
  readonly sampling: Quantity;
  readonly total: Quantity;
  /** The number of parameters that balances the two terms for these samples. */
  readonly bestParameters: Quantity;
}

/** With `layers`, it also holds the network's own explicit bounds. */
export interface Advice extends Partial<NetworkAssessment> {
  readonly dim: number;
  readonly smoothness: number;
  readonly order: number;
  readonly parameters: Quantity;
  readonly samples: Quantity;
  /** The family with the smaller bound. As in the paper, a tie goes to depth. */
  readonly choice: "deep" | "wide";
  readonly tie: boolean;
  readonly deep: FamilyBound;
  readonly wide: FamilyBound;
  /** M*: the deep bound is at most the wide one exactly from here on. */
  readonly crossoverSamples: Quantity;
  /** The paper's crossover, W^(2 + 2(n - k)/d), and the choice that it gives. */
  readonly asymptoticCrossoverSamples: Quantity;
  readonly asymptoticChoice: "deep" | "wide";
  /** Each term of either family at its best size. */
  readonly bestError: Quantity;
  /** The shape that balances Corollary 3.9's terms at the given parameters; neither is rounded. */
  readonly bestDepth: Quantity;
  readonly bestWidth: Quantity;
  /** Of the comparison. */
  readonly standing: Standing;
  readonly notes: readonly string[];
}

const LARGEST_ORDER = 1_000_000;
const outputs = [
  "W",
  "M",
  "Awide",
  "Swide",
  "wide",
  "Wwide",
  "Adeep",
  "Sdeep",
  "deep",
  "Wdeep",
  "Mstar",
  "Masymptotic",
  "best",
  "L",
  "N",
];

function required(flag: string, meaning: string, given: RealInput | undefined): RealInput {
  if (given === undefined) throw new InputError(`${flag} (${meaning}) is required.`);
  return given;
}

function readTarget(options: AdviseOptions) {
  const d = readInteger("--dim", required("--dim", "the dimension", options.dim), 1, LARGEST_ORDER);
  const k = readInteger("--order", options.order ?? 0, 0, LARGEST_ORDER);
  const smoothness = required("--smoothness", "the target's Sobolev order", options.smoothness);
  const n = readInteger("--smoothness", smoothness, 0, LARGEST_ORDER);
  if (n <= k) throw refusal("--smoothness", `exceed --order = ${k} (the bounds need n > k)`, smoothness);
  return { d, n, k };
}

/** Compares the bounds of Deeper or Wider for a deep and a wide network of the same number of parameters. */
export function advise(options: AdviseOptions): Advice {
  if (typeof options !== "object" || options === null) throw refusal("the options of advise", "be an object", options);
  requireKnownOptions(options, optionNames);
  const { d, n, k } = readTarget(options);
  const digits = readDigits(options.digits);
  const M = required("--samples", "the number of samples", options.samples);
  const assessment = assessNetwork({ d, k, M }, options);
  const counted = assessment?.network.parameters;
  const W = required("--parameters or --layers", "the network's size", options.parameters ?? counted);

  return settle(digits, (real): Advice => {
    const values = boundReals(errorTerms, real, { d, n, k, W, M }, { outputs, placeOf: flagOfInput });
    if (counted !== undefined && real.compare(values.W, real.fromNumber(counted)) !== 0) {
      throw new InputError(
        `--layers give ${counted} parameters, but --parameters is ${shown(W)}. Give one of the two.`,
      );
    }
    const of = (name: string) => quantity(real, values[name]);
    const side = (name: string) => decide(real.compare(values.M, values[name]), "which bound is the smaller");
    const choiceBy = (name: string) => (side(name) >= 0 ? "deep" : "wide");
    const family = (name: string): FamilyBound => ({
      approximation: of(`A${name}`),
      sampling: of(`S${name}`),
      total: of(name),
      bestParameters: of(`W${name}`),
    });
    return {
      ...{ dim: d, smoothness: n, order: k, parameters: of("W"), samples: of("M") },
      ...{ choice: choiceBy("Mstar"), tie: side("Mstar") === 0, deep: family("deep"), wide: family("wide") },
      crossoverSamples: of("Mstar"),
      asymptoticCrossoverSamples: of("Masymptotic"),
      asymptoticChoice: choiceBy("Masymptotic"),
      ...{ bestError: of("best"), bestDepth: of("L"), bestWidth: of("N"), standing: errorTerms.standing },
      notes: [
        COMPARISON_NOTE,
        ...(k > 2 ? ["For orders above 2, the paper only remarks that its bounds carry over."] : []),
      ],
      ...assessment,
    };
  });
}
