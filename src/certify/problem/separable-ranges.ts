// Interval evaluation that keeps sums and products of functions of one variable apart. Each such function is enclosed on
// several pieces of its interval, which in high dimension does what subdividing the whole box cannot.
import {
  add,
  intersection,
  mul,
  neg,
  ONE,
  powInt,
  type Strip,
  strip,
  sub,
  ZERO,
} from "../../arithmetic/strips/strip.js";
import { strips } from "../../arithmetic/strips/strip-arithmetic.js";
import { operation, prepare } from "../../formula/evaluate.js";
import { lastUses, type Tape, type TapeStep } from "../../formula/tape.js";
import type { Ball, Bounds } from "../../problems/domain.js";

/** A function of one variable, on each piece of that variable's interval and on all of it. */
interface Part {
  readonly pieces: readonly Strip[];
  readonly whole: Strip;
}

type Join = "add" | "mul";

/** The sum or the product of `rest` and one part for each of some axes. */
interface Separated {
  readonly join: Join;
  readonly rest: Strip;
  readonly parts: ReadonlyMap<number, Part>;
  range?: Strip;
}

type Operation = (...operands: Strip[]) => Strip;

const JOINS = { add, mul };
const NEUTRAL = { add: ZERO, mul: ONE };
const NO_PARTS: ReadonlyMap<number, Part> = new Map();
/** Lagrange multipliers to try on a ball, in units of a part's width over the squared radius. */
const MULTIPLIERS = [1 / 16, 1 / 4, 1, 2, 4];

const hull = (a: Strip, b: Strip) => strip(Math.min(a.lo, b.lo), Math.max(a.hi, b.hi));
const partOf = (pieces: readonly Strip[]): Part => ({ pieces, whole: pieces.reduce(hull) });
const plain = (range: Strip): Separated => ({ join: "add", rest: range, parts: NO_PARTS, range });

function alongAxis(axis: number, pieces: readonly Strip[]): Separated {
  const part = partOf(pieces);
  return { join: "add", rest: ZERO, parts: new Map([[axis, part]]), range: part.whole };
}

function piecesOf([low, high]: Bounds[number], count: number): Strip[] {
  const end = (index: number) => (index === count ? high : Math.min(high, low + ((high - low) * index) / count));
  return Array.from({ length: count }, (_, index) => strip(end(index), end(index + 1)));
}

/** Encloses every step of a tape on boxes, or on their intersections with a ball. */
export class SeparableRanges {
  /** The interval operations so far. */
  work = 0;
  private readonly constants: readonly Strip[];
  private readonly program: { position: number; step: TapeStep; apply?: Operation }[] = [];
  /** For each axis and piece, the squared distance from the ball's centre along that axis. */
  private squaredOffsets: Strip[][] = [];

  constructor(
    tape: Tape,
    private readonly pieceCount: number,
    private readonly ball?: Ball,
  ) {
    this.constants = prepare(tape, strips).results;
    for (const [position, use] of lastUses(tape).entries()) {
      const step = tape.steps[position];
      if (use < 0) continue;
      const apply = step.kind === "apply" && !step.fixed ? operation(step.name, strips) : undefined;
      this.program.push({ position, step, apply });
    }
  }

  /** Returns the range of the step at a position. `bounds` has an interval for each of the tape's variables. */
  on(bounds: Bounds): (position: number) => Strip {
    const piecesAlong = (axis: number) => piecesOf(bounds[axis], this.pieceCount);
    this.squaredOffsets = (this.ball?.center ?? []).map((centre, axis) =>
      piecesAlong(axis).map((piece) => powInt(sub(piece, strip(centre)), 2)),
    );
    const values: Separated[] = [];
    for (const { position, step, apply } of this.program) {
      const operands = step.operands.map((operand) => values[operand]);
      this.work++;
      if (step.fixed) {
        values[position] = plain(this.constants[position]);
      } else if (step.kind === "input") {
        const [low, high] = bounds[step.index];
        values[position] = low === high ? plain(strip(low)) : alongAxis(step.index, piecesAlong(step.index));
      } else if (step.kind === "power") {
        values[position] = this.power(operands[0], step.exponent);
      } else if (step.kind === "apply" && apply) {
        values[position] = this.applied(step.name, apply, operands);
      }
    }
    return (position) => this.rangeOf(values[position]);
  }

  private applied(name: string, apply: Operation, operands: readonly Separated[]): Separated {
    const [a, b] = operands;
    const result = this.onOneAxis(apply, operands);
    if (result) return result;
    if (name === "add" || name === "mul") return this.joined(name, a, b);
    if (name === "neg") return this.negated(a);
    if (name === "sub") return this.joined("add", a, this.negated(b));
    if (name === "div") return this.joined("mul", a, this.power(b, -1));
    return plain(apply(...operands.map((operand) => this.rangeOf(operand))));
  }

  /** The result piece by piece, unless the operands have parts on several axes. */
  private onOneAxis(apply: Operation, operands: readonly Separated[]): Separated | undefined {
    if (operands.some(({ parts }) => parts.size > 1)) return undefined;
    const [axis, ...others] = operands.flatMap(({ parts }) => [...parts.keys()]);
    if (axis === undefined) return plain(apply(...operands.map(({ rest }) => rest)));
    if (others.some((other) => other !== axis)) return undefined;
    const onPiece = ({ join, rest, parts }: Separated, index: number) => {
      const piece = parts.get(axis)?.pieces[index];
      if (!piece) return rest;
      return rest === NEUTRAL[join] ? piece : JOINS[join](rest, piece);
    };
    const pieces: Strip[] = [];
    for (let index = 0; index < this.pieceCount; index++) {
      pieces.push(apply(...operands.map((operand) => onPiece(operand, index))));
    }
    this.work += this.pieceCount;
    return alongAxis(axis, pieces);
  }

  private mapped({ join, rest, parts }: Separated, apply: Operation): Separated {
    this.work += parts.size * this.pieceCount;
    const entries = [...parts].map(
      ([axis, { pieces }]) => [axis, partOf(pieces.map((piece) => apply(piece)))] as const,
    );
    return { join, rest: apply(rest), parts: new Map(entries) };
  }

  private negated(a: Separated): Separated {
    return a.join === "add" ? this.mapped(a, neg) : { join: "mul", rest: neg(a.rest), parts: a.parts };
  }

  private power(base: Separated, exponent: number): Separated {
    const raise = (a: Strip) => powInt(a, exponent);
    return this.onOneAxis(raise, [base]) ?? this.mapped(this.joinedBy("mul", base), raise);
  }

  /** The same value as a sum or as a product. */
  private joinedBy(join: Join, a: Separated): Separated {
    if (a.join === join) return a;
    if (a.parts.size === 1 && a.rest === NEUTRAL[a.join]) return { join, rest: NEUTRAL[join], parts: a.parts };
    return { join, rest: this.rangeOf(a), parts: NO_PARTS };
  }

  private joined(join: Join, left: Separated, right: Separated): Separated {
    const a = this.joinedBy(join, left);
    const b = this.joinedBy(join, right);
    const apply = JOINS[join];
    const parts = new Map(a.parts);
    for (const [axis, part] of b.parts) {
      const known = parts.get(axis);
      parts.set(axis, known ? partOf(known.pieces.map((piece, index) => apply(piece, part.pieces[index]))) : part);
      if (known) this.work += this.pieceCount;
    }
    this.work += parts.size / 2;
    return { join, rest: apply(a.rest, b.rest), parts };
  }

  private rangeOf(value: Separated): Strip {
    if (value.range) return value.range;
    let range = value.rest;
    for (const { whole } of value.parts.values()) range = JOINS[value.join](range, whole);
    this.work += value.parts.size;
    if (this.ball && value.join === "add" && value.parts.size > 1) {
      const onBall = strip(-this.mostOnBall(this.negated(value), this.ball), this.mostOnBall(value, this.ball));
      range = intersection(range, onBall);
    }
    value.range = range;
    return range;
  }

  /** On the ball, the sum of the f_i is at most m r^2 plus the sum of the maxima of f_i - m (x_i - c_i)^2, for any m >= 0. */
  private mostOnBall({ rest, parts }: Separated, { radius }: Ball): number {
    const squaredRadius = powInt(strip(radius), 2);
    const widest = Math.max(...[...parts.values()].map(({ whole }) => whole.hi - whole.lo));
    const bounds = MULTIPLIERS.map((share) => {
      const multiplier = strip((share * widest) / squaredRadius.hi);
      let sum = add(rest, mul(multiplier, squaredRadius));
      for (const [axis, { pieces }] of parts) {
        const penalised = pieces.map((piece, index) => sub(piece, mul(multiplier, this.squaredOffsets[axis][index])));
        sum = add(sum, penalised.reduce(hull));
      }
      return sum.hi;
    });
    this.work += MULTIPLIERS.length * parts.size * this.pieceCount;
    return Math.min(...bounds);
  }
}
