// Reads a problem, from the text of a file or from data, and checks it before any work is done.
import { readInteger } from "../arithmetic/number-readers.js";
import { InputError, quote } from "../core/input-error.js";
import { type Place, phrase } from "../core/phrase.js";
import { isMapping, readMapping } from "../core/structure.js";
import { parseYaml } from "../core/yaml.js";
import { roughFunctionsOf } from "../formula/derivative.js";
import type { Expression } from "../formula/expression.js";
import { parseSpatialFormula } from "../formula/parse.js";
import { ZERO } from "../formula/simplify.js";
import { boundaryData, fieldOf, interiorData, isAuto } from "./data.js";
import type { Domain } from "./domain.js";
import { checkSolution, normalDerivative, sourceFor } from "./manufactured.js";
import type { EllipticProblem, Problem, ProblemSource, RegressionProblem } from "./problem.js";
import { formulaText, readDomain } from "./read-domain.js";
import { samplePoints } from "./sampler.js";

const ellipticKeys = ["w", "h", "neumann", "dirichlet", "exact"] as const;
const regressionKeys = ["target", "order"] as const;
/** The rough functions that are continuous, and so have one weak derivative. */
const KINKS = ["abs", "min", "max"];
/** No run can have this seed. */
const PROBE_SEED = -1;

type FormulaKey = (typeof ellipticKeys)[number] | "target";

function readFormula(source: ProblemSource, key: FormulaKey, { dimension }: Domain): Expression {
  const text = formulaText(key, source[key]);
  if (/\bauto\b/i.test(text)) {
    throw new InputError(
      `${key} must be a formula, got ${quote(text)}; only h and the boundary value may be auto, and that word must stand alone.`,
    );
  }
  return parseSpatialFormula(text, { dimension, place: key, normals: key === "neumann" || key === "dirichlet" });
}

function readElliptic(source: ProblemSource, domain: Domain): EllipticProblem {
  const kinds = (["neumann", "dirichlet"] as const).filter((key) => key in source);
  if (kinds.length !== 1) {
    throw new InputError(`expected one of neumann and dirichlet, got ${kinds.length === 0 ? "neither" : "both"}.`);
  }
  const [kind] = kinds;
  if (kind === "neumann" && !("w" in source))
    throw new InputError("Neumann data need w > 0, or the solution may not exist or be unique, but w is not given.");
  const w = "w" in source ? readFormula(source, "w", domain) : ZERO;
  const exact = "exact" in source ? readFormula(source, "exact", domain) : undefined;
  const datum = (key: "h" | typeof kind, derive: (u: Expression) => Expression) => {
    if (!isAuto(formulaText(key, source[key], "a formula or auto"))) return readFormula(source, key, domain);
    if (!exact) throw new InputError(`"${key}: auto" needs exact, the solution to derive it from.`);
    const rough = key === "dirichlet" ? [] : roughFunctionsOf(exact);
    if (rough.length === 0) return derive(exact);
    throw new InputError(
      `"${key}: auto" needs a smooth exact, but it uses ${rough.join(" and ")}, whose kinks and jumps a derivative misses. Type ${key} out.`,
    );
  };
  const h = datum("h", (u) => sourceFor(u, w, domain.dimension));
  const value = datum(kind, (u) => (kind === "neumann" ? normalDerivative(u, domain.dimension) : u));
  return { kind: "elliptic", domain, w, h, boundary: { kind, value }, ...(exact && { exact }), source };
}

function readRegression(source: ProblemSource, domain: Domain): RegressionProblem {
  const foreign = ellipticKeys.find((key) => key in source);
  if (foreign) throw new InputError(`a regression has only domain, target and order, but ${foreign} is given too.`);
  const target = readFormula(source, "target", domain);
  const order = readInteger("order", formulaText("order", source.order, "0, 1 or 2"), 0, 2) as 0 | 1 | 2;
  const weakDerivatives = (name: string) => (KINKS.includes(name) ? 1 : 0);
  const rough = roughFunctionsOf(target).filter((name) => weakDerivatives(name) < order);
  if (rough.length > 0) {
    throw new InputError(
      `order ${order} needs a target in H^${order}, but it uses ${rough.join(" and ")}, whose kinks and jumps a derivative misses.`,
    );
  }
  return { kind: "regression", domain, target, order, exact: target, source };
}

/** Tries the formulas at fixed points, so that most faults show before any work. */
function probe(problem: Problem): void {
  const { domain } = problem;
  const counts = { interior: 256, boundary: Math.min(128 + 16 * domain.dimension, 1024) };
  const points = samplePoints(domain, counts, PROBE_SEED);
  if (problem.kind === "regression") {
    fieldOf(problem.target, "target", domain.dimension, problem.order)(points.interior);
    return;
  }
  interiorData(problem)(points.interior);
  boundaryData(problem)(points.boundary);
  if (problem.exact) checkSolution(problem, problem.exact, points);
}

/** Checks a problem given as data, with the keys of a problem file. */
export function checkProblem(value: unknown, place: Place = "problem"): Problem {
  const given = readMapping(place, value, ["domain", ...ellipticKeys, ...regressionKeys]);
  const source = Object.fromEntries(
    Object.entries(given).filter(([, entry]) => entry !== undefined),
  ) as unknown as ProblemSource;
  try {
    const read = regressionKeys.some((key) => key in source) ? readRegression : readElliptic;
    const problem = read(source, readDomain(source.domain));
    probe(problem);
    return problem;
  } catch (error) {
    throw error instanceof InputError ? new InputError(phrase`${place}: ${error.wording}`) : error;
  }
}

/** Reads the text of a problem file, in YAML or JSON; `place` names it in messages. */
export function readProblem(text: string, place: Place = "problem"): Problem {
  return checkProblem(parseYaml(text, place), place);
}

/** A problem that was read before, or one given as data. */
export const problemFrom = (given: Problem | ProblemSource): Problem =>
  isMapping(given) && "source" in given ? (given as Problem) : checkProblem(given);
