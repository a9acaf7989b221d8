import { InputError } from "../../core/input-error.js";
import { flagOf } from "../../core/wording.js";
import { type Hidden, layersText, readLayers } from "../../network/layers.js";
import type { Model } from "../../network/model.js";
import type { Activation } from "../../network/network.js";
import type { Problem } from "../../problems/problem.js";
import type { Backend } from "../backends/backend.js";
import { type LossName, lossOrders } from "../losses/losses.js";
import type { ScheduleName } from "../optimisers/updates.js";
import type { Given } from "./options.js";
import { sidesOf } from "./rescaling.js";

/** The choices that can be made before any point is drawn. None but `steps` depends on the number of steps. */
export interface Method {
  loss: LossName;
  penalty?: number;
  optimizer: "pgd" | "adam";
  subnetworks: number;
  /** The largest over the layers and sub-networks. */
  width: number;
  depth: number;
  /** Absent when the sub-networks differ in shape. */
  layers?: string;
  /** Absent when the layers differ in it. */
  activation?: Activation;
  samples: number;
  /** Absent when every step uses all the samples. */
  batch?: number;
  fresh: boolean;
  steps: number;
  schedule: ScheduleName;
  decaySteps?: number;
  /** Absent with `init`, and for Adam's layer-by-layer range. */
  initRange?: number;
  seed: number;
  backend: Backend["name"];
}

/** What `init` and `points` settle. */
interface Supplied {
  model?: Model;
  samples?: number;
}

function refuseTogether(given: Given, keys: readonly (keyof Given)[], reason: string): void {
  const key = keys.find((name) => given[name] !== undefined && given[name] !== false);
  if (key) throw new InputError(`${flagOf(key)} ${reason}.`);
}

function chooseLoss(problem: Problem, given: Given): Pick<Method, "loss" | "penalty"> {
  const kind = problem.kind === "regression" ? "regression" : problem.boundary.kind;
  const fitting = ({ regression: ["l2", "h1", "h2"], neumann: ["ritz"], dirichlet: ["ritz", "pinn"] } as const)[kind];
  const loss = given.loss ?? fitting[problem.kind === "regression" ? problem.order : 0] ?? "ritz";
  if (!fitting.some((name) => name === loss)) {
    throw new InputError(`--loss must be ${fitting.join(" or ")} for a ${kind} problem, got ${loss}.`);
  }
  if (kind !== "dirichlet") {
    refuseTogether(given, ["penalty"], `enforces Dirichlet data, but this is a ${kind} problem`);
    return { loss };
  }
  // The penalty has the units that keep its balance with the interior term on a domain of any size.
  const side = Math.min(...sidesOf(problem));
  return { loss, penalty: given.penalty ?? (loss === "pinn" ? 100 / side ** 3 : 200 / side) };
}

function chooseOptimizer(problem: Problem, given: Given): Method["optimizer"] {
  if (given.optimizer) return given.optimizer;
  if (given.eta !== undefined || given.zeta !== undefined) return "pgd";
  const inPaper = problem.kind === "elliptic" && problem.boundary.kind === "neumann";
  return inPaper && !(given.layers || given.batch || given.fresh) ? "pgd" : "adam";
}

function usualSizes(dimension: number, given: Given, adam: boolean) {
  if (adam) return { subnetworks: 1, width: 32, depth: 3, samples: 4096, steps: 10_000 };
  // With fixed inner weights a step costs m^2, whatever the number of samples.
  if (given.eta === 0) return { subnetworks: 128, width: 2, depth: 2, samples: 65_536, steps: 100_000 };
  const width = (given.subnetworks ?? 0) > 12 ? 4 : 8;
  // On an interval the error is nearly all sampling error.
  return {
    subnetworks: 6,
    width,
    depth: 2,
    ...(dimension === 1 ? { samples: 16_384, steps: 2000 } : { samples: 6144, steps: 5000 }),
  };
}

/**
 * Few sub-networks learn their inner weights, and do so fastest from small ones. Many hardly move them, and need
 * varied ones from the start. Wide sums saturate tanh sooner.
 */
function usualRange(dimension: number, subnetworks: number, { width, depth }: Pick<Method, "width" | "depth">): number {
  const shallow = Math.min(4, Math.max(1.4, 0.65 * subnetworks ** 0.43)) * Math.min(1, Math.sqrt(4 / dimension));
  return Number((depth <= 2 ? shallow : Math.min(shallow, 3 / Math.sqrt(width))).toPrecision(2));
}

function chooseHidden(given: Given, usual: { width: number; depth: number }): Hidden {
  if (given.layers) {
    refuseTogether(given, ["width", "depth"], "cannot go with --layers, which gives every width");
    return readLayers(given.layers, "tanh");
  }
  const { width = usual.width, depth = usual.depth, activation = "tanh" } = given;
  return Array.from({ length: depth - 1 }, () => ({ width, activation }));
}

function checkLaplacian(loss: LossName, shapes: readonly Hidden[]): void {
  if (lossOrders[loss] < 2 || shapes.flat().some(({ activation }) => activation === "tanh" || activation === "relu2"))
    return;
  throw new InputError(
    `the ${loss} loss needs the Laplacian, which is 0 almost everywhere for a network of ReLU and linear layers. Add a relu2 or tanh layer, as in --layers 20:relu,20:relu2.`,
  );
}

function describeShapes(shapes: readonly Hidden[]): Pick<Method, "width" | "depth" | "layers" | "activation"> {
  const used = [...new Set(shapes.flat().map(({ activation }) => activation))];
  return {
    width: shapes.flat().reduce((most, { width }) => Math.max(most, width), 1),
    depth: shapes.reduce((most, { length }) => Math.max(most, length), 0) + 1,
    layers: shapes.length === 1 ? layersText(shapes[0]) : undefined,
    activation: used.length === 1 ? used[0] : undefined,
  };
}

function chooseSampling(
  given: Given,
  supplied: Supplied,
  adam: boolean,
  usual: number,
): Pick<Method, "samples" | "batch" | "fresh"> {
  if (supplied.samples) refuseTogether(given, ["fresh"], "cannot go with --points, which fixes the points");
  const fixed = supplied.samples ?? given.samples;
  const fresh = given.fresh ?? (adam && fixed === undefined);
  const samples = fixed ?? usual;
  const batch = given.batch ?? (adam || fresh ? 256 : undefined);
  return { samples, batch: fresh || (batch && batch < samples) ? batch : undefined, fresh };
}

function chooseSchedule(given: Given, adam: boolean, steps: number): Pick<Method, "schedule" | "decaySteps"> {
  const decays = given.decaySteps !== undefined || (adam && given.stepSize === undefined);
  const schedule = given.schedule ?? (decays ? "inverse" : "constant");
  if (schedule !== "constant")
    return { schedule, decaySteps: given.decaySteps ?? (schedule === "cosine" ? Math.max(steps, 1) : 500) };
  refuseTogether(given, ["decaySteps"], "has no use with a constant schedule");
  return { schedule };
}

/** Fills in the defaults, and refuses options that contradict each other or the problem. */
export function chooseMethod(problem: Problem, given: Given, supplied: Supplied): Method {
  const { dimension } = problem.domain;
  const { loss, penalty } = chooseLoss(problem, given);
  const optimizer = chooseOptimizer(problem, given);
  const adam = optimizer === "adam";
  const usual = usualSizes(dimension, given, adam);
  const shapes = supplied.model?.groups.map(({ architecture }) => architecture.hidden) ?? [chooseHidden(given, usual)];
  checkLaplacian(loss, shapes);
  const steps = given.steps ?? usual.steps;
  const sizes = describeShapes(shapes);
  const subnetworks = supplied.model?.subnetworks ?? given.subnetworks ?? usual.subnetworks;
  const method: Method = {
    loss,
    penalty,
    optimizer,
    subnetworks,
    ...sizes,
    ...chooseSampling(given, supplied, adam, usual.samples),
    steps,
    ...chooseSchedule(given, adam, steps),
    initRange: supplied.model
      ? undefined
      : (given.initRange ?? (adam ? undefined : usualRange(dimension, subnetworks, sizes))),
    seed: given.seed ?? 1,
    backend: given.backend ?? "wasm",
  };
  if (supplied.model) refuseTogether(given, ["initRange"], "cannot go with --init, which gives the weights");
  const settled = [
    ...(supplied.model ? (["subnetworks", "width", "depth", "layers", "activation"] as const) : []),
    "samples" as const,
  ];
  const odd = settled.find((key) => given[key] !== undefined && given[key] !== method[key]);
  if (odd) {
    throw new InputError(
      `${flagOf(odd)} is ${given[odd]}, but ${odd === "samples" ? "--points" : "--init"} has ${method[odd] ?? "several"}.`,
    );
  }
  return method;
}
