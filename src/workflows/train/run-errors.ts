// The errors of a trained network: enclosed where that can be done, and otherwise estimated against `exact`.
import type { Bounds, EnclosedError, ErrorEnclosure } from "../../certify/h1/enclosed-error.js";
import { openH1Enclosure } from "../../certify/h1/open.js";
import { type JudgedErrors, judgedErrors } from "../../certify/problem/judged-errors.js";
import { InputError } from "../../core/input-error.js";
import type { Network } from "../../network/network.js";
import { checkDirichletJumps } from "../../problems/dirichlet-jumps.js";
import type { EnclosedErrors } from "../../problems/errors.js";
import type { Problem } from "../../problems/problem.js";
import type { FinishedRun, MeasuredErrors } from "../../training/run/train.js";

const middleOf = ({ lower, upper }: Bounds) => (lower + upper) / 2;
const holds = ({ lower, upper }: Bounds, value: number) => lower <= value && value <= upper;
const farthestFrom = ({ lower, upper }: Bounds, value: number) => Math.max(value - lower, upper - value);
const relativeMiddle = (bounds: Bounds) => (bounds.upper < Infinity ? middleOf(bounds) : null);

/** The single figures are the sampled ones if the enclosure bears them out, and otherwise its middle. */
function figuresWithin(enclosure: EnclosedError, sampled: JudgedErrors | undefined) {
  const isBorneOut = sampled?.reliable && holds(enclosure.h1, sampled.h1) && holds(enclosure.l2, sampled.l2);
  if (isBorneOut && !enclosure.contradictsExact) return sampled;
  return {
    l2: middleOf(enclosure.l2),
    h1: middleOf(enclosure.h1),
    relativeL2: relativeMiddle(enclosure.relativeL2),
    relativeH1: relativeMiddle(enclosure.relativeH1),
  };
}

function enclosedErrors(enclosure: EnclosedError, sampled: JudgedErrors | undefined): EnclosedErrors {
  const { h1, l2, shortfall, contradictsExact, balanceDefect } = enclosure;
  const figures = figuresWithin(enclosure, sampled);
  return {
    ...figures,
    uncertainty: { l2: farthestFrom(l2, figures.l2), h1: farthestFrom(h1, figures.h1) },
    standing: "enclosed",
    reliable: true,
    h1AtLeast: h1.lower,
    h1AtMost: h1.upper,
    l2AtLeast: l2.lower,
    l2AtMost: l2.upper,
    ...(shortfall && { shortfall }),
    ...(contradictsExact && { contradictsExact }),
    ...(balanceDefect && { balanceDefect }),
  };
}

/** An InputError says that the problem has no solution, as when its Dirichlet data jump. That must not cost the run. */
function enclosureOf(problem: Problem, network: Network, maxSeconds: number): ErrorEnclosure | InputError | undefined {
  try {
    const enclosure = maxSeconds > 0 ? openH1Enclosure(problem).enclose(network, { maxSeconds }) : undefined;
    if (enclosure?.standing !== "enclosed" && problem.kind === "elliptic") checkDirichletJumps(problem);
    return enclosure;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** With no seconds for it, no enclosure is tried. A problem with no solution gets no figure, even against `exact`. */
export function runErrors({ problem, network, evaluate }: FinishedRun, maxSeconds: number): MeasuredErrors {
  const enclosure = enclosureOf(problem, network, maxSeconds);
  if (enclosure instanceof InputError) return { whyNotEnclosed: enclosure.message.replace(/\.$/, "") };
  const sampled = problem.exact && judgedErrors(problem, evaluate);
  if (!enclosure) return { errors: sampled };
  if (enclosure.standing === "none") return { errors: sampled, whyNotEnclosed: enclosure.reason };
  return { errors: enclosedErrors(enclosure, sampled) };
}
