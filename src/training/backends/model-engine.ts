// Chooses a backend, and runs on it a model whose sub-networks may differ in shape.
import { innerParameterCount } from "../../network/flat.js";
import { gather, type Model, memberSize } from "../../network/model.js";
import {
  type Backend,
  type Engine,
  type EngineOptions,
  type Field,
  orderOf,
  type PerPoint,
  type Term,
} from "./backend.js";
import { referenceBackend } from "./reference.js";
import { atPoint, pointCount, sliceOf } from "./terms.js";
import { tfjsBackend } from "./tfjs.js";
import { wasmBackend } from "./wasm/backend.js";

export const backendNames = ["wasm", "reference", "tfjs"] as const;

const backends: Record<Backend["name"], Backend> = {
  wasm: wasmBackend,
  reference: referenceBackend,
  tfjs: tfjsBackend,
};

export async function loadBackend(name: Backend["name"]): Promise<Backend> {
  return backends[name];
}

function fieldOf(partNamed: (part: keyof Field) => Float64Array): Field {
  return { value: partNamed("value"), gradient: partNamed("gradient"), laplacian: partNamed("laplacian") };
}

function sumOf([first, ...others]: readonly Field[]): Field {
  return fieldOf((part) => first[part].map((entry, at) => others.reduce((sum, other) => sum + other[part][at], entry)));
}

function differenceOf(total: Field, taken: Field): Field {
  return fieldOf((part) => total[part].map((entry, at) => entry - taken[part][at]));
}

/** The term as a function of v, where u = v + rest. It drops the constant linear * rest. */
function shifted(term: Term, rest: Field): Term {
  const { value, gradient, residual, linear } = term.density;
  const remaining = (target: PerPoint | undefined, taken: Float64Array) =>
    taken.map((entry, at) => atPoint(target, at) - entry);
  const operatorOnRest = () => rest.value.map((u, at) => rest.laplacian[at] - atPoint(residual?.reaction, at) * u);
  const density = {
    value: value && { ...value, target: remaining(value.target, rest.value) },
    gradient: gradient && { ...gradient, target: remaining(gradient.target, rest.gradient) },
    residual: residual && { ...residual, target: remaining(residual.target, operatorOnRest()) },
    linear,
  };
  return { ...term, density };
}

/** An engine for a whole model. With several shapes, each has an engine, to which the others' sum is data. */
export async function createEngine(backend: Backend, model: Model, options: EngineOptions): Promise<Engine> {
  const { groups, dimension, innerCount } = model;
  if (groups.length === 1 && !groups[0].endsInIdentity) return backend.create(groups[0].architecture, options);
  const engines: Engine[] = [];
  for (const { architecture } of groups) engines.push(await backend.create(architecture, { ...options, threads: 1 }));
  const shares = (parameters: Float64Array) => groups.map((group) => gather(model, group, parameters));

  function lossAndGradient(parameters: Float64Array, batch: readonly Term[], gradient: Float64Array): number {
    const own = shares(parameters);
    const terms = batch.map((term) => sliceOf(term, dimension, 0, pointCount(term, dimension)));
    const fields = terms.map(({ points, density }) =>
      engines.map((engine, g) => engine.evaluate(own[g], points, orderOf(density))),
    );
    const totals = fields.map(sumOf);
    let loss = 0;
    for (const [g, group] of groups.entries()) {
      const rests = totals.map((total, t) => differenceOf(total, fields[t][g]));
      const shiftedTerms = terms.map((term, t) => shifted(term, rests[t]));
      const slopes = new Float64Array(own[g].length);
      // Every group finds the same loss, once the constant that `shifted` drops is put back.
      loss = engines[g].lossAndGradient(own[g], shiftedTerms, slopes);
      for (const [t, { weight, density }] of terms.entries()) {
        loss = rests[t].value.reduce(
          (sum, entry, at) => sum + atPoint(weight, at) * atPoint(density.linear, at) * entry,
          loss,
        );
      }
      const stride = innerParameterCount(group.architecture);
      for (const [k, { index, offset }] of group.members.entries()) {
        gradient.set(slopes.subarray(k * stride, k * stride + memberSize(group)), offset);
        gradient[innerCount + index] = slopes[group.members.length * stride + k];
      }
    }
    return loss;
  }

  return {
    lossAndGradient,
    loss: (parameters, terms) => lossAndGradient(parameters, terms, new Float64Array(parameters.length)),
    evaluate: (parameters, points, order) =>
      sumOf(shares(parameters).map((own, g) => engines[g].evaluate(own, points, order))),
    features: (parameters, points, order) => {
      const fields = shares(parameters).map((own, g) => engines[g].features(own, points, order));
      return fieldOf((part) => {
        const length = fields[0][part].length / groups[0].members.length;
        const all = new Float64Array(length * model.subnetworks);
        for (const [g, { members }] of groups.entries()) {
          for (const [k, { index }] of members.entries())
            all.set(fields[g][part].subarray(k * length, (k + 1) * length), index * length);
        }
        return all;
      });
    },
    dispose: () => {
      for (const engine of engines) engine.dispose();
    },
  };
}
