// A network on Taylor models: its value, or its value with its Laplacian.
import type { Arithmetic } from "../../arithmetic/arithmetic.js";
import type { Rational } from "../../arithmetic/exact/rational.js";
import { Undecided } from "../../arithmetic/faults.js";
import { type Jet, JetArithmetic } from "../../arithmetic/jet.js";
import { LARGEST_VALUE, tooLarge } from "../../arithmetic/taylor/coefficients.js";
import type { TaylorModel } from "../../arithmetic/taylor/model.js";
import type { TaylorArithmetic } from "../../arithmetic/taylor/taylor-arithmetic.js";
import { InputError } from "../../core/input-error.js";
import { slopeJumps } from "../../network/activations.js";
import { circuitOf, weightedNeurons } from "../../network/circuit.js";
import { compileNetwork, type NetworkArithmetic } from "../../network/forward.js";
import { type AnyNetwork, exactWeight, inputDimension, type Weight } from "../../network/network.js";
import type { ModelFunction } from "../search/formula-model.js";
import { NamedFault } from "../search/search.js";

const LARGEST_WEIGHT = 1e250;

type ModelJet = Jet<TaylorModel>;

/** The largest size of a weight, or 1 if that is more. */
export function largestWeight(network: AnyNetwork): number {
  let largest = 1;
  for (const { weights } of weightedNeurons(circuitOf(network))) {
    for (const weight of weights) largest = Math.max(largest, Math.abs(Number(weight)));
  }
  if (largest <= LARGEST_WEIGHT) return largest;
  throw new InputError(
    `a certificate needs weights of at most ${LARGEST_WEIGHT} in size; this network has a larger one.`,
  );
}

/** Where a slope jumps, the Laplacian holds a measure on the kink, which values almost everywhere would miss. */
export function checkLaplacian(network: AnyNetwork): void {
  const kinked = weightedNeurons(circuitOf(network)).find(({ activation }) => slopeJumps(activation).length > 0);
  if (!kinked) return;
  throw new InputError(
    `the residual needs a network whose Laplacian is a function, but the slope of ${kinked.activation} jumps.`,
  );
}

/** The type requires the optional operations too, so that every row of the table of activations can be certified. */
function networkArithmetic<T>(
  arithmetic: Arithmetic<T>,
  linearCombination: Required<NetworkArithmetic<T>>["linearCombination"],
): Required<NetworkArithmetic<T>> {
  return {
    fromNumber: (value) => arithmetic.fromNumber(value),
    fromRational: (value) => arithmetic.fromRational(value),
    add: (a, b) => arithmetic.add(a, b),
    mul: (a, b) => arithmetic.mul(a, b),
    div: (a, b) => arithmetic.div(a, b),
    max: (a, b) => arithmetic.max(a, b),
    exp: (a) => arithmetic.exp(a),
    ln: (a) => arithmetic.ln(a),
    sqrt: (a) => arithmetic.sqrt(a),
    sin: (a) => arithmetic.sin(a),
    cos: (a) => arithmetic.cos(a),
    tanh: (a) => arithmetic.tanh(a),
    atan: (a) => arithmetic.atan(a),
    erf: (a) => arithmetic.erf(a),
    linearCombination,
  };
}

function checkSize(arithmetic: TaylorArithmetic, model: TaylorModel): void {
  const { size, slope } = arithmetic.algebra.extentOf(model);
  if (!(size + slope < LARGEST_VALUE)) throw tooLarge();
}

function blamingNetwork<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (fault) {
    throw fault instanceof Undecided ? new NamedFault("the network", fault.message) : fault;
  }
}

/** It remembers the exact weights, since the network is compiled again whenever the precision rises. */
export class NetworkModels {
  private readonly exactWeights = new Map<Weight, Rational>();

  constructor(private readonly network: AnyNetwork) {}

  value(arithmetic: TaylorArithmetic): ModelFunction {
    const onModels = networkArithmetic(arithmetic, (weights, bias) => this.affine(arithmetic, weights, bias));
    let forward: ModelFunction | undefined;
    return (x) =>
      blamingNetwork(() => {
        forward ??= compileNetwork(this.network, onModels);
        const model = forward(x);
        checkSize(arithmetic, model);
        return model;
      });
  }

  jet(arithmetic: TaylorArithmetic): (x: readonly TaylorModel[]) => ModelJet {
    const jets = new JetArithmetic<TaylorModel>(arithmetic, inputDimension(this.network));
    const onJets = networkArithmetic(jets, (weights, bias) => {
      const affine = this.affine(arithmetic, weights, bias);
      const linear = this.affine(arithmetic, weights, 0);
      return (inputs) => ({
        value: affine(inputs.map(({ value }) => value)),
        gradient: Array.from({ length: jets.dimension }, (_, axis) =>
          linear(inputs.map(({ gradient }) => gradient[axis])),
        ),
        laplacian: linear(inputs.map(({ laplacian }) => laplacian)),
      });
    });
    let forward: ((x: readonly ModelJet[]) => ModelJet) | undefined;
    return (x) =>
      blamingNetwork(() => {
        forward ??= compileNetwork(this.network, onJets);
        const jet = forward(jets.variables(x));
        checkSize(arithmetic, jet.value);
        checkSize(arithmetic, jet.laplacian);
        return jet;
      });
  }

  private affine(arithmetic: TaylorArithmetic, weights: readonly Weight[], bias: Weight) {
    return arithmetic.affine(
      weights.map((weight) => this.exact(weight)),
      this.exact(bias),
    );
  }

  private exact(weight: Weight): Rational {
    const exact = this.exactWeights.get(weight) ?? exactWeight(weight);
    this.exactWeights.set(weight, exact);
    return exact;
  }
}
