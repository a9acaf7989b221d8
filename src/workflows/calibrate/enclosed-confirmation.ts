// Encloses the errors of the fresh seeds' networks, so that the confirmation does not rest on quadrature or on `exact`.
import { openH1Enclosure } from "../../certify/h1/open.js";
import type { Network } from "../../network/network.js";
import type { Problem } from "../../problems/problem.js";
import { squaredBounds } from "../planned-run/final-error.js";
import type { Tally } from "./search.js";

/** The work on a network ends as soon as it is clear on which side of eps its error lies, or else at this ratio. */
const RATIO = 1.001;

/** It leaves the tally as it is unless every error is decided by the deadline, which is by `Date.now()`. Diverged runs have no network. */
export function withEnclosedErrors(
  problem: Problem,
  tally: Tally,
  networks: readonly (Network | undefined)[],
  { eps, deadline }: { eps: number; deadline: number },
): Tally {
  const enclosure = openH1Enclosure(problem);
  const enclosed = [];
  let met = 0;
  for (const network of networks) {
    if (!network) {
      enclosed.push(null);
      continue;
    }
    const maxSeconds = (deadline - Date.now()) / 1000;
    if (maxSeconds <= 0) return tally;
    const goal = Math.sqrt(eps);
    const found = enclosure.enclose(network, { goal, ratio: RATIO, maxSeconds });
    if (found.standing === "none" || (found.h1.lower <= goal && found.h1.upper > goal)) return tally;
    enclosed.push(squaredBounds(found.h1.lower, found.h1.upper));
    if (found.h1.upper <= goal) met++;
  }
  return { ...tally, enclosed, met };
}
