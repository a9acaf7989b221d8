// Reads the `where` of a boundary condition, such as "x = 1, -0.6 < y < -0.4".
import { InputError, quote } from "../core/input-error.js";
import { type Expression, variablesOf } from "../formula/expression.js";
import { parseSpatialFormula } from "../formula/parse.js";
import { coordinateNames } from "../formula/vocabulary.js";
import { readConstant } from "./read-domain.js";

/** A coordinate, compared with a constant. */
export interface Limit {
  readonly axis: number;
  readonly relation: keyof typeof MIRRORED;
  readonly formula: Expression;
  readonly value: number;
}

const MIRRORED = { "=": "=", "<": ">", ">": "<", "<=": ">=", ">=": "<=" } as const;
const MOST_LIMITS = 8;

export function meets({ relation, value }: Limit, coordinate: number): boolean {
  if (coordinate === value) return relation.includes("=");
  return relation.includes(coordinate < value ? "<" : ">");
}

/** The limits, all of which a point must meet. */
export function readWhere(text: string, dimension: number): Limit[] {
  const malformed = () =>
    new InputError(
      `where must compare coordinates with numbers, as in "x = 1" or "x = 1, 0.4 < y < 0.6", got ${quote(text)}. Each comparison narrows the part, so two sides need two entries.`,
    );
  const names = coordinateNames(dimension);
  const parse = (term: string) => parseSpatialFormula(term, { dimension, place: "where" });
  const axisOf = (term: Expression) => (term.kind === "variable" ? names.indexOf(term.name) : -1);

  function limitOf(left: string, relation: Limit["relation"], right: string): Limit {
    const [coordinate, constant] = axisOf(parse(left)) >= 0 ? [left, right] : [right, left];
    const axis = axisOf(parse(coordinate));
    const formula = parse(constant);
    if (axis < 0 || variablesOf(formula).length > 0) throw malformed();
    const value = readConstant("where", constant);
    return { axis, relation: coordinate === left ? relation : MIRRORED[relation], formula, value };
  }

  if (/\bor\b|\||!=/i.test(text)) throw malformed();
  const spelled = text.replaceAll("≤", "<=").replaceAll("≥", ">=").replaceAll("==", "=");
  const limits = spelled.split(/,|\band\b|&&?/i).flatMap((clause) => {
    // Terms and relations alternate.
    const words = clause.split(/(<=|>=|<|>|=)/).map((word) => word.trim());
    if (words.length < 3 || words.includes("")) throw malformed();
    const relations = words.filter((_, index) => index % 2 === 1) as Limit["relation"][];
    return relations.map((relation, index) => limitOf(words[2 * index], relation, words[2 * index + 2]));
  });
  if (limits.length <= MOST_LIMITS) return limits;
  throw new InputError(`where may have up to ${MOST_LIMITS} comparisons, got ${limits.length}.`);
}
