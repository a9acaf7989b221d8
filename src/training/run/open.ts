import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { createEngine } from "../backends/model-engine.js";
import { lossOrders } from "../losses/losses.js";
import { isSumOfSquares } from "../losses/quadratic.js";
import { freshBatches, shuffledBatches } from "../optimisers/batches.js";
import { coefficientSpace, fullSpace, type Landscape, type Space } from "../optimisers/space.js";
import type { TrainingOptions } from "./options.js";
import { rescalingMaps, solutionSize } from "./rescaling.js";
import { chooseRescaling, measureSettings, type Settings } from "./settings.js";
import { type Setup, setUp } from "./setup.js";
import { Training } from "./training.js";

/** Their Gram matrix takes 34 MB. */
const MOST_GRAM_SUBNETWORKS = 2048;

async function chooseSpace(landscape: Landscape, setup: Setup, settings: Settings): Promise<Space> {
  const { model, start, terms, condensed, freshTerms, given } = setup;
  const { optimizer, subnetworks, eta, batch, fresh, seed } = settings;
  const adam = optimizer === "adam";
  if (eta === 0 && !adam && !batch && subnetworks <= MOST_GRAM_SUBNETWORKS && isSumOfSquares(terms)) {
    return coefficientSpace(landscape, condensed, given.threads);
  }
  const plain = adam && subnetworks === 1 && eta !== 0 && start[model.innerCount] !== 0;
  if (!batch) return fullSpace(landscape, () => condensed, plain);
  return fullSpace(
    landscape,
    fresh ? freshBatches(freshTerms, batch) : shuffledBatches(terms, model.dimension, batch, seed),
    plain,
  );
}

/** Checks the input and prepares a run at step 0, or where `options.resume` left off. Dispose of it afterwards. */
export async function openTraining(stated: Problem | ProblemSource, options: TrainingOptions = {}): Promise<Training> {
  const problem = problemFrom(stated);
  const setup = await setUp(problem, options);
  const { given, resumed, method, model, start, terms } = setup;
  const hasInit = options.init !== undefined;
  const size = solutionSize(problem, terms);
  const rescaling = resumed ? resumed.settings.rescaling : chooseRescaling(problem, given, method, size, hasInit);
  if (rescaling && hasInit) rescalingMaps(model, rescaling).fromProblem(start);
  // The H^1 error needs gradients even when the loss does not.
  const engine = await createEngine(setup.backend, model, {
    order: lossOrders[method.loss] || 1,
    threads: given.threads,
  });
  try {
    const landscape = { engine, model, start, rescaling };
    const settings = resumed?.settings ?? measureSettings(landscape, terms, given, method, size);
    return new Training(problem, settings, setup, engine, await chooseSpace(landscape, setup, settings));
  } catch (error) {
    engine.dispose();
    throw error;
  }
}
