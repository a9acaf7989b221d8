// One bump times one monomial, as a construction of its own.
import { Rational } from "../arithmetic/exact/rational.js";
import { intervals } from "../arithmetic/intervals/interval-arithmetic.js";
import { JetArithmetic } from "../arithmetic/jet.js";
import { certify } from "../certify/network-error/certify.js";
import { compile } from "../formula/evaluate.js";
import type { Expression } from "../formula/expression.js";
import { times } from "../formula/simplify.js";
import { toText } from "../formula/text.js";
import { coordinateNames } from "../formula/vocabulary.js";
import { compileNetwork } from "../network/forward.js";
import type { Network } from "../network/network.js";
import type { Blueprint, ErrorEnclosure } from "./blueprint.js";
import { bumpFormula, isExactlyWritten } from "./bumps.js";
import { gateError } from "./gate-certificate.js";
import { type MonomialShape, monomialFormula, monomialsWithin, ROOM, type Style } from "./lemmas.js";
import { exact, rounded } from "./promises.js";

const { ZERO, ONE } = Rational;
/** In two dimensions, a certificate of the whole network is given this long. */
const WHOLE_SECONDS = 20;

interface BumpShape extends MonomialShape {
  readonly cell: readonly number[];
  readonly alpha: readonly number[];
}

/** A rigorous lower bound on the error, from the points where the bump is steepest. */
function errorAtEdges(network: Network, target: Expression, { cell, partition }: BumpShape, digits: number): Rational {
  const field = intervals(digits);
  const jets = new JetArithmetic(field, cell.length, 1);
  const actual = compileNetwork(network, jets);
  const wanted = compile(target, jets, { variables: coordinateNames(cell.length) });
  // In eighths of a cell. The other coordinates lie just off their nodes, as a monomial may vanish at one.
  const end = 8 * partition.grid;
  const inside = cell.map((index) => Math.min(8 * index + 1, end));
  const onEdges = cell.flatMap((index, axis) => [8 * index - 4, 8 * index + 4].map((edge) => inside.with(axis, edge)));
  let largest = ZERO;
  for (const point of onEdges) {
    const isInCube = point.every((eighths) => eighths >= 0 && eighths <= end);
    if (!isInCube) continue;
    const x = jets.variables(point.map((eighths) => field.fromRational(Rational.of(eighths, end))));
    const { value, gradient } = jets.sub(actual(x), wanted(x));
    for (const component of [value, ...gradient]) largest = largest.max(exact(field.abs(component).lo.toString()));
  }
  return largest;
}

/** Lemma 6 on the unit cube. */
export function monomialBlueprint(style: Style, shape: BumpShape, eps: Rational): Blueprint {
  const { partition, dimension, degree, cell, alpha } = shape;
  const { build, promised, ...common } = monomialsWithin(style, shape, eps);
  const monomial = build(cell, alpha);
  const bumps = coordinateNames(dimension).map((name, axis) => bumpFormula(partition, name, cell[axis]));
  const formula = [...bumps, monomialFormula(alpha)].reduce(times);
  const target = toText(formula);

  function encloseInParts(network: Network): ErrorEnclosure {
    const whole = dimension === 2 ? certify(network, { target, box: [[0, 1]], maxSeconds: WHOLE_SECONDS }) : undefined;
    if (whole?.reached) return whole.error;
    const tolerance = eps.div(partition.steepness.mul(Rational.of(1e4 * partition.grid)));
    const upper = gateError(network, [monomial], partition, { tolerance, digits: common.digits });
    return {
      lower: rounded(errorAtEdges(network, formula, shape, common.digits), "down"),
      upper: rounded(upper, "up"),
    };
  }

  return {
    ...common,
    terms: [{ coefficient: ONE, chain: monomial.chain }],
    target,
    interval: [ZERO, ONE],
    promised: { subnetworks: 1, ...promised },
    ...(dimension > 1 && isExactlyWritten(partition) && { encloseInParts }),
    // One bump alone needs no gate, so its error may be zero.
    ...(dimension + degree === 1 && { tolerance: eps.div(Rational.of(1e6)) }),
    finer: () => monomialBlueprint(style, shape, eps.mul(ROOM)),
  };
}
