// The reference solution v of a plan: an enclosed one where that can be had, and otherwise a network from `solve`.
import { openH1Enclosure } from "../../certify/h1/open.js";
import type { Reference } from "../../certify/h1/reference.js";
import { InputError } from "../../core/input-error.js";
import { flatten } from "../../network/flat.js";
import type { BatchEvaluator } from "../../problems/h1-norm.js";
import type { Problem } from "../../problems/problem.js";
import { wasmBackend } from "../../training/backends/wasm/backend.js";
import { solve } from "../solve/solve.js";
import { NoPlan } from "./no-plan.js";

export interface PlanReference {
  readonly at: BatchEvaluator;
  /** Its H^1 distance from the solution, at most. This is an estimate unless `enclosed` is present. */
  readonly error: number;
  readonly enclosed?: Reference;
  dispose(): void;
}

interface Request {
  /** The H^1 error to aim at, and the most that is of any use. */
  readonly tolerance: number;
  readonly mostError: number;
  readonly maxSeconds: number;
  readonly threads?: number;
}

/** A second attempt at a reference aims at this share of the most error that is of any use. */
const ROUGH_SHARE = 0.4;

async function solved(problem: Problem, { tolerance, maxSeconds, threads }: Request) {
  try {
    return await solve(problem, { eps: tolerance ** 2, maxSeconds, threads });
  } catch (fault) {
    if (fault instanceof InputError) throw new NoPlan(`no reference solution was found: ${fault.message.slice(0, -1)}`);
    throw fault;
  }
}

/** The deadline can cut short the check of an accurate network, whose error is then unknown. A rough one is far quicker. */
export async function solvedInTime(problem: Problem, request: Request, attempt = solved) {
  const { mostError, maxSeconds } = request;
  const accurate = await attempt(problem, request);
  if (!accurate.whyUnreliable || accurate.seconds < maxSeconds) return accurate;
  return attempt(problem, { ...request, tolerance: ROUGH_SHARE * mostError, maxSeconds: maxSeconds / 2 });
}

export async function openReference(problem: Problem, request: Request): Promise<PlanReference> {
  const { tolerance, mostError, maxSeconds } = request;
  const tooFar = (error: number) =>
    new NoPlan(`the best reference solution may be ${error.toPrecision(2)} from the true one, which is too far`);
  const enclosed = openH1Enclosure(problem).reference({ tolerance, maxSeconds });
  if (!("standing" in enclosed)) {
    const error = enclosed.bound.h1;
    if (!(error <= mostError)) throw tooFar(error);
    return { at: (points) => enclosed.at(points), error, enclosed, dispose() {} };
  }

  const { network, errorBound, whyUnreliable } = await solvedInTime(problem, request);
  if (whyUnreliable) throw new NoPlan(`the reference solution's error is unknown: ${whyUnreliable}`);
  if (!(errorBound <= mostError)) throw tooFar(errorBound);
  const { architecture, parameters } = flatten(network, "the reference");
  const engine = await wasmBackend.create(architecture, { order: 1, threads: 1 });
  return {
    at: (points) => engine.evaluate(parameters, points, 1),
    error: errorBound,
    dispose: () => engine.dispose(),
  };
}
