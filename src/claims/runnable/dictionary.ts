// The lemma that tanh sub-networks imitate the Legendre polynomials, and the numerical constants of the whole proof.
import { float64 } from "../../arithmetic/float64.js";
import { largestEnergyGap, legendreFeatures, multiDegrees } from "../../constructions/legendre.js";
import { type DictionaryShape, legendreDictionary } from "../../constructions/legendre-dictionary.js";
import { cite } from "../../core/citation.js";
import { openDictionary } from "../../workflows/planned-run/dictionary-features.js";
import { calculatorFor } from "../engine/calculator.js";
import { exhaustive, statistical } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { measurementConfidence, withinTolerance } from "./galerkin.js";

const RANDOM_POINTS = 64;

/** Each is [where the proof uses it, left, right]. */
const inequalities = [
  ["lemma, integrand", "exp(4 + 5*pi/12)/2*4*pi/sqrt(2)", "900"],
  ["lemma, cut terms", "exp(4 + pi/4)*4/3", "160"],
  ["lemma, sixth derivative", "sqrt(16*272)", "66"],
  ["lemma, gate of two", "20/72*8*1.01^6*66*sqrt(27)/4", "900"],
  ["lemma, gate of three", "20/72*21*1.01^7*272/2", "900"],
  ["lemma, chain rule", "3.01*(2 + 0.01) + 1", "4*2"],
  ["step 2, upper tail", "0.15", "1.6*log(1.6) - 0.6"],
  ["step 4, from below", "0.99", "(1 - 0.003*sqrt(2))^2"],
  ["step 4, from above", "(sqrt(1.6) + 0.003)^2", "1.7"],
  ["step 4, residual", "2*sqrt(1.6) + 0.003", "3"],
  ["step 4, distance", "(0.9 + 2/50)/0.99", "0.95"],
  ["step 5, contraction", "1.7/0.495", "3.6"],
  ["step 5, room left", "0.012", "(1 - 0.96^2)/2*sqrt(0.1)"],
  ["step 5, room used", "1/150 + 0.003", "0.012"],
  ["tail of S0", "(16/15)^2/pi^2", "1/8"],
  ["tail of S1", "16/15*coth(15*pi)/pi", "0.35"],
];

export const dictionaryClaims = [
  defineClaim({
    id: "runnable/constants",
    source: cite("runnable", "Lemma and steps 2 to 5"),
    statement: "The numerical constants of the proof are large enough.",
    check: exhaustive({
      scope: `the ${inequalities.length} inequalities between numbers that the proof uses`,
      cases: () => inequalities,
      sides: ([label, left, right], at) => ({ label, left: at.formula(left), right: at.formula(right) }),
    }),
  }),
  defineClaim({
    id: "runnable/dictionary",
    source: cite("runnable", "Lemma"),
    statement:
      "Each tanh sub-network differs from its Legendre polynomial by an e with |grad e|^2 + B0 e^2 <= delta^2 on the cube.",
    check: statistical({
      scope: "the corners and random points, for d <= 3, p <= 6 and delta from 2^-16 to 1/4",
      confidence: measurementConfidence,
      extremal: [{ d: 3, p: 1, delta: 0.01, B0: 1 }],
      generate: (draw) => ({
        d: draw.integer(1, 3),
        p: draw.integer(1, 6),
        delta: draw.scale(-16, -2),
        B0: draw.scale(-2, 4),
      }),
      effort: 0.015,
      async prepare(input, { random }) {
        const { d, p, B0, delta } = input;
        const shape = calculatorFor(float64).bounds("runnable/dictionary", input, ["d", "p", "s", "tau", "J", "q"]);
        const inside = Array.from({ length: RANDOM_POINTS * d }, () => random.uniform());
        const points = Float64Array.from([...multiDegrees(d, 1).flat(), ...inside]);
        const networks = await openDictionary(legendreDictionary(shape as DictionaryShape), 1);
        const gap = largestEnergyGap(networks.features(points, 1), legendreFeatures(d, p, points), B0);
        networks.dispose();
        return { gap, delta };
      },
      sides: ({ gap, delta }) => ({ left: withinTolerance(gap), right: delta }),
    }),
  }),
];
