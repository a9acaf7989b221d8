// Problems that are made from a solution, which is then withheld.
import { float64 } from "../../src/arithmetic/float64.js";
import { JetArithmetic } from "../../src/arithmetic/jet.js";
import { toText } from "../../src/formula/text.js";
import { compileNetwork } from "../../src/network/forward.js";
import { solutionErrors } from "../../src/problems/errors.js";
import { checkProblem } from "../../src/problems/read.js";

const isOneNeuron = ({ layers: [first, last, ...rest] }) =>
  rest.length === 0 &&
  first.activation === "tanh" &&
  first.biases.length === 1 &&
  last.weights[0][0] === 1 &&
  !last.biases[0];

/** A sum of single neurons by Math.tanh, which is many times quicker than the generic forward pass. */
function neuronSum({ subnetworks }, dimension, points) {
  const value = new Float64Array(points.length / dimension);
  const gradient = new Float64Array(points.length);
  for (const { coefficient, layers } of subnetworks) {
    const weights = Float64Array.from(layers[0].weights[0]);
    const bias = layers[0].biases[0];
    for (let index = 0; index < value.length; index++) {
      let argument = bias;
      for (let axis = 0; axis < dimension; axis++) argument += weights[axis] * points[index * dimension + axis];
      const tanh = Math.tanh(argument);
      value[index] += coefficient * tanh;
      const slope = coefficient * (1 - tanh * tanh);
      for (let axis = 0; axis < dimension; axis++) gradient[index * dimension + axis] += slope * weights[axis];
    }
  }
  return { value, gradient };
}

/** The equation alone, and the true H^1 errors of a network by code that the solver does not use. */
export function hide(domain, w, kind, exact) {
  const problem = checkProblem({ domain, w, h: "auto", [kind]: "auto", exact });
  const { dimension } = problem.domain;
  const jets = new JetArithmetic(float64, dimension, 1);
  const byJets = (forward) => (points) => {
    const values = Array.from({ length: points.length / dimension }, (_, index) =>
      forward(jets.variables([...points.subarray(index * dimension, (index + 1) * dimension)])),
    );
    const gradient = Float64Array.from(values.flatMap((jet) => jet.gradient));
    return { value: Float64Array.from(values, (jet) => jet.value), gradient };
  };
  function errorOf(network) {
    const evaluate = network.subnetworks.every(isOneNeuron)
      ? (points) => neuronSum(network, dimension, points)
      : byJets(compileNetwork(network, jets));
    return solutionErrors(problem, evaluate, { points: 2048 }).h1;
  }
  return {
    source: { domain, w, h: toText(problem.h), [kind]: toText(problem.boundary.value) },
    dimension,
    norm: errorOf({ subnetworks: [] }),
    errorOf,
  };
}

/** A box or a ball of any size and place, a variable w, and a solution that is no sum of one-variable functions. */
export function generatedProblem(stream, dimension, kind) {
  const number = (low, high) => Number(stream.uniform(low, high).toFixed(2));
  const size = [0.02, 1, 1, 30][stream.index(4)];
  const centre = Array.from({ length: dimension }, () => size * number(-5, 5));
  const domain = stream.index(2)
    ? { ball: { center: centre, radius: size } }
    : { box: centre.map((middle) => [middle - size * number(0.3, 1), middle + size * number(0.3, 1)]) };
  const form = () =>
    centre.map((middle, axis) => `(${number(-1, 1)})*(x${axis + 1} - (${middle}))/${size}`).join(" + ");
  const w = `${[0.05, 1, 40][stream.index(3)]}*(${kind === "neumann" ? 2 : 1} + sin(${form()}))`;
  return hide(domain, w, kind, `${10 ** stream.index(4)}*(sin(1 + ${form()})*exp(${form()}) + cos(2*(${form()})))`);
}
