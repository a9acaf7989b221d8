// `advise`: whether a deep or a wide network has the smaller bound, for given parameters and samples.
import { shown } from "../../arithmetic/exact/read-real.js";
import { refusal } from "../../arithmetic/number-readers.js";
import { type Quantity, quantity } from "../../arithmetic/reals/quantity.js";
import { decide, settle } from "../../arithmetic/reals/settle.js";
import { InputError } from "../../core/input-error.js";
import { readOptions } from "../../core/options.js";
import { optionName, phrase } from "../../core/phrase.js";
import type { Standing } from "../../core/standing.js";
import { boundReals } from "../engine/evaluate.js";
import { COMPARISON_NOTE, errorTerms } from "./crossover.js";
import { assessNetwork, type NetworkAssessment } from "./network-assessment.js";
import { type AdviseOptions, adviseOptions, placeOfInput } from "./options.js";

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

/** Compares the bounds of Deeper or Wider for a deep and a wide network of the same number of parameters. */
export function advise(given: AdviseOptions): Advice {
  const options = readOptions(adviseOptions, given);
  const { dim: d, smoothness: n, order: k, samples: M, digits } = options;
  if (n <= k) {
    const expected = phrase`exceed ${optionName("order")} = ${k} (the bounds need n > k)`;
    throw refusal(optionName("smoothness"), expected, given.smoothness);
  }
  const assessment = assessNetwork(options);
  const counted = assessment?.network.parameters;
  const W = options.parameters ?? counted;
  const parameters = optionName("parameters");
  const layers = optionName("layers");
  if (W === undefined) throw new InputError(phrase`${parameters} or ${layers} (the network's size) is required.`);

  return settle(digits, (real): Advice => {
    const values = boundReals(errorTerms, real, { d, n, k, W, M }, { outputs, placeOf: placeOfInput });
    if (counted !== undefined && real.compare(values.W, real.fromNumber(counted)) !== 0) {
      throw new InputError(
        phrase`${layers} give ${counted} parameters, but ${parameters} is ${shown(W)}. Give one of the two.`,
      );
    }
    const quantityOf = (name: string) => quantity(real, values[name]);
    const compareSamplesWith = (name: string) =>
      decide(real.compare(values.M, values[name]), "which bound is the smaller");
    const choiceBy = (name: string) => (compareSamplesWith(name) >= 0 ? "deep" : "wide");
    const family = (name: string): FamilyBound => ({
      approximation: quantityOf(`A${name}`),
      sampling: quantityOf(`S${name}`),
      total: quantityOf(name),
      bestParameters: quantityOf(`W${name}`),
    });
    return {
      dim: d,
      smoothness: n,
      order: k,
      parameters: quantityOf("W"),
      samples: quantityOf("M"),
      choice: choiceBy("Mstar"),
      tie: compareSamplesWith("Mstar") === 0,
      deep: family("deep"),
      wide: family("wide"),
      crossoverSamples: quantityOf("Mstar"),
      asymptoticCrossoverSamples: quantityOf("Masymptotic"),
      asymptoticChoice: choiceBy("Masymptotic"),
      bestError: quantityOf("best"),
      bestDepth: quantityOf("L"),
      bestWidth: quantityOf("N"),
      standing: errorTerms.standing,
      notes: [
        COMPARISON_NOTE,
        ...(k > 2 ? ["For orders above 2, the paper only remarks that its bounds carry over."] : []),
      ],
      ...assessment,
    };
  });
}
