// Everything that comes before the first loss is computed: the checks of the inputs, the points and the first weights.
import { InputError } from "../../core/input-error.js";
import { optionName, phrase } from "../../core/phrase.js";
import { randomStream } from "../../core/random.js";
import { precisionTolerated } from "../../network/evaluation/precision.js";
import { checkNetwork } from "../../network/files/read.js";
import { type Architecture, parameterCount } from "../../network/flat.js";
import { readLayers } from "../../network/layers.js";
import { type Model, modelOf, uniformModel } from "../../network/model.js";
import { inputDimension, type Network } from "../../network/network.js";
import { fieldOf } from "../../problems/data.js";
import { boundingBox } from "../../problems/domain.js";
import { checkPoints } from "../../problems/points-file.js";
import { isPureNeumann, type Problem } from "../../problems/problem.js";
import { sampleBoundary, sampleInterior, samplePoints } from "../../problems/sampler.js";
import type { Backend, Term } from "../backends/backend.js";
import { condensed } from "../backends/condensing.js";
import { loadBackend } from "../backends/model-engine.js";
import { densitiesOf, empiricalTerms, lossOrders } from "../losses/losses.js";
import { initialParameters } from "../optimisers/initialisation.js";
import { solutionSize } from "../optimisers/problem-scale.js";
import {
  type Checkpoint,
  type InputDigests,
  networkDigest,
  pointsDigest,
  problemDigest,
  readCheckpoint,
  resumedSettings,
} from "./checkpoint.js";
import { chooseBasicSettings } from "./defaults.js";
import { type GivenOptions, readGivenOptions, type TrainingOptions, USUAL_ACTIVATION } from "./options.js";
import type { BasicSettings } from "./settings.js";

/** What a run needs before its first loss is computed. */
export interface Preparation {
  given: GivenOptions;
  digests: InputDigests;
  /** The checkpoint from which the run goes on, with the settings that now apply. */
  resumed?: Checkpoint;
  basicSettings: BasicSettings;
  backend: Backend;
  model: Model;
  /** The first parameters. */
  start: Float64Array;
  /** Whether those are the user's, and so in the problem's own coordinates. */
  hasInit: boolean;
  /** The empirical loss on all the samples. */
  terms: Term[];
  /** The same loss with repeated points merged, which is quicker to evaluate. */
  condensedTerms: readonly Term[];
  /** The empirical loss on `count` new points, which depend on `round`. */
  freshTerms(count: number, round: number): Term[];
  /** The solution's order of magnitude, judged from the data. */
  solutionSize: number;
}

/** Past this, the network's file and the checkpoint outgrow the longest string that JavaScript can hold. */
const MOST_PARAMETERS = 1e7;
const USUAL_MEMORY = 4e9;
/** Copies of the parameter vector, counting the result's lists and the texts of its files. */
const PARAMETER_COPIES = 20;
const BYTES_PER_NUMBER = 8;
/** At this many points the exact solution is tried before the run. */
const TRIAL_POINTS = 1024;

function readInit(init: Network, problem: Problem) {
  const { domain } = problem;
  const place = optionName("init");
  const network = checkNetwork(init, place);
  if (inputDimension(network) !== domain.dimension) {
    throw new InputError(
      phrase`${place} takes ${inputDimension(network)} coordinates, but the domain has ${domain.dimension}.`,
    );
  }
  const flattened = modelOf(network, place);
  if (isPureNeumann(problem) && flattened.model.groups.some(({ endsInIdentity }) => endsInIdentity)) {
    throw new InputError(phrase`${place} must end in linear layers, whose bias gives the solution its mean of zero.`);
  }
  const precision = precisionTolerated(network, boundingBox(domain));
  if (precision.float64Suffices) return flattened;
  throw new InputError(
    phrase`${place} cannot be evaluated in float64, in which training runs: rounding may move its value or gradient by ${precision.float64Error.toPrecision(2)}, and it needs ${precision.digits} digits. Construct it with a larger ${optionName("eps")}.`,
  );
}

const gigabytes = (bytes: number) => `${Number((bytes / 1e9).toPrecision(3))} GB`;

/** Refuses a run that is too large, before anything is allocated for it. */
function checkMemory(
  backend: Backend,
  architectures: readonly Architecture[],
  settings: BasicSettings,
  threads?: number,
  memory = USUAL_MEMORY,
): void {
  const parameters = architectures.reduce((sum, architecture) => sum + parameterCount(architecture), 0);
  if (parameters > MOST_PARAMETERS) {
    throw new InputError(
      phrase`the network would have ${parameters} parameters; the limit is ${MOST_PARAMETERS}. Lower ${optionName("subnetworks")}, ${optionName("width")} or ${optionName("depth")}.`,
    );
  }
  const points = Math.max(settings.samples, settings.batch ?? 0);
  const engineOptions = { order: lossOrders[settings.loss], threads };
  const backendBytes = architectures.reduce(
    (sum, architecture) => sum + backend.bytesNeeded(architecture, engineOptions, points),
    0,
  );
  const numbersPerPoint = 6 * architectures[0].dimension + 10;
  const bytes = backendBytes + BYTES_PER_NUMBER * (PARAMETER_COPIES * parameters + points * numbersPerPoint);
  if (bytes <= memory) return;
  throw new InputError(
    phrase`${parameters} parameters and ${points} points need about ${gigabytes(bytes)} of memory; the limit is ${gigabytes(memory)}. Lower ${optionName("samples")}, ${optionName("batch")} or the network's size.`,
  );
}

/** Checks everything that a run is given, and draws its points and its first weights. Nothing is trained. */
export async function prepareRun(problem: Problem, options: TrainingOptions): Promise<Preparation> {
  const { domain, exact } = problem;
  const { dimension } = domain;
  const given = readGivenOptions(options);
  const init = options.init === undefined ? undefined : readInit(options.init, problem);
  const givenPoints =
    options.points === undefined
      ? undefined
      : checkPoints(options.points, domain, optionName("points"), problem.kind === "elliptic");
  const digests: InputDigests = {
    problem: problemDigest(problem),
    init: init && networkDigest(init.model, init.parameters),
    points: givenPoints && pointsDigest(givenPoints),
  };

  const checkpoint = options.resume === undefined ? undefined : readCheckpoint(options.resume);
  const resumed = checkpoint && { ...checkpoint, settings: resumedSettings(checkpoint, given, digests) };
  const supplied = { model: init?.model, samples: givenPoints && givenPoints.interior.length / dimension };
  const basicSettings = resumed?.settings ?? chooseBasicSettings(problem, given, supplied);
  const { loss, penalty, optimizer, subnetworks, layers, samples, initRange, seed } = basicSettings;

  const architecture = { dimension, subnetworks, hidden: layers ? readLayers(layers, USUAL_ACTIVATION) : [] };
  const architectures = init ? init.model.groups.map((group) => group.architecture) : [architecture];
  const backend = await loadBackend(basicSettings.backend);
  checkMemory(backend, architectures, basicSettings, given.threads, options.memory);

  const densities = densitiesOf(problem, loss, penalty);
  const boundarySamples = densities.boundary ? samples : 0;
  const points = givenPoints ?? samplePoints(domain, { interior: samples, boundary: boundarySamples }, seed);
  const terms = empiricalTerms(problem, densities, points);
  const freshTerms = (count: number, round: number): Term[] => {
    const stream = randomStream(seed, `fresh points/${round}`);
    const interior = sampleInterior(domain, count, stream);
    const boundary = sampleBoundary(domain, densities.boundary ? count : 0, stream);
    return empiricalTerms(problem, densities, { interior, boundary });
  };
  if (exact) {
    // A solution that cannot be evaluated should fail now, and not after the training.
    const evaluateExact = fieldOf(exact, "exact", dimension, 1);
    evaluateExact(points.interior.subarray(0, TRIAL_POINTS * dimension));
  }

  // The paper starts at c = 0 (equation 8).
  const firstCoefficient = optimizer === "adam" ? 1 / subnetworks : 0;
  return {
    given,
    digests,
    resumed,
    basicSettings,
    backend,
    model: init?.model ?? uniformModel(architecture),
    start: init?.parameters ?? initialParameters(architecture, seed, initRange, firstCoefficient),
    hasInit: init !== undefined,
    terms,
    condensedTerms: condensed(terms, dimension),
    freshTerms,
    solutionSize: solutionSize(problem, terms),
  };
}
