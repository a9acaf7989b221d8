// The smallest networks of DRM Revisited's Appendix A, which imitate x, x^2 and products by differences of tanh.
import { Rational } from "../arithmetic/exact/rational.js";
import { readRational } from "../arithmetic/exact/read-real.js";
import { intervals } from "../arithmetic/intervals/interval-arithmetic.js";
import { type Affine, type Chain, compose, padWithOnes, stack } from "./algebra.js";

const { ZERO, ONE } = Rational;

/** A gate differences tanh with step h at the centre x0. The step is the paper's eps/C. */
export interface GateSetting {
  readonly step: Rational;
  readonly centre: Rational;
  /** Significant digits of tanh(x0). Nothing else in a construction is rounded. */
  readonly digits: number;
}

function tanh(x: Rational, digits: number): Rational {
  const field = intervals(digits);
  return readRational("tanh", field.tanh(field.fromRational(x)).lo.toString());
}

function tanhAtCentre({ centre, digits }: GateSetting) {
  const value = tanh(centre, digits);
  const slope = ONE.sub(value.mul(value));
  return { value, slope, curvature: Rational.of(-2).mul(value).mul(slope) };
}

const times = (factor: Rational, row: readonly number[]) => row.map((entry) => factor.mul(Rational.of(entry)));
const exactRow = (numbers: readonly number[]) => numbers.map((number) => Rational.of(number));

/** The neurons tanh(x0 - h k.x), one for each row k. */
function samples({ step, centre }: GateSetting, rows: readonly (readonly number[])[]): Affine {
  return { weights: rows.map((row) => times(step.neg(), row)), biases: rows.map(() => centre) };
}

/** Lemma 2: x as the first difference (tanh(x0) - tanh(x0 - hx)) / (h tanh'(x0)). */
export function identityGate(setting: GateSetting): Chain {
  const { value, slope } = tanhAtCentre(setting);
  const scale = setting.step.mul(slope).inverse();
  return [samples(setting, [[1]]), { weights: [[scale.neg()]], biases: [scale.mul(value)] }];
}

/** Lemma 2: x^2 as a second difference. The centre must not be 0. */
export function squareGate(setting: GateSetting): Chain {
  const { value, curvature } = tanhAtCentre(setting);
  const scale = setting.step.pow(2).mul(curvature).inverse();
  return [samples(setting, [[1], [2]]), { weights: [times(scale, [-2, 1])], biases: [scale.mul(value)] }];
}

/** Lemma 4: xy = ((x + y)^2 - (x - y)^2)/4. */
export function productGate(setting: GateSetting): Chain {
  const square = squareGate(setting);
  const sumAndDifference = { weights: [exactRow([1, 1]), exactRow([1, -1])], biases: [ZERO, ZERO] };
  const quarterOfDifference = { weights: [times(Rational.of(1, 4), [1, -1])], biases: [ZERO] };
  return compose([quarterOfDifference], compose(stack([square, square]), [sumAndDifference]));
}

/** The least power of two that is at least `factors`. */
export function leafCount(factors: number): number {
  return factors <= 1 ? 1 : 2 * leafCount(Math.ceil(factors / 2));
}

/** Lemma 5: x1 ... xd by a binary tree of product gates, padded with ones to a power of two. */
export function productTree(setting: GateSetting, factors: number): Chain {
  const gate = productGate(setting);
  const leaves = leafCount(factors);
  let tree: Chain = [padWithOnes(factors, leaves)];
  for (let gates = leaves / 2; gates >= 1; gates /= 2) tree = compose(stack(new Array(gates).fill(gate)), tree);
  return tree;
}

/** The constant 1 as tanh(0x + 1)/tanh(1), which pads Lemma 6's product. */
export function constantOne(digits: number): Chain {
  return [
    { weights: [[ZERO]], biases: [ONE] },
    { weights: [[tanh(ONE, digits).inverse()]], biases: [ZERO] },
  ];
}
