// Runs a formula, with its gradient, on a real cell, and finds the branch that each jump and kink takes there.
import { type Jet, JetArithmetic } from "../../../../arithmetic/jet.js";
import { sechSquared } from "../../../../arithmetic/strips/elementary.js";
import {
  hasNoBound,
  intersection,
  isFiniteStrip,
  leastSize,
  NO_BOUND,
  type Strip,
  strip,
} from "../../../../arithmetic/strips/strip.js";
import { strips } from "../../../../arithmetic/strips/strip-arithmetic.js";
import type { Tape } from "../../../../formula/tape.js";
import { LowestCorners, slopeOfLength } from "./roots.js";
import { FormulaSteps, type Operation, type Step } from "./steps.js";
import { type SwitchedProduct, switchedProducts } from "./switches.js";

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

const isRoot = ({ name }: { name?: string }) => name === "sqrt" || name === "pow";

/** For a quantity that is not negative on the real cell. Off the real axis that says nothing. */
const withoutNegatives = (a: Strip): Strip => (a.im === 0 && a.lo < 0 ? strip(0, a.hi) : a);

export class FormulaBranches {
  private readonly jets: StripJets;
  private readonly onJets: FormulaSteps<SlopedStrip>;
  private readonly onStrips: FormulaSteps<Strip>;
  private readonly hasBranches: boolean;
  private readonly hasRoots: boolean;
  private readonly corners: LowestCorners;
  private readonly switched: ReadonlyMap<number, SwitchedProduct>;

  constructor(
    private readonly tape: Tape,
    dimension: number,
  ) {
    this.jets = new StripJets(strips, dimension, 1);
    this.onJets = new FormulaSteps(tape, this.jets);
    this.onStrips = new FormulaSteps<Strip>(tape, strips);
    this.hasBranches = this.onStrips.steps.some(
      ({ name }) => JUMPS.has(name) || name === "abs" || name === "min" || name === "max",
    );
    this.hasRoots = this.onStrips.steps.some(isRoot);
    this.corners = new LowestCorners(tape);
    this.switched = switchedProducts(tape);
  }

  /** The range and the slopes on the closed cell. */
  onClosedCell(cell: readonly Strip[]): SlopedStrip {
    return this.run(cell, "closed").result;
  }

  /** The formula on strips, with every branch that is decided on the open cell kept, wherever the strips lie. */
  continuedFrom(cell: readonly Strip[]): (region: readonly Strip[]) => Strip {
    const nonNegative = this.hasRoots ? this.run(cell, "closed").nonNegative : new Set<number>();
    const branches = this.hasBranches ? this.run(cell, "open", nonNegative).branches : [];
    const steps = this.onStrips.steps.map((step, index): Step<Strip> => {
      if (nonNegative.has(step.position)) return { ...step, apply: (a, b) => step.apply(withoutNegatives(a), b) };
      const branch = branches[index];
      return branch === undefined ? step : { ...step, apply: operationOf(branch, strips) };
    });
    return (region) => this.onStrips.valueAt(region, steps);
  }

  /** `nonNegative` holds the roots whose argument only seems to be negative. A run on the closed cell finds them. */
  private run(cell: readonly Strip[], extent: "open" | "closed", nonNegative = new Set<number>()) {
    const { jets, onJets } = this;
    const branches: (Branch | undefined)[] = [];
    const steps = onJets.steps.map((step, index): Step<SlopedStrip> => {
      const product = this.switched.get(step.position);
      if (product) return { ...step, apply: (a, b) => this.switchedProduct(step, product, a, b) };
      if (isRoot(step)) {
        const apply: Operation<SlopedStrip> = (a, b) => {
          const isInDoubt = extent === "closed" && a.value.lo < 0 && a.value.hi >= 0 && isFiniteStrip(a.value);
          if (isInDoubt && this.corners.isNonNegative(step.first, a.gradient, cell)) nonNegative.add(step.position);
          return this.root(step, nonNegative.has(step.position) ? { ...a, value: withoutNegatives(a.value) } : a, b);
        };
        return { ...step, apply };
      }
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
    return { result: onJets.valueAt(jets.variables(cell), steps), branches, nonNegative };
  }

  private root(step: Step<SlopedStrip>, a: SlopedStrip, b: SlopedStrip): SlopedStrip {
    const plain = step.apply(a, b);
    const isSquareRoot = step.name === "sqrt" || (this.jets.isConstant(b) && b.value.lo === 0.5 && b.value.hi === 0.5);
    if (!isSquareRoot || this.jets.isConstant(a)) return plain;
    const gradient = plain.gradient.map((slope, axis) => {
      const steepest = slopeOfLength(this.tape, this.onJets.results, step.first, axis);
      return intersection(slope, strip(-steepest, steepest));
    });
    return { ...plain, gradient };
  }

  /** Along a line on which the switch's argument is continuous, the product is too, and the switch adds no slope. */
  private switchedProduct(
    step: Step<SlopedStrip>,
    product: SwitchedProduct,
    a: SlopedStrip,
    b: SlopedStrip,
  ): SlopedStrip {
    const plain = step.apply(a, b);
    const [vanishing, level] = product.vanishing === step.first ? [a, b] : [b, a];
    const argument = this.onJets.results[product.argument];
    const gradient = plain.gradient.map((slope, axis) => {
      const isContinuous = isFiniteStrip(argument.value) && isFiniteStrip(argument.gradient[axis]);
      return isContinuous ? intersection(slope, strips.mul(level.value, vanishing.gradient[axis])) : slope;
    });
    return { ...plain, gradient };
  }
}

/** A value that may jump has no slope, except along an axis on which its argument does not depend. */
function jumping(value: Strip, argument: SlopedStrip): SlopedStrip {
  const gradient = argument.gradient.map(({ lo, hi }) => (lo === 0 && hi === 0 ? strip(0) : NO_BOUND));
  return { value, gradient, laplacian: undefined };
}
