// How far the inner weights may move without spoiling a plan, and how far they can: see docs/derivations/random-start.md.
import { largestSize, sumOf } from "../../core/arrays.js";
import type { Network, Subnetwork } from "../../network/network.js";
import { boundingBox, type Domain, surface, volume } from "../../problems/domain.js";
import { spectrumOf } from "./rows.js";
import type { ErrorBound, StartConstants } from "./theorem.js";

/** The suprema of w, |h| and |g|, and the infimum of w. */
export type DataBounds = Readonly<Record<"w" | "h" | "g" | "c0", number>>;

const TANH_CURVATURE = 0.77;

function spectralNorm(matrix: Subnetwork["layers"][number]["weights"]): number {
  const products = matrix.flatMap((row) =>
    matrix.map((other) => sumOf(Array.from(row, (weight, at) => Number(weight) * Number(other[at])))),
  );
  return Math.sqrt(spectrumOf(Float64Array.from(products)).values[0]);
}

/** The largest |x| on the domain. */
function reachOf(domain: Domain): number {
  if (domain.kind === "ball") return Math.hypot(...domain.center) + domain.radius;
  return Math.hypot(...boundingBox(domain).map(([low, high]) => Math.max(-low, high)));
}

/** Lambda for one sub-network. `value`, `slope` and `both` bound its derivative in the weights, in x, and in both. */
export function lipschitzConstant({ layers }: Subnetwork, domain: Domain, largestW: number): number {
  let value = 0;
  let slope = 1;
  let both = 0;
  let reach = reachOf(domain);
  for (const { weights, activation } of layers) {
    const gain = 1 + spectralNorm(weights);
    value = gain * value + Math.hypot(1, reach);
    both = gain * both + slope;
    slope *= gain;
    if (activation === "tanh") both += TANH_CURVATURE * value * slope;
    reach = Math.sqrt(weights.length);
  }
  return Math.sqrt(volume(domain) * (both ** 2 + value ** 2 * largestW));
}

/** Bounds on how much all the later steps pass on of a push f1 + Psi'f2 at each step, in the K_N norm. */
export const dampingSums = (tau: number, steps: number) => ({
  ofFirst: 2.5 * Math.sqrt(tau),
  ofSecond: 2 + Math.log(steps) / 2,
});

/** What is needed of a plan with frozen inner weights. */
interface FrozenPlan {
  readonly constants: Pick<StartConstants, "steps" | "tau" | "a0" | "coefficientEnergy">;
  readonly bound: Pick<ErrorBound, "E" | "Z" | "ell" | "R">;
  readonly eps: number;
}

/** The plan holds for eta up to `etaMax`, and for every eta if `travel` is at most that. */
export function innerMovement(
  network: Network,
  domain: Domain,
  data: DataBounds,
  { constants, bound, eps }: FrozenPlan,
): Record<"Lambda" | "J" | "etaMax" | "travel", number> {
  const { steps, tau, a0, coefficientEnergy } = constants;
  const { E, Z, ell, R } = bound;
  const Lambda = largestSize(network.subnetworks.map((subnetwork) => lipschitzConstant(subnetwork, domain, data.w)));
  const ofData = (volume(domain) * data.h + surface(domain) * data.g) / Math.sqrt(data.c0 * volume(domain));
  const J = ofData + 2.5 * (coefficientEnergy + ell + R);
  const room = Math.min(((Math.sqrt(eps) - E) * Math.sqrt(a0)) / 2, Z / Math.sqrt(tau));
  const { ofFirst, ofSecond } = dampingSums(tau, steps);
  const etaMax = Math.min(1, room / (Lambda * (ofFirst * J + 2 * ofSecond * Z)));
  return { Lambda, J, etaMax, travel: 2 * tau * Z * Lambda * J };
}
