// The operators that act on each entry, with broadcasting.
import { quote } from "../../../core/input-error.js";
import type { Activation } from "../../activations.js";
import { ModelFault } from "../faults.js";
import { ATTRIBUTE } from "../schema.js";
import type { Tensor } from "../tensor.js";
import type { Term, TermBuilder } from "../terms.js";
import { type Call, type Operator, type Operators, wholeNumberOf } from "./call.js";

function unary(apply: (terms: TermBuilder, x: Term) => Term): Operator {
  return { mostInputs: 1, run: (call, { tensors, terms }) => tensors.map(call.input(0), (x) => apply(terms, x)) };
}

const activation = (name: Activation) => unary((terms, x) => terms.activate(name, x));

/** A function with the parameter `alpha`, and its default. */
function withAlpha(usual: number, apply: (terms: TermBuilder, x: Term, alpha: number) => Term): Operator {
  return {
    mostInputs: 1,
    attributes: ["alpha"],
    run(call, { tensors, terms }) {
      const alpha = call.float("alpha", usual);
      return tensors.map(call.input(0), (x) => apply(terms, x, alpha));
    },
  };
}

function binary(combine: (terms: TermBuilder, a: Term, b: Term, call: Call) => Term): Operator {
  return {
    mostInputs: 2,
    run: (call, { tensors, terms }) =>
      tensors.broadcast([call.input(0), call.input(1)], ([a, b]) => combine(terms, a, b, call)),
  };
}

function variadic(combine: (terms: TermBuilder, entries: Term[]) => Term): Operator {
  return {
    mostInputs: Infinity,
    run: (call, { tensors, terms }) => tensors.broadcast(call.inputs(), (entries) => combine(terms, entries)),
  };
}

function quotient(terms: TermBuilder, a: Term, b: Term, call: Call): Term {
  if (!call.input(0).isInteger || b === 0) return terms.divide(a, b);
  return Number(BigInt(wholeNumberOf(a)) / BigInt(wholeNumberOf(b)));
}

/** x where it is positive, and slope * x elsewhere. */
function leaky(terms: TermBuilder, x: Term, slope: Term): Term {
  const positivePart = terms.activate("relu", x);
  return terms.add(positivePart, terms.multiply(slope, terms.subtract(x, positivePart)));
}

function elu(terms: TermBuilder, x: Term, alpha: number): Term {
  const positivePart = terms.activate("relu", x);
  const exponential = terms.activate("exp", terms.subtract(x, positivePart));
  return terms.add(positivePart, terms.multiply(alpha, terms.subtract(exponential, 1)));
}

/** (e^x + sign e^-x) / 2. */
function hyperbolic(sign: number): Operator {
  return unary((terms, x) =>
    terms.dot([terms.activate("exp", x), terms.activate("exp", terms.subtract(0, x))], [0.5, sign / 2]),
  );
}

function geluForm(call: Call): Activation {
  const form = call.attribute("approximate")?.text(ATTRIBUTE.text) ?? "none";
  if (form === "none") return "gelu";
  if (form === "tanh") return "gelu-tanh";
  throw new ModelFault(`its approximation ${quote(form)} is unknown`);
}

const clip: Operator = {
  mostInputs: 3,
  attributes: ["min", "max"],
  run(call, { tensors, terms }) {
    const limit = (name: string, position: number): Tensor | undefined =>
      call.attribute(name) ? { shape: [], entries: [call.float(name, 0)] } : call.optionalInput(position);
    const least = limit("min", 1);
    const most = limit("max", 2);
    const raised = least
      ? tensors.broadcast([call.input(0), least], ([x, bound]) => terms.max(x, bound))
      : call.input(0);
    return most ? tensors.broadcast([raised, most], ([x, bound]) => terms.min(x, bound)) : raised;
  },
};

export const elementwiseOperators: Operators = {
  Add: binary((terms, a, b) => terms.add(a, b)),
  Sub: binary((terms, a, b) => terms.subtract(a, b)),
  Mul: binary((terms, a, b) => terms.multiply(a, b)),
  Div: binary(quotient),
  Pow: binary((terms, a, b) => terms.power(a, b)),
  Sum: variadic((terms, entries) => terms.sum(entries)),
  Max: variadic((terms, entries) => entries.reduce((a, b) => terms.max(a, b))),
  Min: variadic((terms, entries) => entries.reduce((a, b) => terms.min(a, b))),
  Clip: clip,
  Neg: unary((terms, x) => terms.subtract(0, x)),
  Abs: unary((terms, x) => leaky(terms, x, -1)),
  Reciprocal: unary((terms, x) => terms.divide(1, x)),
  Sqrt: activation("sqrt"),
  Exp: activation("exp"),
  Log: activation("ln"),
  Sin: activation("sin"),
  Cos: activation("cos"),
  Tan: unary((terms, x) => terms.divide(terms.activate("sin", x), terms.activate("cos", x))),
  Atan: activation("atan"),
  Sinh: hyperbolic(-1),
  Cosh: hyperbolic(1),
  Tanh: activation("tanh"),
  Erf: activation("erf"),
  Sigmoid: activation("sigmoid"),
  Softplus: activation("softplus"),
  Relu: activation("relu"),
  LeakyRelu: withAlpha(0.01, leaky),
  PRelu: binary(leaky),
  Elu: withAlpha(1, elu),
  Gelu: {
    mostInputs: 1,
    attributes: ["approximate"],
    run: (call, tools) => activation(geluForm(call)).run(call, tools),
  },
  Swish: withAlpha(1, (terms, x, alpha) => terms.multiply(x, terms.activate("sigmoid", terms.multiply(x, alpha)))),
  Mish: unary((terms, x) => terms.multiply(x, terms.activate("tanh", terms.activate("softplus", x)))),
};
