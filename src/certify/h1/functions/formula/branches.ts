// Runs a formula, with its gradient, on a real cell, and finds the branch that each jump and kink takes there.
import { type Jet, JetArithmetic } from "../../../../arithmetic/jet.js";
import { sechSquared } from "../../../../arithmetic/strips/elementary.js";
import {
  hasNoBound,
  isFiniteStrip,
  leastSize,
  NO_BOUND,
  type Strip,
  strip,
} from "../../../../arithmetic/strips/strip.js";
import { strips } from "../../../../arithmetic/strips/strip-arithmetic.js";
import type { Tape } from "../../../../formula/tape.js";
import { FormulaSteps, type Operation, type Step } from "./steps.js";

export type SlopedStrip = Jet<Strip, 1>;

class StripJets extends JetArithmetic<Strip, 1> {
  override tanh(a: SlopedStrip): SlopedStrip {
    return this.chain(a, strips.tanh(a.value), () => sechSquared(a.value));
  }
}

/** What a step with branches comes to on a cell: a constant, one of its operands, or minus its operand. */
type Branch = number | "first" | "second" | "opposite";

const JUMPS: ReadonlyMap<string | undefined, (a: Strip) => Strip> = new Map([
  ["step", strips.step],
  ["floor", strips.floor],
  ["ceil", strips.ceil],
]);

function branchOfKink(name: string | undefined, a: Strip, b: Strip): Branch | undefined {
  if (name === "abs" && a.lo >= 0) return "first";
  if (name === "abs" && a.hi <= 0) return "opposite";
  if ((name !== "min" && name !== "max") || hasNoBound(a) || hasNoBound(b)) return undefined;
  if (a.lo >= b.hi) return name === "max" ? "first" : "second";
  if (b.lo >= a.hi) return name === "max" ? "second" : "first";
  return undefined;
}

/** A function that is strictly monotone along a side takes its least and greatest values only on the cell's boundary. */
function avoidsItsEnds({ gradient }: SlopedStrip, cell: readonly Strip[]): boolean {
  return gradient.some((slope, axis) => isFiniteStrip(slope) && leastSize(slope) > 0 && cell[axis].lo < cell[axis].hi);
}

/** The one value that a jump takes strictly between the ends of its argument, if it takes only one. */
function levelBetweenEnds(name: string | undefined, { lo, hi }: Strip): number | undefined {
  if (name === "step") return lo >= 0 ? 1 : undefined;
  if (Math.ceil(hi) - Math.floor(lo) !== 1) return undefined;
  return name === "floor" ? Math.floor(lo) : Math.ceil(hi);
}

function operationOf<T>(branch: Branch, arithmetic: { fromNumber(value: number): T; neg(a: T): T }): Operation<T> {
  if (branch === "first") return (a) => a;
  if (branch === "second") return (_, b) => b;
  if (branch === "opposite") return (a) => arithmetic.neg(a);
  return () => arithmetic.fromNumber(branch);
}

export class FormulaBranches {
  private readonly jets: StripJets;
  private readonly onJets: FormulaSteps<SlopedStrip>;
  private readonly onStrips: FormulaSteps<Strip>;
  private readonly hasBranches: boolean;

  constructor(tape: Tape, dimension: number) {
    this.jets = new StripJets(strips, dimension, 1);
    this.onJets = new FormulaSteps(tape, this.jets);
    this.onStrips = new FormulaSteps<Strip>(tape, strips);
    this.hasBranches = this.onStrips.steps.some(
      ({ name }) => JUMPS.has(name) || name === "abs" || name === "min" || name === "max",
    );
  }

  /** The range and the slopes on the closed cell. */
  onClosedCell(cell: readonly Strip[]): SlopedStrip {
    return this.run(cell, "closed").result;
  }

  /** The formula on strips, with every branch that is decided on the open cell kept, wherever the strips lie. */
  continuedFrom(cell: readonly Strip[]): (region: readonly Strip[]) => Strip {
    const branches = this.hasBranches ? this.run(cell, "open").branches : [];
    const steps = this.onStrips.steps.map((step, index): Step<Strip> => {
      const branch = branches[index];
      return branch === undefined ? step : { ...step, apply: operationOf(branch, strips) };
    });
    return (region) => this.onStrips.valueAt(region, steps);
  }

  private run(cell: readonly Strip[], extent: "open" | "closed") {
    const { jets, onJets } = this;
    const branches: (Branch | undefined)[] = [];
    const steps = onJets.steps.map((step, index): Step<SlopedStrip> => {
      const jump = JUMPS.get(step.name);
      const apply: Operation<SlopedStrip> = (a, b) => {
        const levels = jump?.(a.value);
        let branch = levels && levels.lo === levels.hi ? levels.lo : branchOfKink(step.name, a.value, b.value);
        if (levels && extent === "open" && avoidsItsEnds(a, cell)) branch ??= levelBetweenEnds(step.name, a.value);
        branches[index] = branch;
        if (branch !== undefined) return operationOf(branch, jets)(a, b);
        return levels ? jumping(levels, a) : step.apply(a, b);
      };
      return { ...step, apply };
    });
    return { result: onJets.valueAt(jets.variables(cell), steps), branches };
  }
}

/** A value that may jump has no slope, except along an axis on which its argument does not depend. */
function jumping(value: Strip, argument: SlopedStrip): SlopedStrip {
  const gradient = argument.gradient.map(({ lo, hi }) => (lo === 0 && hi === 0 ? strip(0) : NO_BOUND));
  return { value, gradient, laplacian: undefined };
}
