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
import { type BoundaryCondition, cutOf, hasCondition } from "./boundary.js";
import { boundaryValues, fieldOf, interiorData, isAuto } from "./data.js";
import { checkDirichletJumps } from "./dirichlet-jumps.js";
import type { Domain } from "./domain.js";
import { boundaryValueFor, checkSolution, sourceFor } from "./manufactured.js";
import {
  type ConditionSource,
  type EllipticProblem,
  isPlain,
  type Problem,
  type ProblemSource,
  type RegressionProblem,
  typedConditions,
} from "./problem.js";
import { checkPureNeumann } from "./pure-neumann.js";
import { gaussOnSides } from "./quadrature.js";
import { boundaryFrom, inEntry, readEntries } from "./read-boundary.js";
import { DOMAIN_HINTS, formulaText, readDomain, refuseForeignKeys } from "./read-domain.js";
import { type SamplePoints, samplePoints } from "./sampler.js";

const ellipticKeys = ["w", "h", "neumann", "dirichlet", "boundary", "exact"] as const;
const regressionKeys = ["target", "order"] as const;
/** The rough functions that are continuous, and so have one weak derivative. */
const KINKS = ["abs", "min", "max"];
/** No run can have this seed. */
const PROBE_SEED = -1;

const BY_PART = 'boundary: [{ where: "x = 0", dirichlet: 0 }, { neumann: 0 }]';
const HINTS = [
  [/^robin$/i, "For du/dn + 2u = x, write boundary: [{ robin: 2, neumann: x }]."],
  [/^(bcs?|mixed|where|boundaries|(boundary[-_]?)?conditions?)$/i, `Conditions by part are written as ${BY_PART}.`],
  [/^periodic$/i, "The conditions are Dirichlet, Neumann and Robin; periodic ones cannot be stated."],
  [/^without$/i, "It belongs in the domain: { box: [[-1, 1], [-1, 1]], without: [[[0, 1], [0, 1]]] }."],
  ...DOMAIN_HINTS,
] as const;

type FormulaKey = "w" | "h" | "exact" | "target" | "neumann" | "dirichlet" | "robin";
type Formulas = Partial<Record<FormulaKey, unknown>>;

function readFormula(source: Formulas, key: FormulaKey, { dimension }: Domain): Expression {
  const text = formulaText(key, source[key]);
  if (/\bauto\b/i.test(text)) {
    throw new InputError(
      `${key} must be a formula, got ${quote(text)}; only h and the boundary value may be auto, and that word must stand alone.`,
    );
  }
  return parseSpatialFormula(text, { dimension, place: key, normals: ["neumann", "dirichlet", "robin"].includes(key) });
}

/** Whether it is the numeral 0, however that is spelled. */
function isZeroNumeral(formula: Expression): boolean {
  if (formula.kind === "negate") return isZeroNumeral(formula.operand);
  return formula.kind === "number" && /^[0.]+(e.*)?$/i.test(formula.text);
}

function requireOneBoundaryKey(source: ProblemSource): void {
  const keys = (["neumann", "dirichlet", "boundary"] as const).filter((key) => key in source);
  if (keys.length === 1) return;
  if (keys.includes("boundary")) {
    throw new InputError(
      `boundary stands in place of ${keys[0]}. For the rest of the boundary, end its list with an entry without where.`,
    );
  }
  throw new InputError(
    `expected one of neumann and dirichlet, got ${keys.length === 0 ? "neither" : "both"}. Conditions by part are written as ${BY_PART}.`,
  );
}

function readElliptic(given: ProblemSource, domain: Domain): EllipticProblem {
  requireOneBoundaryKey(given);
  const source = "boundary" in given ? { ...given, boundary: readEntries(given.boundary) } : given;
  const w = "w" in source ? readFormula(source, "w", domain) : ZERO;
  const exact = "exact" in source ? readFormula(source, "exact", domain) : undefined;
  const datum = (typed: Formulas, key: "h" | "neumann" | "dirichlet", derive: (u: Expression) => Expression) => {
    if (!isAuto(formulaText(key, typed[key], "a formula or auto"))) return readFormula(typed, key, domain);
    if (!exact) throw new InputError(`"${key}: auto" needs exact, the solution to derive it from.`);
    const rough = key === "dirichlet" ? [] : roughFunctionsOf(exact);
    if (rough.length === 0) return derive(exact);
    throw new InputError(
      `"${key}: auto" needs a smooth exact, but it uses ${rough.join(" and ")}, whose kinks and jumps a derivative misses. Type ${key} out.`,
    );
  };
  const readCondition = (entry: ConditionSource): BoundaryCondition => {
    const key = entry.dirichlet === undefined ? "neumann" : "dirichlet";
    const coefficient = entry.robin === undefined ? ZERO : readFormula(entry, "robin", domain);
    const homogeneous: BoundaryCondition = isZeroNumeral(coefficient)
      ? { kind: key, value: ZERO }
      : { kind: "robin", coefficient, value: ZERO };
    return { ...homogeneous, value: datum(entry, key, (u) => boundaryValueFor(u, homogeneous, domain.dimension)) };
  };
  const h = datum(source, "h", (u) => sourceFor(u, w, domain.dimension));
  const entries = typedConditions(source);
  const conditions = entries.map((entry, index) =>
    source.boundary ? inEntry(index, () => readCondition(entry)) : readCondition(entry),
  );
  const boundary = boundaryFrom(domain, entries, conditions, !isZeroNumeral(w));
  return { kind: "elliptic", domain, w, h, boundary, ...(exact && { exact }), source };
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

/** Without Dirichlet data, w or a Robin coefficient must be positive somewhere, or constants have no energy. */
function requireCoercivity(problem: EllipticProblem, { interior, boundary }: SamplePoints): void {
  if (hasCondition(problem.boundary, "dirichlet") || !hasCondition(problem.boundary, "robin")) return;
  const coefficients = [interiorData(problem)(interior).w, boundaryValues(problem)(boundary).robin];
  if (coefficients.some((values) => values.some((value) => value > 0))) return;
  throw new InputError(
    "the energy is not coercive: w and robin are 0 at every point that was tried, and no part has Dirichlet data. For Neumann data with w = 0, leave out w and robin.",
  );
}

/** A random sample may miss a short piece of the boundary, so each piece gets points of its own. */
function pointsOnEveryPiece({ domain, boundary }: EllipticProblem, sampled: SamplePoints): SamplePoints {
  if (domain.kind === "ball" || domain.dimension !== 2) return sampled;
  return { ...sampled, boundary: gaussOnSides(domain, cutOf(domain, boundary).pieces, 32) };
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
  const tried = isPlain(problem) ? points : pointsOnEveryPiece(problem, points);
  interiorData(problem)(tried.interior);
  boundaryValues(problem)(tried.boundary);
  requireCoercivity(problem, tried);
  if (!isPlain(problem) || problem.source.boundary) checkDirichletJumps(problem);
  if (problem.exact) checkSolution(problem, problem.exact, tried);
  if (problem.boundary.kind === "pure-neumann") checkPureNeumann(problem);
}

/** Checks a problem given as data, with the keys of a problem file. */
export function checkProblem(value: unknown, place: Place = "problem"): Problem {
  refuseForeignKeys(place, value, HINTS);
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
