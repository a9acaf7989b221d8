// Any network as one vector for training. Its sub-networks are grouped by shape, since a backend runs one shape.
import type { Place } from "../core/phrase.js";
import {
  type Architecture,
  checkKernelDepth,
  flatten,
  innerParameterCount,
  irregularity,
  parameterCount,
  unflatten,
} from "./flat.js";
import type { Layer, Network, Subnetwork } from "./network.js";

/** Sub-networks of one shape, and where each lies in the model's vector. */
export interface Group {
  architecture: Architecture;
  /** The last layer is not linear, so the architecture ends in an identity that is no part of the model. */
  endsInIdentity: boolean;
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
const IDENTITY_PARAMETERS = [1, 0];

export const memberSize = ({ architecture, endsInIdentity }: Group) =>
  innerParameterCount(architecture) - (endsInIdentity ? IDENTITY_PARAMETERS.length : 0);

export function uniformModel(architecture: Architecture): Model {
  const { dimension, subnetworks } = architecture;
  const size = innerParameterCount(architecture);
  const members = Array.from({ length: subnetworks }, (_, index) => ({ index, offset: index * size }));
  return {
    dimension,
    subnetworks,
    innerCount: subnetworks * size,
    groups: [{ architecture, endsInIdentity: false, members }],
  };
}

const IDENTITY: Layer = { weights: [[1]], biases: [0], activation: "linear" };

/** Any network as a model, with its parameters. Sub-networks keep their own shapes and their order. */
export function modelOf(network: Network, place: Place): { model: Model; parameters: Float64Array } {
  checkKernelDepth(network, place);
  if (!irregularity(network)) {
    const { architecture, parameters } = flatten(network, place);
    return { model: uniformModel(architecture), parameters };
  }
  const groups = new Map<string, Group>();
  const inner: number[] = [];
  for (const [index, { coefficient, layers }] of network.subnetworks.entries()) {
    const endsInIdentity = layers[layers.length - 1].activation !== "linear";
    const withLinearOutput = endsInIdentity ? [...layers, IDENTITY] : layers;
    const flat = flatten({ subnetworks: [{ coefficient, layers: withLinearOutput }] }, place);
    const key = JSON.stringify([flat.architecture.hidden, endsInIdentity]);
    const group = groups.get(key) ?? { architecture: flat.architecture, endsInIdentity, members: [] };
    groups.set(key, group);
    group.members.push({ index, offset: inner.length });
    group.architecture.subnetworks = group.members.length;
    for (const weight of flat.parameters.subarray(0, memberSize(group))) inner.push(weight);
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
  const share = new Float64Array(parameterCount(group.architecture));
  const stride = innerParameterCount(group.architecture);
  const size = memberSize(group);
  for (const [k, { index, offset }] of group.members.entries()) {
    share.set(parameters.subarray(offset, offset + size), k * stride);
    if (group.endsInIdentity) share.set(IDENTITY_PARAMETERS, k * stride + size);
    share[group.members.length * stride + k] = parameters[model.innerCount + index];
  }
  return share;
}

export function networkOf(model: Model, parameters: Float64Array): Network {
  const subnetworks = new Array<Subnetwork>(model.subnetworks);
  for (const group of model.groups) {
    const share = unflatten(group.architecture, gather(model, group, parameters)).subnetworks;
    for (const [k, { coefficient, layers }] of share.entries()) {
      subnetworks[group.members[k].index] = {
        coefficient,
        layers: group.endsInIdentity ? layers.slice(0, -1) : layers,
      };
    }
  }
  return { subnetworks };
}
