import { Rational } from "../../../arithmetic/exact/rational.js";
import { cos, reciprocal, sin } from "./functions.js";
import {
  type Atom,
  add,
  addAll,
  atomsWithin,
  constant,
  keyOf,
  mapTerms,
  multiply,
  negated,
  type Sum,
  subtract,
  sumOf,
  term,
  type Variable,
} from "./sum.js";
import { Stuck, shared } from "./workspace.js";

/** The slope of an atom in its operand. */
function outerSlope(atom: Atom): Sum {
  const [operand] = atom.operands;
  switch (atom.kind) {
    case "bracket":
      return constant(1);
    case "exp":
      return sumOf(atom);
    case "log":
      return reciprocal(operand);
    case "tanh":
      return subtract(constant(1), sumOf(atom, Rational.of(2)));
    case "atan":
      return reciprocal(add(constant(1), multiply(operand, operand)));
    case "sin":
      return cos(operand);
    case "cos":
      return negated(sin(operand));
    default:
      throw new Stuck(`${atom.kind} has no derivative`);
  }
}

function slopeOfAtom(atom: Atom, variable: Variable): Sum {
  if (atom === variable) return constant(1);
  return shared(`slope of ${atom.id} in ${variable.id}`, () =>
    multiply(outerSlope(atom), derivative(atom.operands[0], variable)),
  );
}

/** It is defined, and is the derivative, wherever the sum is smooth. */
export function derivative(sum: Sum, variable: Variable): Sum {
  return shared(`derivative of ${keyOf(sum)} in ${variable.id}`, () =>
    mapTerms(sum, (powers, coefficient) => {
      const moving = [...powers].filter(([atom]) => atomsWithin(atom).has(variable));
      return addAll(
        moving.map(([atom, exponent]) => {
          const lowered = new Map(powers).set(atom, exponent.sub(Rational.ONE));
          return multiply(term(lowered, coefficient.mul(exponent)), slopeOfAtom(atom, variable));
        }),
      );
    }),
  );
}
