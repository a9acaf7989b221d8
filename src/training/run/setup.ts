import { InputError } from "../../core/input-error.js";
import { randomStream } from "../../core/random.js";
import { digest } from "../../core/sealed.js";
import { precisionTolerated } from "../../network/evaluation/precision.js";
import { checkNetwork } from "../../network/files/read.js";
import { type Architecture, parameterCount } from "../../network/flat.js";
import { readLayers } from "../../network/layers.js";
import { modelOf, uniformModel } from "../../network/model.js";
import { inputDimension, type Network } from "../../network/network.js";
import { fieldOf } from "../../problems/data.js";
import { boundingBox } from "../../problems/domain.js";
import { checkPoints } from "../../problems/points-file.js";
import type { Problem } from "../../problems/problem.js";
import { sampleBoundary, sampleInterior, samplePoints } from "../../problems/sampler.js";
import type { Backend, Term } from "../backends/backend.js";
import { condensed } from "../backends/condensing.js";
import { loadBackend } from "../backends/model-engine.js";
import { densitiesOf, empiricalTerms, lossOrders } from "../losses/losses.js";
import { initialParameters } from "../optimisers/initialisation.js";
import { encode, type Inputs, readCheckpoint, resumedSettings } from "./checkpoint.js";
import { chooseMethod, type Method } from "./method.js";
import { readOptions, type TrainingOptions } from "./options.js";

/** Past this, the network's file and the checkpoint outgrow the longest string that JavaScript can hold. */
const MOST_PARAMETERS = 1e7;
const USUAL_MEMORY = 4e9;
/** Copies of the parameter vector, counting the result's lists and the texts of its files. */
const VECTORS = 20;

function readInit(init: Network, { domain }: Problem) {
  const network = checkNetwork(init, "--init");
  if (inputDimension(network) !== domain.dimension) {
    throw new InputError(
      `--init takes ${inputDimension(network)} coordinates, but the domain has ${domain.dimension}.`,
    );
  }
  const flat = modelOf(network, "--init");
  const box = boundingBox(domain);
  const precision = precisionTolerated(network, box);
  if (precision.float64Suffices) return flat;
  throw new InputError(
    `--init cannot be evaluated in float64, in which training runs: rounding may move its value or gradient by ${precision.float64Error.toPrecision(2)}, and it needs ${precision.digits} digits. Construct it with a larger --eps.`,
  );
}

function checkMemory(
  backend: Backend,
  shapes: readonly Architecture[],
  method: Method,
  threads?: number,
  memory = USUAL_MEMORY,
): void {
  const parameters = shapes.reduce((sum, shape) => sum + parameterCount(shape), 0);
  if (parameters > MOST_PARAMETERS) {
    throw new InputError(
      `the network would have ${parameters} parameters; the limit is ${MOST_PARAMETERS}. Lower --subnetworks, --width or --depth.`,
    );
  }
  const points = Math.max(method.samples, method.batch ?? 0);
  const working = shapes.reduce(
    (sum, shape) => sum + backend.bytesNeeded(shape, { order: lossOrders[method.loss], threads }, points),
    0,
  );
  const bytes = working + 8 * (VECTORS * parameters + points * (6 * shapes[0].dimension + 10));
  if (bytes <= memory) return;
  const gigabytes = (count: number) => `${Number((count / 1e9).toPrecision(3))} GB`;
  throw new InputError(
    `${parameters} parameters and ${points} points need about ${gigabytes(bytes)} of memory; the limit is ${gigabytes(memory)}. Lower --samples, --batch or the network's size.`,
  );
}

/** Layout and spelling aside, what the problem's file says. */
function problemDigest({ source, domain }: Problem): string {
  const formulas = Object.entries(source).filter(([key]) => key !== "domain");
  return digest(
    JSON.stringify([domain, formulas.map(([key, text]) => `${key}:${String(text).replace(/\s/g, "")}`).sort()]),
  );
}

/** Checks everything that a run is given, and draws its points and its first weights. Nothing is trained. */
export async function setUp(problem: Problem, options: TrainingOptions) {
  const { domain, exact } = problem;
  const { dimension } = domain;
  const given = readOptions(options);
  const init = options.init === undefined ? undefined : readInit(options.init, problem);
  const fixed =
    options.points === undefined
      ? undefined
      : checkPoints(options.points, domain, "--points", problem.kind === "elliptic");
  const inputs: Inputs = {
    problem: problemDigest(problem),
    init: init && digest(JSON.stringify(init.model) + encode(init.parameters)),
    points: fixed && digest(`${encode(fixed.interior)}/${encode(fixed.boundary.points)}`),
  };
  const checkpoint = options.resume === undefined ? undefined : readCheckpoint(options.resume);
  const resumed = checkpoint && { ...checkpoint, settings: resumedSettings(checkpoint, given, inputs) };
  const method =
    resumed?.settings ??
    chooseMethod(problem, given, { model: init?.model, samples: fixed && fixed.interior.length / dimension });
  const { subnetworks, layers, samples, seed } = method;
  const architecture = { dimension, subnetworks, hidden: layers ? readLayers(layers, "tanh") : [] };
  const backend = await loadBackend(method.backend);
  checkMemory(
    backend,
    init?.model.groups.map((group) => group.architecture) ?? [architecture],
    method,
    given.threads,
    options.memory,
  );

  const densities = densitiesOf(problem, method.loss, method.penalty);
  const points = fixed ?? samplePoints(domain, { interior: samples, boundary: densities.boundary ? samples : 0 }, seed);
  const terms = empiricalTerms(problem, densities, points);
  // A solution that cannot be evaluated should fail now, and not after the training.
  if (exact) fieldOf(exact, "exact", dimension, 1)(points.interior.subarray(0, 1024 * dimension));
  const freshTerms = (count: number, round: number): Term[] => {
    const stream = randomStream(seed, `fresh points/${round}`);
    const interior = sampleInterior(domain, count, stream);
    return empiricalTerms(problem, densities, {
      interior,
      boundary: sampleBoundary(domain, densities.boundary ? count : 0, stream),
    });
  };
  // The paper starts at c = 0 (equation 8).
  const coefficient = method.optimizer === "adam" ? 1 / subnetworks : 0;
  const start = init?.parameters ?? initialParameters(architecture, seed, method.initRange, coefficient);
  return {
    given,
    inputs,
    resumed,
    method,
    backend,
    model: init?.model ?? uniformModel(architecture),
    start,
    terms,
    condensed: condensed(terms, dimension),
    freshTerms,
  };
}

export type Setup = Awaited<ReturnType<typeof setUp>>;
