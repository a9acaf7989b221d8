// The operations of activations on strips.
import { ONE, type Strip, square, ZERO } from "../../../../arithmetic/strips/strip.js";
import { strips } from "../../../../arithmetic/strips/strip-arithmetic.js";
import { neuronArithmeticOf } from "../../../../network/forward.js";
import { type ElementaryFunction, elementaryIn, type SlopedArithmetic } from "../../../../network/neuron-arithmetic.js";

export type Side = "negative" | "positive" | "undecided";

function sideOf({ lo, hi }: Strip): Side {
  if (hi <= 0) return "negative";
  return lo >= 0 ? "positive" : "undecided";
}

const plain = neuronArithmeticOf<Strip>(strips);

/** Each relu and step takes the next side from a list. Past the list's end it decides for itself, and adds to the list. */
export class StripNeurons implements SlopedArithmetic<Strip> {
  readonly keepsConstants = true;
  readonly linearCombination = plain.linearCombination;
  readonly tanh = strips.tanh;
  private sides: Side[] = [];
  private next = 0;

  /** Starts again at the head of this list. */
  follow(sides: Side[]): void {
    this.sides = sides;
    this.next = 0;
  }

  private side(argument: Strip): Side {
    this.sides[this.next] ??= sideOf(argument);
    return this.sides[this.next++];
  }

  /** An activation has one argument, so a strip that is met twice is the same quantity. */
  mul(a: Strip, b: Strip): Strip {
    return a === b ? square(a) : strips.mul(a, b);
  }

  elementary(name: ElementaryFunction): (argument: Strip) => Strip {
    return elementaryIn(plain, name);
  }

  tanhSlope(tanh: Strip): Strip {
    return strips.sub(ONE, square(tanh));
  }

  relu(argument: Strip): Strip {
    const side = this.side(argument);
    if (side === "undecided") return strips.max(argument, ZERO);
    return side === "positive" ? argument : ZERO;
  }

  step(argument: Strip): Strip {
    const side = this.side(argument);
    if (side === "undecided") return strips.step(argument);
    return side === "positive" ? ONE : ZERO;
  }
}
