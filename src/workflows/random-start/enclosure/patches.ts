// A box or a ball, and its boundary, as images of boxes of parameters.
import { exactLiteral } from "../../../certify/h1/exact-literal.js";
import { widthsOf } from "../../../certify/h1/models/interpolation-error.js";
import type { Box as Sides } from "../../../certify/h1/polynomials/cells.js";
import { productOf } from "../../../certify/h1/polynomials/tensor.js";
import { NotEnclosable } from "../../../certify/h1/reference.js";
import { sumOf, upTo } from "../../../core/arrays.js";
import { binary, call, type Expression, literal, substitute, variable } from "../../../formula/expression.js";
import { ONE, plus, times, ZERO } from "../../../formula/simplify.js";
import { coordinateNames, normalNames } from "../../../formula/vocabulary.js";
import { type Ball, type Box, normalOf, sidesOfDomain } from "../../../problems/domain.js";
import { type EllipticProblem, isPlain } from "../../../problems/problem.js";

/** Its formulas are in the parameters, which take the names of the coordinates. */
interface Shape {
  readonly parameters: Sides;
  readonly coordinates: readonly Expression[];
  /** That of a uniform point of the whole domain, or of the whole boundary. It may be off by a few roundings. */
  readonly density: Expression;
  /** Given on the boundary alone. */
  readonly normal?: readonly Expression[];
}

export interface Patch extends Shape {
  /** The volume of the domain, or the area of its boundary, to within a few roundings. */
  readonly measure: number;
  /** h inside, and g on the boundary. */
  readonly load: Expression;
  readonly w: Expression;
}

interface Cover {
  readonly shapes: readonly Shape[];
  readonly volume: number;
  readonly area: number;
}

const UNIT = [0, 1] as const;
const PI: Expression = { kind: "constant", name: "pi" };
const parameter = (index: number) => variable(coordinateNames(index + 1)[index]);

/** The end of an interval gets one parameter, which it does not use. */
const atLeastOne = (parameters: Sides): Sides => (parameters.length > 0 ? parameters : [UNIT]);

function boxCover(box: Box): Cover {
  const sides = sidesOfDomain(box);
  const volume = productOf(widthsOf(box.bounds));
  const area = sumOf(sides.map(({ axis }) => productOf(widthsOf(box.bounds.toSpliced(axis, 1)))));
  const inside = {
    parameters: box.bounds,
    coordinates: upTo(box.dimension).map(parameter),
    density: exactLiteral(1 / volume),
  };
  const faces = sides.map((side) => ({
    parameters: atLeastOne(box.bounds.toSpliced(side.axis, 1)),
    coordinates: upTo(box.dimension - 1)
      .map(parameter)
      .toSpliced(side.axis, 0, exactLiteral(side.bounds[side.axis][0])),
    density: exactLiteral(1 / area),
    normal: normalOf(side).map((component) => literal(component)),
  }));
  return { shapes: [inside, ...faces], volume, area };
}

/** The unit sphere, with each angle scaled to run from 0 to 1. */
function directions(dimension: number): Pick<Shape, "coordinates" | "density">[] {
  if (dimension === 1) return [-1, 1].map((sign) => ({ coordinates: [literal(sign)], density: literal(0.5) }));
  const turn = times(times(literal(2), PI), parameter(0));
  const circle = [call("cos", turn), call("sin", turn)];
  if (dimension === 2) return [{ coordinates: circle, density: ONE }];
  const fromPole = times(PI, parameter(1));
  const ring = call("sin", fromPole);
  const coordinates = [...circle.map((component) => times(ring, component)), call("cos", fromPole)];
  return [{ coordinates, density: times(binary("/", PI, literal(2)), ring) }];
}

function ballCover({ dimension, center, radius }: Ball): Cover {
  const angles = upTo(dimension - 1).map(() => UNIT);
  const outward = parameter(dimension - 1);
  const shells = angles.reduce((power) => times(power, outward), literal(dimension));
  const shapes = directions(dimension).flatMap(({ coordinates: normal, density }) => {
    const at = (distance: Expression) =>
      normal.map((component, axis) => plus(exactLiteral(center[axis]), times(distance, component)));
    return [
      {
        parameters: [...angles, UNIT],
        coordinates: at(times(exactLiteral(radius), outward)),
        density: times(shells, density),
      },
      { parameters: atLeastOne(angles), coordinates: at(exactLiteral(radius)), density, normal },
    ];
  });
  const area = [2, 2 * Math.PI * radius, 4 * Math.PI * radius * radius][dimension - 1];
  return { shapes, volume: (area * radius) / dimension, area };
}

export function patchesOf(problem: EllipticProblem): Patch[] {
  const { dimension } = problem.domain;
  if (dimension > 3) throw new NotEnclosable("the domain has more than three dimensions");
  if (!isPlain(problem)) throw new NotEnclosable("the problem is not a plain one on a box or a ball");
  const { domain, w, h, boundary } = problem;
  const { shapes, volume, area } = domain.kind === "ball" ? ballCover(domain) : boxCover(domain);
  return shapes.map((shape) => {
    const { coordinates, normal } = shape;
    const values = Object.fromEntries([
      ...coordinateNames(dimension).map((name, axis) => [name, coordinates[axis]]),
      ...normalNames(dimension).map((name, axis) => [name, normal?.[axis] ?? ZERO]),
    ]);
    return normal
      ? { ...shape, measure: area, load: substitute(boundary.value, values), w: ZERO }
      : { ...shape, measure: volume, load: substitute(h, values), w: substitute(w, values) };
  });
}
