// Finds the products, such as (x - a) step(x - a), in which one factor vanishes wherever the other jumps.
import type { Tape, TapeStep } from "../../../../formula/tape.js";

/** A product whose other factor depends only on the sign of `argument`. Both are positions on the tape. */
export interface SwitchedProduct {
  /** It is zero wherever `argument` is. */
  readonly vanishing: number;
  readonly argument: number;
}

/** Functions that are zero only at zero, and others that are zero there. */
const ZERO_ONLY_AT_ZERO = ["neg", "abs"];
const ZERO_AT_ZERO = ["sqrt", "sin", "tanh", "atan", "erf"];

const nameOf = (step: TapeStep) => (step.kind === "apply" ? step.name : "");

/** For each step, a label. Steps with one label, such as a - b and b - a, are zero at the same points. */
function zeroLabels(steps: readonly TapeStep[]): string[] {
  const labels: string[] = [];
  for (const [position, step] of steps.entries()) {
    if (ZERO_ONLY_AT_ZERO.includes(nameOf(step))) labels.push(labels[step.operands[0]]);
    else labels.push(nameOf(step) === "sub" ? step.operands.toSorted((a, b) => a - b).join("=") : `${position}`);
  }
  return labels;
}

/** The operands that make a step zero wherever one of them is. */
function factorsOf(step: TapeStep): readonly number[] {
  const name = nameOf(step);
  if (step.kind === "power") return step.exponent > 0 ? step.operands : [];
  if (name === "div") return [step.operands[0]];
  return name === "mul" || ZERO_ONLY_AT_ZERO.includes(name) || ZERO_AT_ZERO.includes(name) ? step.operands : [];
}

/** The switched products, by position. Each is continuous if its argument and its vanishing factor are. */
export function switchedProducts({ steps }: Tape): Map<number, SwitchedProduct> {
  const labels = zeroLabels(steps);
  /** For each step that depends only on the sign of some argument, that argument. */
  const switches = new Map<number, number>();
  const products = new Map<number, SwitchedProduct>();

  function vanishesWith(position: number, argument: number): boolean {
    const factors = new Set([position]);
    for (const factor of factors) {
      if (labels[factor] === labels[argument]) return true;
      for (const operand of factorsOf(steps[factor])) factors.add(operand);
    }
    return false;
  }

  for (const [position, step] of steps.entries()) {
    const varying = step.operands.filter((operand) => !steps[operand].fixed);
    const inherited = varying.map((operand) => switches.get(operand));
    const [argument] = inherited;
    if (
      argument !== undefined &&
      inherited.every((other) => other !== undefined && labels[other] === labels[argument])
    ) {
      switches.set(position, argument);
    } else if (nameOf(step) === "step") {
      switches.set(position, step.operands[0]);
    } else if (nameOf(step) === "mul" && varying.length === 2) {
      for (const [index, argument] of inherited.entries()) {
        const vanishing = varying[1 - index];
        if (argument !== undefined && vanishesWith(vanishing, argument))
          products.set(position, { vanishing, argument });
      }
    }
  }
  return products;
}
