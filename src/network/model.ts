import type { Place } from "../core/phrase.js";
import { type Architecture, flatten, innerParameterCount, irregularity, parameterCount, unflatten } from "./flat.js";
import type { Layer, Network, Subnetwork } from "./network.js";

/** Sub-networks of one shape, and where each lies in the model's vector. */
export interface Group {
  architecture: Architecture;
  /** The last layer is not linear, so the architecture ends in an identity that is no part of the model. */
  capped: boolean;
  members: { index: number; offset: number }[];
}

/** What is trained: the inner weights of each sub-network in turn, and then the coefficients, as one vector. */
export interface Model {
  dimension: number;
  subnetworks: number;
  innerCount: number;
  groups: Group[];
}

/** The weight and bias of an identity layer. */
const CAP = [1, 0];

export const memberSize = ({ architecture, capped }: Group) =>
  innerParameterCount(architecture) - (capped ? CAP.length : 0);

export function uniformModel(architecture: Architecture): Model {
  const { dimension, subnetworks } = architecture;
  const size = innerParameterCount(architecture);
  const members = Array.from({ length: subnetworks }, (_, index) => ({ index, offset: index * size }));
  return { dimension, subnetworks, innerCount: subnetworks * size, groups: [{ architecture, capped: false, members }] };
}

const IDENTITY: Layer = { weights: [[1]], biases: [0], activation: "linear" };

/** Any network as a model, with its parameters. Sub-networks keep their own shapes and their order. */
export function modelOf(network: Network, place: Place): { model: Model; parameters: Float64Array } {
  if (!irregularity(network)) {
    const { architecture, parameters } = flatten(network, place);
    return { model: uniformModel(architecture), parameters };
  }
  const groups = new Map<string, Group>();
  const inner: number[] = [];
  for (const [index, { coefficient, layers }] of network.subnetworks.entries()) {
    const capped = layers[layers.length - 1].activation !== "linear";
    const alone = flatten({ subnetworks: [{ coefficient, layers: capped ? [...layers, IDENTITY] : layers }] }, place);
    const key = JSON.stringify([alone.architecture.hidden, capped]);
    const group = groups.get(key) ?? { architecture: alone.architecture, capped, members: [] };
    groups.set(key, group);
    group.architecture.subnetworks = group.members.push({ index, offset: inner.length });
    for (const weight of alone.parameters.subarray(0, memberSize(group))) inner.push(weight);
  }
  const coefficients = network.subnetworks.map(({ coefficient }) => Number(coefficient));
  const list = [...groups.values()];
  return {
    model: {
      dimension: list[0].architecture.dimension,
      subnetworks: coefficients.length,
      innerCount: inner.length,
      groups: list,
    },
    parameters: Float64Array.from(inner.concat(coefficients)),
  };
}

/** A group's share of the model's parameters, in the layout of its architecture. */
export function gather(model: Model, group: Group, parameters: Float64Array): Float64Array {
  const own = new Float64Array(parameterCount(group.architecture));
  const [stride, size] = [innerParameterCount(group.architecture), memberSize(group)];
  for (const [k, { index, offset }] of group.members.entries()) {
    own.set(parameters.subarray(offset, offset + size), k * stride);
    if (group.capped) own.set(CAP, k * stride + size);
    own[group.members.length * stride + k] = parameters[model.innerCount + index];
  }
  return own;
}

export function networkOf(model: Model, parameters: Float64Array): Network {
  const subnetworks = new Array<Subnetwork>(model.subnetworks);
  for (const group of model.groups) {
    const own = unflatten(group.architecture, gather(model, group, parameters)).subnetworks;
    for (const [k, { coefficient, layers }] of own.entries()) {
      subnetworks[group.members[k].index] = { coefficient, layers: group.capped ? layers.slice(0, -1) : layers };
    }
  }
  return { subnetworks };
}
