// Passes of affine forms through a network: its range and slopes on a real cell, and its values round an ellipse.
import {
  greatestSize,
  intersection,
  isFiniteStrip,
  midpointOf,
  NO_BOUND,
  type Strip,
  strip,
} from "../../../../arithmetic/strips/strip.js";
import { strips } from "../../../../arithmetic/strips/strip-arithmetic.js";
import { activationTable } from "../../../../network/activations.js";
import type { Circuit } from "../../../../network/circuit.js";
import { UNIT_ROUNDOFF } from "../../../../network/evaluation/rounding.js";
import { neuronArithmeticOf } from "../../../../network/forward.js";
import { isProduct, type Neuron } from "../../../../network/network.js";
import { AffineForm, type InputPart, reachFrom, Symbols } from "./affine-forms.js";
import type { CircuitLayer, ProductLayer } from "./dense-layers.js";
import { type Expansion, type Linearisation, linearisationOf } from "./linearisation.js";
import type { Side } from "./strip-neurons.js";

/** What holds on a real cell, for each node. */
export interface RealCell {
  readonly ranges: Strip[];
  /** The derivative of its activation. */
  readonly slopes: Strip[];
  /** The branches that its activation takes. */
  readonly sides: Side[][];
  isBounded: boolean;
}

const plainNeurons = neuronArithmeticOf<Strip>(strips);

const meetsKink = ({ activation }: Neuron, { lo, hi }: Strip) =>
  activationTable[activation].kinks.some(({ at }) => lo < at && at < hi);

/** f(z) = start + shift + factor (z - centre) + e, where the parts of e are at most `width` and `height`. */
interface Line {
  readonly start: Strip;
  readonly shift: number;
  readonly factor: number;
  readonly width: number;
  readonly height: number;
}

/**
 * Let f' have the real part s ± t and the height k on the strip of z. Integrating it from a real point p along the axis and
 * then upward gives f(z) = f(p) + s (z - p) + e, with |Re e| <= t width + k height and |Im e| <= t height.
 */
function meanValueLine(z: AffineForm, point: number, { slope, atPoint }: Linearisation): Line {
  const factor = midpointOf(slope);
  const wobble = reachFrom(factor, slope);
  const width = wobble * z.width + slope.im * z.height;
  return { start: atPoint, shift: factor * (z.centre - point), factor, width, height: wobble * z.height };
}

/**
 * From an expansion at the centre. Write z - centre as l + r, where l is its input part. The line leaves out the quadratic
 * term's multiple of l^2. The real part of r^2 is between -height^2 and width^2, and the middle of that goes to the shift.
 */
export function taylorLine(
  z: AffineForm,
  l: InputPart,
  atCentre: Strip,
  { linear, quadratic, e1, e2, e3 }: Expansion,
): Line {
  // `combine` rounded the form's bounds up by far more than l's can be off, so the differences bound r.
  const width = z.width - l.width;
  const height = z.height - l.height;
  const squareWidth = 2 * (l.width * width + l.height * height) + (width * width + height * height) / 2;
  const squareHeight = 2 * (l.width * height + l.height * width + width * height);
  const reach = Math.sqrt(z.width * z.width + z.height * z.height);
  const rest = reach * (e1 + reach * (e2 + reach * e3));
  // Rounding moves the shift by a few u of the quadratic term, which `widen` covers when it rounds that term up.
  return {
    start: atCentre,
    shift: (quadratic * (width * width - height * height)) / 2,
    factor: linear,
    width: Math.abs(quadratic) * squareWidth + rest,
    height: z.height === 0 ? 0 : Math.abs(quadratic) * squareHeight + rest,
  };
}

const remainderOf = ({ width, height }: Line) => width + height;

function follow(z: AffineForm, line: Line): void {
  const isReal = z.height === 0;
  const start = midpointOf(line.start);
  z.scale(line.factor);
  z.centre = start + line.shift;
  const rounding = 4 * UNIT_ROUNDOFF * (Math.abs(start) + Math.abs(line.shift));
  z.widen(line.width + reachFrom(start, line.start) + rounding, line.height, isReal);
}

/** Turns a form z that has just been combined into f(z), by whichever leaves the least remainder: a line, or the plain strip of f. */
function activate(z: AffineForm, point: number, linearisation: Linearisation, symbols: Symbols): void {
  const { value, atPoint, expansion } = linearisation;
  const middle = midpointOf(value);
  const reach = reachFrom(middle, value);
  const byMeanValue = meanValueLine(z, point, linearisation);
  if (expansion && symbols.hasProducts && point === z.centre) {
    const inputPart = symbols.inputPartOf(z);
    const byTaylor = taylorLine(z, inputPart, atPoint, expansion);
    if (remainderOf(byTaylor) < Math.min(remainderOf(byMeanValue), reach + value.im)) {
      follow(z, byTaylor);
      symbols.addSquare(z, expansion.quadratic, inputPart);
      return;
    }
  }
  if (reach + value.im <= remainderOf(byMeanValue)) {
    const isReal = z.height === 0;
    z.scale(0);
    z.centre = middle;
    z.widen(reach, value.im, isReal);
  } else {
    follow(z, byMeanValue);
  }
}

/** Multiplies a real form by a quantity of which only the range is known. */
function multiplyByRange(form: AffineForm, range: Strip): void {
  const factor = midpointOf(range);
  const size = Math.abs(form.centre) + form.width;
  form.scale(factor);
  form.centre *= factor;
  form.widen((reachFrom(factor, range) + 2 * UNIT_ROUNDOFF * Math.abs(factor)) * size, 0, true);
}

/** The work on one node once its layer has been combined. Products get their factors, and are not yet combined. */
interface Pass {
  neuron(form: AffineForm, node: number, neuron: Neuron): void;
  product(form: AffineForm, layer: ProductLayer): void;
  readonly hasBiases: boolean;
}

export class NetworkBounds {
  readonly hasKinks: boolean;
  private readonly forms: AffineForm[];
  private readonly symbols: Symbols;
  private readonly operands: { sources: AffineForm[]; targets: AffineForm[] }[];
  private readonly noBiases: Float64Array;
  private readonly plainSums = new Map<Neuron, (inputs: readonly Strip[]) => Strip>();

  constructor(
    { dimension, neurons }: Circuit,
    private readonly layers: readonly CircuitLayer[],
  ) {
    const readers = new Array<number>(dimension + neurons.length).fill(0);
    for (const { sources } of neurons) for (const node of sources) readers[node]++;
    const mostSources = layers.reduce((most, { sources }) => Math.max(most, sources.length), 0);
    this.forms = readers.map((count, node) => new AffineForm(node >= dimension && count > 1));
    this.symbols = new Symbols(dimension, readers.length, mostSources);
    const formsOf = (nodes: readonly number[]) => nodes.map((node) => this.forms[node]);
    this.operands = layers.map((layer) => ({
      sources: formsOf(layer.sources),
      targets: formsOf("target" in layer ? [layer.target] : layer.targets),
    }));
    this.noBiases = new Float64Array(neurons.length);
    this.hasKinks = neurons.some((neuron) => !isProduct(neuron) && activationTable[neuron.activation].kinks.length > 0);
  }

  /** The output's strip. It is `NO_BOUND` as soon as any node is unbounded. */
  private run(region: readonly Strip[], pass: Pass): Strip {
    const { forms, symbols } = this;
    symbols.start(region, forms);
    if (!region.every((_, axis) => forms[axis].isBounded)) return NO_BOUND;
    for (let index = 0; index < this.layers.length; index++) {
      const layer = this.layers[index];
      const { sources, targets } = this.operands[index];
      if ("target" in layer) {
        pass.product(targets[0], layer);
        if (!targets[0].isBounded) return NO_BOUND;
        continue;
      }
      symbols.combine(layer, pass.hasBiases ? layer.biases : this.noBiases, sources, targets);
      for (let row = 0; row < targets.length; row++) {
        if (!targets[row].isBounded) return NO_BOUND;
        pass.neuron(targets[row], layer.targets[row], layer.neurons[row]);
        if (!targets[row].isBounded) return NO_BOUND;
      }
    }
    return forms[forms.length - 1].toStrip();
  }

  /** Sets a form to the bias plus a combination of a product's two factors. */
  private combineFactors(form: AffineForm, { sources }: ProductLayer, weights: readonly number[], bias: number): void {
    const matrix = { rows: 1, columns: 2, entries: Float64Array.from(weights) };
    this.symbols.combine(matrix, [bias], [this.forms[sources[0]], this.forms[sources[1]]], [form]);
  }

  /** With centres p and q, a b = q a + p b - p q + (a - p) (b - q). */
  private multiply(form: AffineForm, layer: ProductLayer): void {
    const a = this.forms[layer.sources[0]];
    const b = this.forms[layer.sources[1]];
    this.combineFactors(form, layer, [b.centre, a.centre], -a.centre * b.centre);
    form.widen(a.width * b.width + a.height * b.height, a.width * b.height + a.height * b.width, form.height === 0);
  }

  /** Plain intervals keep exact ends, so they can decide a kink that lies on the cell's boundary, or after a dead relu. */
  private plainArgument(neuron: Neuron, ranges: readonly Strip[]): Strip {
    const sum = this.plainSums.get(neuron) ?? plainNeurons.linearCombination(neuron.weights, neuron.bias);
    this.plainSums.set(neuron, sum);
    return sum(neuron.sources.map((node) => ranges[node]));
  }

  onRealCell(cell: readonly Strip[]): RealCell {
    const ranges = [...cell];
    const slopes: Strip[] = [];
    const sides: Side[][] = [];
    const output = this.run(cell, {
      hasBiases: true,
      neuron: (form, node, neuron) => {
        let argument = form.toStrip();
        if (meetsKink(neuron, argument)) argument = intersection(argument, this.plainArgument(neuron, ranges));
        // The nearest point to the centre is no farther than the centre from any other point of the argument.
        const point = Math.min(Math.max(form.centre, argument.lo), argument.hi);
        sides[node] = [];
        const linearisation = linearisationOf(neuron.activation)(argument, point, sides[node]);
        activate(form, point, linearisation, this.symbols);
        slopes[node] = linearisation.slope;
        ranges[node] = intersection(linearisation.value, form.toStrip());
      },
      product: (form, layer) => {
        this.multiply(form, layer);
        const [first, second] = layer.sources;
        ranges[layer.target] = intersection(form.toStrip(), strips.mul(ranges[first], ranges[second]));
      },
    });
    return { ranges, slopes, sides, isBounded: isFiniteStrip(output) };
  }

  /** The values on a complex region round a real cell, whose branches are kept. They are needed only if there are kinks. */
  onRegion(region: readonly Strip[], sides: readonly Side[][] = []): Strip {
    return this.run(region, {
      hasBiases: true,
      neuron: (form, node, { activation }) => {
        if (activation === "linear") return;
        const linearisation = linearisationOf(activation)(form.toStrip(), form.centre, sides[node] ?? []);
        activate(form, form.centre, linearisation, this.symbols);
      },
      product: (form, layer) => this.multiply(form, layer),
    });
  }

  /** The range of one partial derivative, by the chain rule, with a form for the derivative of each node. */
  slopeAlong(axis: number, dimension: number, { ranges, slopes }: RealCell): Strip {
    const direction = Array.from({ length: dimension }, (_, other) => strip(other === axis ? 1 : 0));
    return this.run(direction, {
      hasBiases: false,
      neuron: (form, node) => multiplyByRange(form, slopes[node]),
      product: (form, layer) => {
        const others = [ranges[layer.sources[1]], ranges[layer.sources[0]]];
        const weights = others.map(midpointOf);
        this.combineFactors(form, layer, weights, 0);
        for (const [term, node] of layer.sources.entries()) {
          form.widen(reachFrom(weights[term], others[term]) * greatestSize(this.forms[node].toStrip()), 0, true);
        }
      },
    });
  }
}
