// A first layer of neurons that stretches each coordinate where the solution changes quickly. A neuron's front is a whole
// line or plane, so a steep one cannot serve a peak or a corner alone. In stretched coordinates flat ones do.
import type { Network } from "../../../network/network.js";
import type { Bounds } from "../../../problems/domain.js";
import type { Rule } from "../../../problems/quadrature.js";
import type { RidgeSum } from "../ridge-sum.js";

/** tanh(slope x + bias). */
interface Step {
  readonly slope: number;
  readonly bias: number;
}

/** Over the length of its interval. Flat steps overlap, so that their sum is smooth. */
const STEP_SLOPE = 0.4;
const BISECTIONS = 44;

/** An increasing sum of steps, one across each of the intervals. */
class AxisStretch {
  readonly steps: readonly Step[];
  private readonly inverses = new Map<number, number>();

  constructor(
    private readonly side: Bounds[number],
    intervals: Bounds,
  ) {
    const distinct = new Map([side, ...intervals].map((interval) => [String(interval), interval]));
    this.steps = [...distinct.values()].map(([low, high]) => {
      const slope = STEP_SLOPE / (high - low);
      return { slope, bias: (-slope * (low + high)) / 2 };
    });
  }

  at(x: number): number {
    return this.steps.reduce((sum, { slope, bias }) => sum + Math.tanh(slope * x + bias), 0);
  }

  slopeAt(x: number): number {
    return this.steps.reduce((sum, { slope, bias }) => sum + slope / Math.cosh(slope * x + bias) ** 2, 0);
  }

  inverseAt(stretched: number): number {
    const known = this.inverses.get(stretched);
    if (known !== undefined) return known;
    let [low, high] = this.side;
    for (let round = 0; round < BISECTIONS; round++) {
      const middle = (low + high) / 2;
      if (this.at(middle) < stretched) low = middle;
      else high = middle;
    }
    this.inverses.set(stretched, (low + high) / 2);
    return (low + high) / 2;
  }
}

export class Stretch {
  private readonly axes: readonly AxisStretch[];

  /** It widens each of these cells of the box. */
  constructor(box: Bounds, cells: readonly Bounds[]) {
    this.axes = box.map(
      (side, axis) =>
        new AxisStretch(
          side,
          cells.map((cell) => cell[axis]),
        ),
    );
  }

  private axisOf(coordinate: number): AxisStretch {
    return this.axes[coordinate % this.axes.length];
  }

  ofBox(box: Bounds): Bounds {
    return box.map(([low, high], axis) => [this.axes[axis].at(low), this.axes[axis].at(high)]);
  }

  ofPoints(points: Float64Array): Float64Array {
    return points.map((x, coordinate) => this.axisOf(coordinate).at(x));
  }

  /** The derivative of each stretched coordinate. */
  slopesAt(points: Float64Array): Float64Array {
    return points.map((x, coordinate) => this.axisOf(coordinate).slopeAt(x));
  }

  /** The rule in the problem's coordinates that is this one in stretched coordinates. */
  pullBack(rule: Rule): Rule {
    const dimension = this.axes.length;
    const points = rule.points.map((stretched, coordinate) => this.axisOf(coordinate).inverseAt(stretched));
    const weights = rule.weights.slice();
    for (const [coordinate, slope] of this.slopesAt(points).entries())
      weights[Math.floor(coordinate / dimension)] /= slope;
    return { points, weights };
  }

  /** The sum of neurons at the stretched point, as one sub-network: steps, their sums, the neurons and their sum. */
  asNetwork({ neurons, coefficients }: RidgeSum): Network {
    const { axes } = this;
    const width = axes.length + 1;
    const steps = axes.flatMap((stretch, axis) => stretch.steps.map((step) => ({ ...step, axis })));
    const rows = Array.from(coefficients, (_, k) => Array.from(neurons.subarray(k * width, (k + 1) * width)));
    const layers = [
      {
        weights: steps.map((step) => axes.map((_, axis) => (axis === step.axis ? step.slope : 0))),
        biases: steps.map(({ bias }) => bias),
        activation: "tanh",
      },
      {
        weights: axes.map((_, axis) => steps.map((step) => (axis === step.axis ? 1 : 0))),
        biases: axes.map(() => 0),
        activation: "linear",
      },
      { weights: rows.map((row) => row.slice(0, -1)), biases: rows.map((row) => row[axes.length]), activation: "tanh" },
      { weights: [Array.from(coefficients)], biases: [0], activation: "linear" },
    ] as const;
    return { subnetworks: [{ coefficient: 1, layers }] };
  }
}
