// Backends know no square of a normal derivative. This engine gives them, in its place, parts with the same gradient.
import type { Engine, Term } from "../backends/backend.js";
import { atPoint, pointCount, sliceOf } from "../backends/terms.js";

/**
 * With m = du/dn + robin u - target at these parameters, scale m^2 has the value of scale |grad u - t|^2 for the fixed
 * vector t = grad u - m n. It has the same gradient too, once 2 scale m robin u is added. `surplus` is the value of
 * that addition, which is no part of the loss. The term may have no other gradient part and no linear one.
 */
function withoutFlux(engine: Engine, parameters: Float64Array, given: Term, dimension: number) {
  const term = given.density.flux && given.rows ? sliceOf(given, dimension, 0, pointCount(given, dimension)) : given;
  const { flux, ...others } = term.density;
  if (!flux) return { term, surplus: 0 };
  const { value, gradient } = engine.evaluate(parameters, term.points, 1);
  const target = new Float64Array(gradient.length);
  const linear = new Float64Array(value.length);
  let surplus = 0;
  for (let point = 0; point < value.length; point++) {
    const first = point * dimension;
    let mismatch = flux.robin[point] * value[point] - flux.target[point];
    for (let at = first; at < first + dimension; at++) mismatch += gradient[at] * flux.normals[at];
    for (let at = first; at < first + dimension; at++) target[at] = gradient[at] - mismatch * flux.normals[at];
    linear[point] = 2 * flux.scale[point] * mismatch * flux.robin[point];
    surplus += atPoint(term.weight, point) * linear[point] * value[point];
  }
  return { term: { ...term, density: { ...others, gradient: { scale: flux.scale, target }, linear } }, surplus };
}

/** The same engine, for terms whose densities may have a `flux`. */
export function fluxEngine(engine: Engine, dimension: number): Engine {
  function lossBy(parameters: Float64Array, terms: readonly Term[], lossOf: (terms: Term[]) => number): number {
    const replaced = terms.map((term) => withoutFlux(engine, parameters, term, dimension));
    return replaced.reduce((loss, { surplus }) => loss - surplus, lossOf(replaced.map(({ term }) => term)));
  }
  return {
    loss: (parameters, terms) => lossBy(parameters, terms, (plain) => engine.loss(parameters, plain)),
    lossAndGradient: (parameters, terms, gradient) =>
      lossBy(parameters, terms, (plain) => engine.lossAndGradient(parameters, plain, gradient)),
    evaluate: (parameters, points, order) => engine.evaluate(parameters, points, order),
    features: (parameters, points, order) => engine.features(parameters, points, order),
    dispose: () => engine.dispose(),
  };
}
