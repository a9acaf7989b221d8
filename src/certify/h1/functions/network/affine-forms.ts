/**
 * Affine forms with complex symbols. Plain intervals lose a row sum of the weights in every layer. Here the error of
 * each activation becomes a symbol, of which later layers carry signed multiples, so it cancels as the weights do.
 */
import { midpointOf, NO_BOUND, type Strip, strip } from "../../../../arithmetic/strips/strip.js";
import { above, below, up } from "../../../../arithmetic/taylor/outward.js";
import { combineRows, LONGEST_ROW, type Matrix } from "../../../../kernels/linear/row-combinations.js";
import { LARGEST_SIZE, sumRounding, UNDERFLOW } from "./dense-layers.js";

/** The forms of one pass hold about this many coefficients at most. */
const MOST_COEFFICIENTS = 4e6;
const NO_SYMBOL = -1;
const MOST_INPUTS_FOR_PRODUCTS = 3;

/**
 * centre + (the sum of coefficients times symbols) + remainder. The centre and the coefficients are real. Each symbol,
 * and the remainder, is a complex number with a bound on its real part (a width) and on its imaginary part (a height).
 */
export class AffineForm {
  centre = 0.5;
  /** Those of the inputs and their products, and then those of the symbols from `firstSymbol` on. */
  coefficients = new Float64Array(0);
  firstSymbol = 0;
  remainderWidth = 0.5;
  remainderHeight = 0.5;
  /** Bounds on all but the centre. The heights are 0 only if the form is real. */
  width = 0.5;
  height = 0.5;
  /** The symbol that stands for the remainder, once it has one. */
  ownSymbol = NO_SYMBOL;

  /** Only a form that several neurons read can cancel against itself, so only its remainder gets a symbol. */
  constructor(readonly isShared: boolean) {}

  get isBounded(): boolean {
    return Math.abs(this.centre) + this.width + this.height < LARGEST_SIZE;
  }

  toStrip(): Strip {
    if (!this.isBounded) return NO_BOUND;
    return strip(below(this.centre - this.width), above(this.centre + this.width), this.height);
  }

  /** Multiplies all but the centre. A coefficient's rounding is covered by `sumRounding` when the form is read. */
  scale(factor: number): void {
    const { coefficients } = this;
    const size = Math.abs(factor);
    for (let index = 0; index < coefficients.length; index++) coefficients[index] *= factor;
    this.remainderWidth *= size;
    this.remainderHeight *= size;
    this.width *= size;
    this.height *= size;
  }

  /** Adds to the remainder, and rounds the bounds up. A form that is not real stays so. */
  widen(width: number, height: number, isReal: boolean): void {
    this.remainderWidth = up(this.remainderWidth + width + UNDERFLOW);
    this.width = up(this.width + width + UNDERFLOW);
    this.remainderHeight = isReal ? 0 : up(this.remainderHeight + height + UNDERFLOW);
    this.height = isReal ? 0 : up(this.height + height + UNDERFLOW);
  }
}

/** At least the distance from `centre` to both ends of the real part. */
export const reachFrom = (centre: number, { lo, hi }: Strip): number => up(Math.max(hi - centre, centre - lo));

/** A combination of the inputs' offsets. The bounds on its two parts have not been rounded up. */
export interface InputPart {
  readonly coefficients: Float64Array;
  width: number;
  height: number;
}

/** The symbols of one pass through a network, and the operations that need their sizes. */
export class Symbols {
  /** Whether this pass may use `addSquare`. As with any symbol, the products must stay below LARGEST_SIZE. */
  hasProducts = false;
  private readonly widths: Float64Array;
  private readonly heights: Float64Array;
  private readonly inputPart: InputPart;
  private count = 0;
  /** The first symbols are the inputs' offsets from their centres, and then the products of two such offsets. */
  private readonly permanent: number;
  /** A form keeps the permanent symbols and at most this many of the latest others. */
  private readonly window: number;
  /** For each source of a layer, what a weight of size 1 adds to the remainder. */
  private readonly termWidths: Float64Array;
  private readonly termHeights: Float64Array;
  /** Each source's centre, and the place of its own symbol among a target's coefficients. */
  private readonly termCentres: Float64Array;
  private readonly termPlaces: Int32Array;

  constructor(
    private readonly dimension: number,
    nodes: number,
    mostSources: number,
  ) {
    const productCount = dimension <= MOST_INPUTS_FOR_PRODUCTS ? (dimension * (dimension + 1)) / 2 : 0;
    this.permanent = dimension + productCount;
    this.widths = new Float64Array(nodes + productCount);
    this.heights = new Float64Array(nodes + productCount);
    this.inputPart = { coefficients: new Float64Array(dimension), width: 0.5, height: 0.5 };
    this.termWidths = new Float64Array(mostSources);
    this.termHeights = new Float64Array(mostSources);
    this.termCentres = new Float64Array(mostSources);
    this.termPlaces = new Int32Array(mostSources);
    this.window = Math.max(0, Math.min(LONGEST_ROW - this.permanent, Math.floor(MOST_COEFFICIENTS / nodes)));
  }

  /** Starts a pass, in which the first forms are the coordinates of this region. */
  start(region: readonly Strip[], forms: readonly AffineForm[]): void {
    this.count = this.permanent;
    for (const [axis, side] of region.entries()) {
      const form = forms[axis];
      this.clear(form, this.permanent, this.permanent);
      form.centre = midpointOf(side);
      form.coefficients.fill(0);
      form.coefficients[axis] = 1;
      form.width = reachFrom(form.centre, side) + UNDERFLOW;
      form.height = side.im === 0 ? 0 : side.im + UNDERFLOW;
      this.widths[axis] = form.width;
      this.heights[axis] = form.height;
    }
    this.hasProducts = this.permanent > this.dimension;
    if (this.hasProducts) this.startProducts();
  }

  /** A square has a real part between -height^2 and width^2. Its symbol stands for its offset from the middle of that. */
  private startProducts(): void {
    const { dimension, widths, heights } = this;
    for (let i = 0, symbol = dimension; i < dimension; i++) {
      for (let j = 0; j <= i; j++, symbol++) {
        const width = widths[i] * widths[j] + heights[i] * heights[j];
        const height = widths[i] * heights[j] + heights[i] * widths[j];
        widths[symbol] = up(i === j ? width / 2 : width);
        // Every factor is 0 or at least UNDERFLOW, so a height of 0 is exact.
        heights[symbol] = height === 0 ? 0 : up(height);
        if (!(width + height < LARGEST_SIZE)) this.hasProducts = false;
      }
    }
  }

  /** The terms of a form that are multiples of the inputs. The result lasts until the next call. */
  inputPartOf({ coefficients }: AffineForm): InputPart {
    const { dimension, widths, heights, inputPart } = this;
    let width = 0;
    let height = 0;
    for (let axis = 0; axis < dimension; axis++) {
      inputPart.coefficients[axis] = coefficients[axis];
      width += Math.abs(coefficients[axis]) * widths[axis];
      height += Math.abs(coefficients[axis]) * heights[axis];
    }
    inputPart.width = width;
    inputPart.height = height;
    return inputPart;
  }

  /** Adds `factor` times the square of an input part. It goes to the products' symbols, so later layers can cancel it. */
  addSquare(form: AffineForm, factor: number, part: InputPart): void {
    const { dimension, widths, heights } = this;
    const isReal = form.height === 0;
    let shift = 0;
    for (let i = 0, symbol = dimension; i < dimension; i++) {
      for (let j = 0; j <= i; j++, symbol++) {
        const coefficient = (i === j ? 1 : 2) * factor * part.coefficients[i] * part.coefficients[j];
        form.coefficients[symbol] += coefficient;
        form.width += Math.abs(coefficient) * widths[symbol];
        form.height += Math.abs(coefficient) * heights[symbol];
        if (i === j) shift += (coefficient * (widths[i] * widths[i] - heights[i] * heights[i])) / 2;
      }
    }
    form.centre += shift;
    // Each coefficient has been rounded three times, and each term of the shift four times before the terms were summed.
    const rounding = sumRounding(dimension + 4);
    form.widen(rounding * (Math.abs(form.centre) + form.width), rounding * form.height, isReal);
  }

  private clear(form: AffineForm, firstSymbol: number, end: number): void {
    const length = this.permanent + end - firstSymbol;
    if (form.coefficients.length !== length) form.coefficients = new Float64Array(length);
    form.firstSymbol = firstSymbol;
    form.ownSymbol = NO_SYMBOL;
    form.remainderWidth = 0;
    form.remainderHeight = 0;
  }

  /** Gives symbols to the shared sources, and returns the run of symbols that their combinations keep. */
  private symbolsOf(sources: readonly AffineForm[]): { first: number; end: number } {
    let first = Infinity;
    let end = this.permanent;
    for (const source of sources) {
      const length = source.coefficients.length - this.permanent;
      if (length > 0) {
        first = Math.min(first, source.firstSymbol);
        end = Math.max(end, source.firstSymbol + length);
      }
      if (!source.isShared) continue;
      if (source.ownSymbol === NO_SYMBOL) {
        source.ownSymbol = this.count++;
        this.widths[source.ownSymbol] = source.remainderWidth;
        this.heights[source.ownSymbol] = source.remainderHeight;
      }
      first = Math.min(first, source.ownSymbol);
      end = Math.max(end, source.ownSymbol + 1);
    }
    return { first: Math.max(Math.min(first, end), end - this.window), end };
  }

  /** A source's coefficients for the symbols from `first` on. Those of earlier symbols go to its term's remainder. */
  private aligned({ coefficients, firstSymbol }: AffineForm, first: number, term: number): Float64Array {
    const { permanent } = this;
    if (firstSymbol === first || coefficients.length === permanent) return coefficients;
    const shift = firstSymbol - first;
    const moved = new Float64Array(Math.max(permanent, coefficients.length + shift));
    for (let index = 0; index < permanent; index++) moved[index] = coefficients[index];
    for (let index = permanent; index < coefficients.length; index++) {
      const symbol = firstSymbol + index - permanent;
      if (symbol >= first) {
        moved[index + shift] = coefficients[index];
      } else {
        this.termWidths[term] += Math.abs(coefficients[index]) * this.widths[symbol];
        this.termHeights[term] += Math.abs(coefficients[index]) * this.heights[symbol];
      }
    }
    return moved;
  }

  /** Sets each target to its bias plus its row of the matrix times the sources, which must be bounded. */
  combine(
    matrix: Matrix,
    biases: ArrayLike<number>,
    sources: readonly AffineForm[],
    targets: readonly AffineForm[],
  ): void {
    const { permanent, termWidths, termHeights, termCentres, termPlaces } = this;
    const { columns, entries } = matrix;
    const { first, end } = this.symbolsOf(sources);
    const rounding = sumRounding(columns);
    const isReal = sources.every(({ height }) => height === 0);
    const inputs = sources.map((source, term) => {
      const keepsSymbol = source.ownSymbol >= first;
      termWidths[term] =
        rounding * (Math.abs(source.centre) + source.width) + (keepsSymbol ? 0 : source.remainderWidth);
      termHeights[term] = rounding * source.height + (keepsSymbol ? 0 : source.remainderHeight);
      termCentres[term] = source.centre;
      termPlaces[term] = keepsSymbol ? permanent + source.ownSymbol - first : NO_SYMBOL;
      return this.aligned(source, first, term);
    });
    for (const target of targets) this.clear(target, first, end);
    combineRows(
      matrix,
      inputs,
      targets.map(({ coefficients }) => coefficients),
    );
    for (let row = 0; row < targets.length; row++) {
      const target = targets[row];
      const { coefficients } = target;
      let centre = biases[row];
      let width = rounding * Math.abs(centre);
      let height = 0;
      for (let term = 0; term < columns; term++) {
        const weight = entries[row * columns + term];
        centre += weight * termCentres[term];
        width += Math.abs(weight) * termWidths[term];
        height += Math.abs(weight) * termHeights[term];
        if (termPlaces[term] !== NO_SYMBOL) coefficients[termPlaces[term]] += weight;
      }
      target.centre = centre;
      this.measure(target);
      target.widen(width, height, isReal);
    }
  }

  /** Sets the width and the height to those of the symbols' terms. */
  private measure(form: AffineForm): void {
    const { permanent, widths, heights } = this;
    const { coefficients, firstSymbol } = form;
    let width = 0;
    let height = 0;
    for (let symbol = 0; symbol < permanent; symbol++) {
      width += Math.abs(coefficients[symbol]) * widths[symbol];
      height += Math.abs(coefficients[symbol]) * heights[symbol];
    }
    for (let index = permanent, symbol = firstSymbol; index < coefficients.length; index++, symbol++) {
      const size = Math.abs(coefficients[index]);
      width += size * widths[symbol];
      height += size * heights[symbol];
    }
    form.width = width;
    form.height = height;
  }
}
