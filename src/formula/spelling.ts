// Rewrites a formula as people type it, such as 2x(1-x) or |x|², into a strict form that has only one reading.
import { InputError, quote } from "../core/input-error.js";
import { phrase } from "../core/phrase.js";
import { type Meaning, meaningOf, type Vocabulary } from "./vocabulary.js";

const MOST_CHARACTERS = 200_000;
const MOST_NESTING = 100;

/** Names stand behind these, so that mathjs takes none for a keyword of its own, such as `mod` or `in`. */
export const VARIABLE_PREFIX = "$";
export const CONSTANT_PREFIX = "_";
const PREFIXES = { function: "", variable: VARIABLE_PREFIX, constant: CONSTANT_PREFIX };

/** A number (group 1), a name (group 2), a relation of two characters, or any other single character. */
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
  readonly kind: "number" | "name" | "sign";
  readonly text: string;
  readonly position: number;
}

/** The factors of a product that is typed as one word, such as xy; any other name stays whole. */
function factorsOf(name: string, { factor }: Vocabulary): string[] {
  const factors = factor ? name.match(factor) : null;
  return factors?.join("") === name ? factors : [name];
}

function tokensOf(formula: string, vocabulary: Vocabulary): Token[] {
  return [...formula.matchAll(TOKEN)].flatMap((match): Token[] => {
    const [text, digits, name] = match;
    const position = match.index;
    if (name) return factorsOf(name, vocabulary).map((factor) => ({ kind: "name", text: factor, position }));
    return [{ kind: digits ? "number" : "sign", text, position }];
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

const isNumberWord = (word: string) => word.startsWith('"');

/** Why a product without a sign cannot follow these words, if it cannot. `next` is what it would multiply by. */
function ambiguity(words: readonly string[], level: Level, next?: Meaning): string | undefined {
  if (level.dividing) return "a product after a division is ambiguous; write 1/(2*x) or (1/2)*x, not 1/2x";
  const finalPower = /(\S+) \^ (?:- )?([^\s)!]+)$/.exec(words.slice(-4).join(" "));
  if (!finalPower) return undefined;
  const [, base, exponent] = finalPower;
  // x^2y and e^x sin(y) have one reading; e^2x and e^xy have two.
  const isAmbiguous = exponent.startsWith(VARIABLE_PREFIX)
    ? next !== undefined && next.kind !== "function"
    : base === `${CONSTANT_PREFIX}e` || isNumberWord(base);
  return isAmbiguous ? "a product after this exponent is ambiguous; write e^(2*x) or e^2*x, not e^2x" : undefined;
}

/** Takes a formula's tokens one by one, and collects the words of its strict form. */
class StrictWriter {
  private readonly words: string[] = [];
  private readonly levels: Level[] = [{ closer: "", takesCommas: false, dividing: false, depth: 0, baseDepth: 0 }];
  private previous: "value" | "function" | "operator" = "operator";

  constructor(
    private readonly formula: string,
    private readonly vocabulary: Vocabulary,
  ) {}

  private get level(): Level {
    return this.levels[this.levels.length - 1];
  }

  add(token: Token, next: Token | undefined): void {
    const endsAbsoluteValue = token.text === "|" && this.previous === "value" && this.level.closer === "|";
    if (token.kind === "number") this.addNumber(token);
    else if (token.kind === "name") this.addName(token, next?.text === "(");
    else if (token.text === ")" || endsAbsoluteValue) this.closeBracket(token);
    else if (token.text === "(" || token.text === "|") this.openBracket(token);
    else this.addOperator(token);
    if (this.level.depth > MOST_NESTING) {
      this.refuse(token.position, `brackets, signs and powers nest deeper than the limit of ${MOST_NESTING}`);
    }
  }

  finish(): string {
    const end = this.formula.length;
    if (this.previous !== "value") this.refuse(end, "expected a value at the end");
    if (this.levels.length > 1) this.refuse(end, `a closing ${quote(this.level.closer)} is missing`);
    return this.words.join(" ");
  }

  private addNumber({ text, position }: Token): void {
    if (this.previous === "value") this.refuse(position, `expected an operator before ${quote(text)}`);
    const decimal = text.replace(/^\./, "0.").replace(/\.(?!\d)/, "");
    // As a string, it stays the exact decimal that was typed: mathjs would round a number to float64.
    this.words.push(`"${decimal}"`);
    this.previous = "value";
  }

  private addName({ text, position }: Token, isCalled: boolean): void {
    const meaning = meaningOf(text, isCalled, this.vocabulary);
    this.addImpliedProduct(position, meaning);
    this.words.push(PREFIXES[meaning.kind] + meaning.name);
    this.previous = meaning.kind === "function" ? "function" : "value";
  }

  /** Puts a product sign between two values that stand side by side. */
  private addImpliedProduct(position: number, next?: Meaning): void {
    if (this.previous !== "value") return;
    const fault = ambiguity(this.words, this.level, next);
    if (fault) this.refuse(position, fault);
    this.words.push("*");
    this.level.depth = this.level.baseDepth;
  }

  private openBracket({ text, position }: Token): void {
    this.addImpliedProduct(position);
    const depth = this.level.depth + 1;
    this.levels.push({
      closer: text === "(" ? ")" : "|",
      takesCommas: this.previous === "function",
      dividing: false,
      depth,
      baseDepth: depth,
    });
    this.words.push(text === "(" ? "(" : "abs(");
    this.previous = "operator";
  }

  private closeBracket(token: Token): void {
    this.requireValueBefore(token);
    if (this.level.closer !== token.text) this.refuse(token.position, `${quote(token.text)} closes no bracket`);
    this.levels.pop();
    this.words.push(")");
  }

  private addOperator(token: Token): void {
    const { text, position } = token;
    const { level } = this;
    if (!OPERATOR.test(text)) {
      const hint = "[]{}".includes(text) ? " (only round brackets group, and coordinates are x1, x2, ...)" : "";
      this.refuse(position, `unexpected ${quote(text)}${hint}`);
    }
    const isUnary = this.previous !== "value" && (text === "-" || text === "+");
    if (!isUnary) this.requireValueBefore(token);
    if (text === "," && !level.takesCommas) this.refuse(position, "unexpected comma (decimals take a point)");
    if (text === "!" && this.words.at(-1) === "!") this.refuse(position, "n!! is ambiguous; write (n!)!");
    if (isUnary || text === "^" || text === "!") {
      level.depth++;
    } else {
      level.depth = level.baseDepth;
      level.dividing = text === "/";
    }
    this.words.push(text);
    this.previous = text === "!" ? "value" : "operator";
  }

  private requireValueBefore({ text, position }: Token): void {
    if (this.previous !== "value") this.refuse(position, `expected a value before ${quote(text)}`);
  }

  private refuse(position: number, fault: string): never {
    const from = Math.max(0, position - 40);
    const excerpt = `${from > 0 ? "..." : ""}${this.formula.slice(from, position + 30).trim()}`;
    throw new InputError(phrase`${this.vocabulary.place ?? "formula"}: ${fault}, in ${quote(excerpt)}.`);
  }
}

/**
 * The form that mathjs reads as the user meant it: every product is explicit, every name has its standard spelling
 * behind the prefix of its kind, and every number is in quotes. What has two readings is refused.
 */
export function strictSpelling(given: string, vocabulary: Vocabulary): string {
  const place = vocabulary.place ?? "formula";
  if (given.length > MOST_CHARACTERS) {
    throw new InputError(phrase`${place} has ${given.length} characters; the limit is ${MOST_CHARACTERS}.`);
  }
  const formula = plainSigns(given);
  const tokens = tokensOf(formula, vocabulary);
  if (tokens.length === 0) throw new InputError(phrase`${place} is empty; expected a formula.`);
  const writer = new StrictWriter(formula, vocabulary);
  for (const [index, token] of tokens.entries()) writer.add(token, tokens[index + 1]);
  return writer.finish();
}
