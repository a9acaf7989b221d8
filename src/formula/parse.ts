// From text to a checked formula: spelling.ts makes the text strict, and grammar.ts parses that.
import { InputError, quote } from "../core/input-error.js";
import { type Place, phrase } from "../core/phrase.js";
import { type Expression, type FormulaComparison, fold } from "./expression.js";
import { readComparisons, readExpression } from "./grammar.js";
import { overCoordinates } from "./over-coordinates.js";
import { strictSpelling } from "./spelling.js";
import { arityOf, spatialVocabulary, type Vocabulary } from "./vocabulary.js";

function checkArities(expression: Expression, vocabulary: Vocabulary): Expression {
  fold(expression, (node) => {
    if (node.kind !== "call") return;
    const count = node.operands.length;
    const [least, most] = arityOf(node.name, vocabulary) ?? [0, 0];
    if (count >= least && count <= most) return;
    const expected = `${most > least ? "at least " : ""}${least} argument${most > 1 ? "s" : ""}`;
    throw new SyntaxError(`${node.name} takes ${expected}, got ${count}`);
  });
  return expression;
}

/** Gives `read` the strict spelling of the text, and turns its syntax errors into messages for the user. */
function readStrictly<Result>(text: string, vocabulary: Vocabulary, read: (strict: string) => Result): Result {
  const place = vocabulary.place ?? "formula";
  if (typeof text !== "string") throw new InputError(phrase`${place} must be a formula as text, got ${typeof text}.`);
  try {
    return read(strictSpelling(text, vocabulary));
  } catch (error) {
    if (error instanceof SyntaxError) throw new InputError(phrase`${place}: ${error.message}, in ${quote(text)}.`);
    throw error;
  }
}

/** Reads a formula in named variables, such as `2 * W^L * sqrt(L)`. */
export function parseFormula(text: string, vocabulary: Vocabulary = {}): Expression {
  return readStrictly(text, vocabulary, (strict) => checkArities(readExpression(strict), vocabulary));
}

/** The bounds state the same few hypotheses hundreds of times. */
const parsedConditions = new Map<string, readonly FormulaComparison[]>();

/** Reads `d <= 2*W - 1`, or a chain such as `0 < mu < n - 1`, as the comparisons that must all hold. */
export function parseCondition(text: string): FormulaComparison[] {
  const chain =
    parsedConditions.get(text) ??
    readStrictly(text, {}, (strict) =>
      readComparisons(strict).map(({ left, relation, right }) => ({
        left: checkArities(left, {}),
        relation,
        right: checkArities(right, {}),
      })),
    );
  parsedConditions.set(text, chain);
  return [...chain];
}

interface SpatialOptions {
  readonly dimension: number;
  /** Allows n1, ..., nd, the outward normal. */
  readonly normals?: boolean;
  /** What messages call the formula, such as an option or a key of a file. */
  readonly place?: Place;
}

const MOST_DIMENSIONS = 100_000;

/** Reads a function of position. However they were spelled, its variables come back as x1, ..., xd and n1, ..., nd. */
export function parseSpatialFormula(text: string, { dimension, normals = false, place }: SpatialOptions): Expression {
  if (!Number.isInteger(dimension) || dimension < 1 || dimension > MOST_DIMENSIONS) {
    throw new InputError(`the dimension must be a whole number from 1 to ${MOST_DIMENSIONS}, got ${dimension}.`);
  }
  return overCoordinates(parseFormula(text, { ...spatialVocabulary(dimension, normals), place }), dimension, place);
}
