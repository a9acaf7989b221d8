// The defaults that follow from the problem's statement and the other options, before any point is drawn.

import { InputError } from "../../core/input-error.js";
import { optionName, phrase, type Wording } from "../../core/phrase.js";
import { type Activation, slopeJumps } from "../../network/activations.js";
import { type Hidden, layersText, readLayers } from "../../network/layers.js";
import type { Model } from "../../network/model.js";
import { hasCondition } from "../../problems/boundary.js";
import type { Problem } from "../../problems/problem.js";
import { type LossName, lossOrders } from "../losses/losses.js";
import { sidesOf } from "../optimisers/problem-scale.js";
import { type GivenOptions, USUAL_ACTIVATION, USUAL_BACKEND, USUAL_SEED } from "./options.js";
import type { BasicSettings } from "./settings.js";

/** The shape of the network `init`, and the number of `points`, where the user supplied them. */
interface Supplied {
  model?: Model;
  samples?: number;
}

type Sizes = Pick<BasicSettings, "subnetworks" | "width" | "depth" | "samples" | "steps">;
type Shape = Pick<BasicSettings, "width" | "depth" | "layers" | "activation">;

/** Those of a regression are listed by their order. */
const LOSSES_BY_KIND: Record<Problem["kind"], readonly LossName[]> = {
  regression: ["l2", "h1", "h2"],
  elliptic: ["ritz", "pinn"],
};
const USUAL_BATCH = 256;
const USUAL_HALVING_STEPS = 500;

/** A switch that is turned off counts as not given. */
function refuseIfGiven(given: GivenOptions, name: keyof GivenOptions, reason: Wording): void {
  if (given[name] === undefined || given[name] === false) return;
  throw new InputError(phrase`${optionName(name)} ${reason}.`);
}

/** It has the units that keep its balance with the interior term on a domain of any size. */
function usualPenalty(problem: Problem, loss: LossName): number {
  const side = Math.min(...sidesOf(problem));
  return loss === "pinn" ? 100 / side ** 3 : 200 / side;
}

function chooseLoss(problem: Problem, given: GivenOptions): Pick<BasicSettings, "loss" | "penalty"> {
  const kind = problem.kind === "regression" ? "regression" : problem.boundary.kind;
  const suitable = LOSSES_BY_KIND[problem.kind];
  const usual = problem.kind === "regression" ? suitable[problem.order] : "ritz";
  const loss = given.loss ?? usual;
  if (!suitable.includes(loss)) {
    throw new InputError(
      phrase`${optionName("loss")} must be ${suitable.join(" or ")} for a ${kind} problem, got ${loss}.`,
    );
  }
  const hasPenalty = problem.kind === "elliptic" && hasCondition(problem.boundary, "dirichlet");
  if (hasPenalty) return { loss, penalty: given.penalty ?? usualPenalty(problem, loss) };
  refuseIfGiven(given, "penalty", `enforces Dirichlet data, but this is a ${kind} problem`);
  return { loss };
}

/** DRM Revisited's method where the problem and the options are of that paper's kind, and otherwise Adam. */
function chooseOptimizer(problem: Problem, given: GivenOptions): BasicSettings["optimizer"] {
  if (given.optimizer) return given.optimizer;
  if (given.eta !== undefined || given.zeta !== undefined) return "pgd";
  const isNeumann = problem.kind === "elliptic" && problem.boundary.kind === "neumann";
  const departsFromPaper = given.layers || given.batch || given.fresh || given.loss === "pinn";
  return isNeumann && !departsFromPaper ? "pgd" : "adam";
}

function usualSizes(dimension: number, given: GivenOptions, isAdam: boolean): Sizes {
  if (isAdam) return { subnetworks: 1, width: 32, depth: 3, samples: 4096, steps: 10_000 };
  // With fixed inner weights a step costs m^2, whatever the number of samples.
  if (given.eta === 0) return { subnetworks: 128, width: 2, depth: 2, samples: 65_536, steps: 100_000 };
  const width = (given.subnetworks ?? 0) > 12 ? 4 : 8;
  // On an interval the error is nearly all sampling error.
  if (dimension === 1) return { subnetworks: 6, width, depth: 2, samples: 16_384, steps: 2000 };
  return { subnetworks: 6, width, depth: 2, samples: 6144, steps: 5000 };
}

/**
 * The range of the first inner weights, for gradient descent. A few sub-networks learn their inner weights, and do so
 * fastest from small ones. Many sub-networks hardly move them, and so need varied ones from the start. A neuron with
 * many inputs saturates tanh sooner, so the range shrinks with the dimension and, in a deep network, with the width.
 */
function usualInitRange(dimension: number, subnetworks: number, { width, depth }: Shape): number {
  const bySubnetworks = Math.min(4, Math.max(1.4, 0.65 * subnetworks ** 0.43));
  const shallowRange = bySubnetworks * Math.min(1, Math.sqrt(4 / dimension));
  const range = depth <= 2 ? shallowRange : Math.min(shallowRange, 3 / Math.sqrt(width));
  return Number(range.toPrecision(2));
}

function chooseHidden(given: GivenOptions, usual: Sizes): Hidden {
  if (given.layers) {
    const reason = phrase`cannot go with ${optionName("layers")}, which gives every width`;
    refuseIfGiven(given, "width", reason);
    refuseIfGiven(given, "depth", reason);
    return readLayers(given.layers, USUAL_ACTIVATION);
  }
  const { width = usual.width, depth = usual.depth, activation = USUAL_ACTIVATION } = given;
  return Array.from({ length: depth - 1 }, () => ({ width, activation }));
}

/** An activation whose slope jumps is taken to be linear between its kinks, as ReLU is. */
const givesLaplacian = (activation: Activation) => activation !== "linear" && slopeJumps(activation).length === 0;

function checkLaplacian(loss: LossName, hiddenByGroup: readonly Hidden[]): void {
  if (lossOrders[loss] < 2) return;
  if (hiddenByGroup.flat().some(({ activation }) => givesLaplacian(activation))) return;
  throw new InputError(
    phrase`the ${loss} loss needs the Laplacian, which is 0 almost everywhere for a network of ReLU and linear layers. Add a relu2 or tanh layer, as in ${optionName("layers", "20:relu,20:relu2")}.`,
  );
}

/** `hiddenByGroup` has the hidden layers of each group of like sub-networks. */
function shapeOf(hiddenByGroup: readonly Hidden[]): Shape {
  const layers = hiddenByGroup.flat();
  const activations = [...new Set(layers.map(({ activation }) => activation))];
  return {
    width: layers.reduce((most, { width }) => Math.max(most, width), 1),
    depth: hiddenByGroup.reduce((most, { length }) => Math.max(most, length), 0) + 1,
    layers: hiddenByGroup.length === 1 ? layersText(hiddenByGroup[0]) : undefined,
    activation: activations.length === 1 ? activations[0] : undefined,
  };
}

function chooseSampling(
  given: GivenOptions,
  supplied: Supplied,
  isAdam: boolean,
  usualSamples: number,
): Pick<BasicSettings, "samples" | "batch" | "fresh"> {
  if (supplied.samples) {
    refuseIfGiven(given, "fresh", phrase`cannot go with ${optionName("points")}, which fixes the points`);
  }
  const fixedSamples = supplied.samples ?? given.samples;
  const samples = fixedSamples ?? usualSamples;
  const fresh = given.fresh ?? (isAdam && fixedSamples === undefined);
  if (fresh) return { samples, batch: given.batch ?? USUAL_BATCH, fresh };
  const batch = given.batch ?? (isAdam ? USUAL_BATCH : samples);
  // A batch that holds every sample is recorded as no batch.
  return { samples, batch: batch < samples ? batch : undefined, fresh };
}

function chooseSchedule(
  given: GivenOptions,
  isAdam: boolean,
  steps: number,
): Pick<BasicSettings, "schedule" | "decaySteps"> {
  const decays = given.decaySteps !== undefined || (isAdam && given.stepSize === undefined);
  const schedule = given.schedule ?? (decays ? "inverse" : "constant");
  if (schedule === "constant") {
    refuseIfGiven(given, "decaySteps", "has no use with a constant schedule");
    return { schedule };
  }
  const usualDecaySteps = schedule === "cosine" ? Math.max(steps, 1) : USUAL_HALVING_STEPS;
  return { schedule, decaySteps: given.decaySteps ?? usualDecaySteps };
}

/** An option may repeat what `init` or `points` already fixes, but not contradict it. */
function checkAgainstSupplied(given: GivenOptions, supplied: Supplied, settings: BasicSettings): void {
  const requireSame = (name: keyof GivenOptions & keyof BasicSettings, source: "init" | "points") => {
    if (given[name] === undefined || given[name] === settings[name]) return;
    throw new InputError(
      phrase`${optionName(name)} is ${given[name]}, but ${optionName(source)} has ${settings[name] ?? "several"}.`,
    );
  };
  if (supplied.model) {
    refuseIfGiven(given, "initRange", phrase`cannot go with ${optionName("init")}, which gives the weights`);
    for (const name of ["subnetworks", "width", "depth", "layers", "activation"] as const) requireSame(name, "init");
  }
  requireSame("samples", "points");
}

/** Fills in the defaults, and refuses options that contradict each other or the problem. */
export function chooseBasicSettings(problem: Problem, given: GivenOptions, supplied: Supplied): BasicSettings {
  const { dimension } = problem.domain;
  const { loss, penalty } = chooseLoss(problem, given);
  const optimizer = chooseOptimizer(problem, given);
  const isAdam = optimizer === "adam";
  const usual = usualSizes(dimension, given, isAdam);

  const hiddenByGroup = supplied.model
    ? supplied.model.groups.map(({ architecture }) => architecture.hidden)
    : [chooseHidden(given, usual)];
  checkLaplacian(loss, hiddenByGroup);
  const shape = shapeOf(hiddenByGroup);
  const subnetworks = supplied.model?.subnetworks ?? given.subnetworks ?? usual.subnetworks;
  const steps = given.steps ?? usual.steps;
  // Adam starts as PyTorch does, with a range for each layer.
  const usualRange = isAdam ? undefined : usualInitRange(dimension, subnetworks, shape);

  const settings: BasicSettings = {
    loss,
    penalty,
    optimizer,
    subnetworks,
    ...shape,
    ...chooseSampling(given, supplied, isAdam, usual.samples),
    steps,
    ...chooseSchedule(given, isAdam, steps),
    initRange: supplied.model ? undefined : (given.initRange ?? usualRange),
    seed: given.seed ?? USUAL_SEED,
    backend: given.backend ?? USUAL_BACKEND,
  };
  checkAgainstSupplied(given, supplied, settings);
  return settings;
}
