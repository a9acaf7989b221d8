// Puts a run together from its prepared inputs, an engine, the measured settings and the coordinates that move.

import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { createEngine } from "../backends/model-engine.js";
import { fluxEngine } from "../losses/flux-engine.js";
import { lossOrders } from "../losses/losses.js";
import { isSumOfSquares } from "../losses/quadratic.js";
import { type Batches, freshBatches, shuffledBatches } from "../optimisers/batches.js";
import { rescalingMaps } from "../optimisers/rescaling.js";
import { coefficientSpace, fullSpace, type NetworkAtStart, type Space } from "../optimisers/space.js";
import { chooseRescaling, measureSettings } from "./measurements.js";
import type { TrainingOptions } from "./options.js";
import { type Preparation, prepareRun } from "./preparation.js";
import { Training } from "./run-state.js";
import type { Settings } from "./settings.js";

/** Their Gram matrix takes 34 MB. */
const MOST_GRAM_SUBNETWORKS = 2048;

function chooseBatches(preparation: Preparation, { batch, fresh, seed }: Settings): Batches {
  const { model, terms, condensedTerms, freshTerms } = preparation;
  if (!batch) return () => condensedTerms;
  return fresh ? freshBatches(freshTerms, batch) : shuffledBatches(terms, model.dimension, batch, seed);
}

async function chooseSpace(network: NetworkAtStart, preparation: Preparation, settings: Settings): Promise<Space> {
  const { model, start, terms, condensedTerms, given } = preparation;
  const { optimizer, subnetworks, eta, batch } = settings;
  const descendsOneQuadratic = optimizer === "pgd" && eta === 0 && !batch;
  if (descendsOneQuadratic && subnetworks <= MOST_GRAM_SUBNETWORKS && isSumOfSquares(terms)) {
    return coefficientSpace(network, condensedTerms, given.threads);
  }
  // Adam trains a lone sub-network as an ordinary network, which has no coefficient. But the coefficient must move if
  // nothing else may, or if it is zero, since the network would then stay zero.
  const isOrdinaryNetwork = optimizer === "adam" && subnetworks === 1;
  const fixesCoefficient = isOrdinaryNetwork && eta !== 0 && start[model.innerCount] !== 0;
  return fullSpace(network, chooseBatches(preparation, settings), { fixesCoefficient });
}

/** Checks the input and prepares a run at step 0, or where `options.resume` left off. Dispose of it afterwards. */
export async function openTraining(stated: Problem | ProblemSource, options: TrainingOptions = {}): Promise<Training> {
  const problem = problemFrom(stated);
  const preparation = await prepareRun(problem, options);
  const { given, resumed, basicSettings, backend, model, start, hasInit } = preparation;
  const rescaling = resumed ? resumed.settings.rescaling : chooseRescaling(problem, preparation);
  if (rescaling && hasInit) rescalingMaps(model, rescaling).fromProblem(start);
  // The H^1 error needs gradients even when the loss does not.
  const order = lossOrders[basicSettings.loss] || 1;
  const work = basicSettings.steps * (basicSettings.batch ?? basicSettings.samples) * start.length;
  const plainEngine = await createEngine(backend, model, { order, threads: given.threads, work });
  const hasFlux = preparation.terms.some(({ density }) => density.flux);
  const engine = hasFlux ? fluxEngine(plainEngine, model.dimension) : plainEngine;
  try {
    const network = { engine, model, start, rescaling };
    const settings = resumed?.settings ?? measureSettings(network, preparation);
    const space = await chooseSpace(network, preparation, settings);
    return new Training(problem, settings, preparation, engine, space);
  } catch (error) {
    engine.dispose();
    throw error;
  }
}
