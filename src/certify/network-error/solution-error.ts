// The certificate of a network's distance from a problem's solution.
import type { AnyNetwork } from "../../network/network.js";
import type { Problem } from "../../problems/problem.js";
import { networkFunction } from "../h1/functions/network-function.js";
import { openH1Enclosure } from "../h1/open.js";
import {
  type CertifiedNetwork,
  commonKeys,
  decimalBounds,
  type NoCertificate,
  type SolutionCertificate,
} from "./certificate.js";

interface SolutionRequest {
  readonly norm: "h1" | "l2";
  readonly ratio: number;
  readonly goal?: number;
  readonly maxSeconds: number;
}

/** The enclosure aims a little inside the ratio, so that the printed digits meet it too. */
const MARGIN = 0.99;

export function certifySolutionError(
  network: AnyNetwork,
  record: CertifiedNetwork,
  problem: Problem,
  { norm, ratio, goal, maxSeconds }: SolutionRequest,
): SolutionCertificate | NoCertificate {
  const found = openH1Enclosure(problem).enclose(networkFunction(network), {
    norm,
    ratio: 1 + MARGIN * (ratio - 1),
    goal,
    maxSeconds,
  });
  if (found.standing === "none") return { standing: "none", reached: false, reason: found.reason };
  const { lower, upper } = found[norm];
  const { balanceDefect } = found;
  const relative = norm === "h1" ? found.relativeH1 : found.relativeL2;
  const error = decimalBounds(lower, upper, ratio - 1);
  const reached = found.ratioMet || (goal !== undefined && upper <= goal);
  const shortfall = found.stop === "goal" ? `the error exceeds the goal ${goal}` : found.shortfall;
  const whyNotReached = found.stop === "time" ? "time" : "limit";
  return {
    ...commonKeys(norm, record),
    problem: problem.source,
    error,
    relativeError: decimalBounds(relative.lower, relative.upper, ratio - 1),
    asked: goal === undefined ? { ratio } : { ratio, goal },
    reached,
    stopReason: reached ? "reached" : whyNotReached,
    ...(!reached && { shortfall }),
    ...(found.contradictsExact !== undefined && { contradictsExact: found.contradictsExact }),
    ...(balanceDefect && { balanceDefect: decimalBounds(balanceDefect.lower, balanceDefect.upper, ratio - 1) }),
  };
}
