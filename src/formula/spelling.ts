import { InputError, quote } from "../core/input-error.js";
import { phrase } from "../core/phrase.js";
import { type Meaning, meaningOf, type Vocabulary } from "./vocabulary.js";

const MOST_CHARACTERS = 200_000;
const MOST_NESTING = 100;

const TOKEN = /(\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|(π|√|[A-Za-z_α-ορ-ωΑ-Ω][\wα-ορ-ωΑ-Ω]*)|[<>=!]=|\S/gu;
const OPERATOR = /^(?:[-+*/^!,<>]|[<>=!]=)$/;
const SUPERSCRIPTS = /[⁺⁻]?[⁰¹²³⁴-⁹]+/g;

/** Signs from other languages and from typeset text. Plain NFKC would turn x² into x2, and 1½ into 11⁄2. */
function plainSigns(text: string): string {
  return text
    .replace(SUPERSCRIPTS, (power) => `^(${power})`)
    .replace(/[₀-₉ａ-ｚＡ-Ｚ０-９（）＊＋，－．／＾\u{1d400}-\u{1d7ff}ℎ⁺⁻⁰¹²³⁴-⁹]/gu, (sign) => sign.normalize("NFKC"))
    .replace(/[−–]/g, "-")
    .replace(/[×·⋅∗]/g, "*")
    .replace(/[÷∕]/g, "/")
    .replaceAll("≤", "<=")
    .replaceAll("≥", ">=")
    .replaceAll("≠", "!=")
    .replaceAll("**", "^")
    .replace(/_\{(\d+)\}/g, "_$1");
}

interface Token {
  readonly token: string;
  readonly position: number;
  readonly digits?: boolean;
  readonly name?: boolean;
}

function tokensOf(text: string, { factor }: Vocabulary): Token[] {
  return [...text.matchAll(TOKEN)].flatMap(({ 0: token, 1: digits, 2: name, index: position }): Token[] => {
    if (!name) return [{ token, position, digits: digits !== undefined }];
    const factors = (factor && name.match(factor)) ?? [];
    return (factors.join("") === name ? factors : [name]).map((part) => ({ token: part, position, name: true }));
  });
}

/** One pair of brackets, or the whole formula. */
interface Level {
  readonly closer: string;
  readonly takesCommas: boolean;
  /** The last factor follows a division sign. */
  dividing: boolean;
  /** How deep the signs and powers of the last factor reach, counting the brackets around it. */
  depth: number;
  readonly baseDepth: number;
}

/**
 * Rewrites a formula as people type it into the strict form that the parser reads as they meant it: every product
 * explicit, and every name in its standard spelling behind a prefix for its kind (`$` variable, `_` constant), so
 * that none is taken for a keyword of mathjs. What has two readings is refused.
 */
export function strictSpelling(given: string, vocabulary: Vocabulary): string {
  const place = vocabulary.place ?? "formula";
  if (given.length > MOST_CHARACTERS) {
    throw new InputError(phrase`${place} has ${given.length} characters; the limit is ${MOST_CHARACTERS}.`);
  }
  const text = plainSigns(given);
  const tokens = tokensOf(text, vocabulary);
  if (tokens.length === 0) throw new InputError(phrase`${place} is empty; expected a formula.`);
  const refusal = (position: number, fault: string) => {
    const from = Math.max(0, position - 40);
    const excerpt = `${from > 0 ? "..." : ""}${text.slice(from, position + 30).trim()}`;
    return new InputError(phrase`${place}: ${fault}, in ${quote(excerpt)}.`);
  };

  const words: string[] = [];
  const levels: Level[] = [{ closer: "", takesCommas: false, dividing: false, depth: 0, baseDepth: 0 }];
  let afterValue = false;
  let afterFunction = false;
  for (const [index, { token, digits, name, position }] of tokens.entries()) {
    const level = levels[levels.length - 1];
    const closes = token === ")" || (token === "|" && afterValue && level.closer === "|");
    const opens = token === "(" || (token === "|" && !closes);
    const meaning = name ? meaningOf(token, tokens[index + 1]?.token === "(", vocabulary) : undefined;
    if (afterValue && (digits || name || opens)) {
      const fault = digits ? `expected an operator before ${quote(token)}` : ambiguity(words, level, meaning);
      if (fault) throw refusal(position, fault);
      words.push("*");
      level.depth = level.baseDepth;
    }
    if (digits) {
      // The parser wants digits on both sides of the point.
      words.push(token.replace(/^\./, "0.").replace(/\.(?!\d)/, ""));
      afterValue = true;
    } else if (meaning) {
      words.push({ function: "", variable: "$", constant: "_" }[meaning.kind] + meaning.name);
      afterFunction = meaning.kind === "function";
      afterValue = !afterFunction;
    } else if (opens) {
      const depth = level.depth + 1;
      const closer = token === "(" ? ")" : "|";
      levels.push({ closer, takesCommas: afterFunction, dividing: false, depth, baseDepth: depth });
      words.push(token === "(" ? "(" : "abs(");
      afterValue = afterFunction = false;
    } else if (!closes && !OPERATOR.test(token)) {
      const hint = "[]{}".includes(token) ? " (only round brackets group, and coordinates are x1, x2, ...)" : "";
      throw refusal(position, `unexpected ${quote(token)}${hint}`);
    } else if (!afterValue && token !== "-" && token !== "+") {
      throw refusal(position, `expected a value before ${quote(token)}`);
    } else if (closes) {
      if (level.closer !== token) throw refusal(position, `${quote(token)} closes no bracket`);
      levels.pop();
      words.push(")");
    } else {
      if (token === "," && !level.takesCommas) throw refusal(position, "unexpected comma (decimals take a point)");
      if (token === "!" && words.at(-1) === "!") throw refusal(position, "n!! is ambiguous; write (n!)!");
      if (!afterValue || token === "^" || token === "!") level.depth++;
      else Object.assign(level, { depth: level.baseDepth, dividing: token === "/" });
      words.push(token);
      afterValue = token === "!";
    }
    if (levels[levels.length - 1].depth > MOST_NESTING) {
      throw refusal(position, `brackets, signs and powers nest deeper than the limit of ${MOST_NESTING}`);
    }
  }
  if (!afterValue) throw refusal(text.length, "expected a value at the end");
  if (levels.length > 1) throw refusal(text.length, `a closing ${quote(levels[levels.length - 1].closer)} is missing`);
  return words.join(" ");
}

/** Why a product without a sign cannot follow these words, if it cannot. `next` is what it would multiply by. */
function ambiguity(words: readonly string[], level: Level, next?: Meaning): string | undefined {
  if (level.dividing) return "a product after a division is ambiguous; write 1/(2*x) or (1/2)*x, not 1/2x";
  const [, base, exponent] = /(\S+) \^ (?:- )?([^\s)!]+)$/.exec(words.slice(-4).join(" ")) ?? [];
  if (exponent === undefined) return undefined;
  // x^2y and e^x sin(y) have one reading; e^2x and e^xy have two.
  const unclear = exponent.startsWith("$") ? next && next.kind !== "function" : /^(_e|\d)/.test(base);
  return unclear ? "a product after this exponent is ambiguous; write e^(2*x) or e^2*x, not e^2x" : undefined;
}
