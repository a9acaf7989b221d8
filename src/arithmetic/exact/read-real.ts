// Reads a real number exactly, in the ways that people type one: 0.1, 1/3, 10^-5, 2.5×10⁻³.
import { InputError, quote } from "../../core/input-error.js";
import { type Place, phrase } from "../../core/phrase.js";
import { Rational } from "./rational.js";
import { expand, powScaled, type Scaled, scaled } from "./scaled.js";

/** A real number as a user gives it. A JavaScript number means its shortest decimal, so 0.1 is 1/10. */
export type RealInput = number | string | bigint;

const MOST_CHARACTERS = 5000;
const LARGEST_TYPED_EXPONENT = 1e15;
const LARGEST_FRACTION_EXPONENT = 1e6;
const EXAMPLES = "a number such as 0.1, 1e-400, 1/3 or 10^-5";

const DECIMAL = /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/;

/** A user's value as a message shows it. */
export function shown(given: unknown): string {
  const text = String(given);
  return /^[\w.+\-/^*()]{1,80}$/.test(text) ? text : quote(text);
}

/** Its message says what the number must do; `readScaled` adds the place and the value. */
class Refusal extends Error {}

/** Reads a real exactly, with a power of ten up to 10^15 in size. `place` names it in messages. */
export function readScaled(place: Place, given: RealInput): Scaled {
  try {
    if (!["number", "string", "bigint"].includes(typeof given)) throw new Refusal(`be ${EXAMPLES}`);
    if (Number.isSafeInteger(given)) return scaled(Rational.of(given as number));
    const value = readProduct(plainSpelling(String(given)));
    if (Math.abs(value.tens) > LARGEST_TYPED_EXPONENT) throw tooLarge();
    return value;
  } catch (fault) {
    throw fault instanceof Refusal
      ? new InputError(phrase`${place} must ${fault.message}, got ${shown(given)}.`)
      : fault;
  }
}

/** Reads a real as a plain fraction, which limits its power of ten to a million in size. */
export function readRational(place: Place, given: RealInput): Rational {
  const value = readScaled(place, given);
  if (Math.abs(value.tens) <= LARGEST_FRACTION_EXPONENT) return expand(value);
  throw new InputError(phrase`${place} must have an exponent of at most 1000000 in size, got ${shown(given)}.`);
}

const tooLarge = () => new Refusal("have an exponent of at most 10^15 in size");

/** Turns superscripts, typographic signs and ** into plain ^, - and *. */
function plainSpelling(text: string): string {
  if (text.length > MOST_CHARACTERS) throw new Refusal(`have at most ${MOST_CHARACTERS} characters`);
  if (/\d,\d/.test(text)) throw new Refusal("be one number, with a point for decimals (0.1) and no commas");
  return text
    .trim()
    .toLowerCase()
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, (raised) => `^${raised.normalize("NFKC")}`)
    .replace(/[−–]/g, "-")
    .replaceAll("**", "^")
    .replace(/[×·]|x(?=\s*10\^)/g, "*")
    .replace(/\s*([*/^])\s*/g, "$1");
}

/** a, a*b or a/b, each a decimal or a power. */
function readProduct(text: string): Scaled {
  const parts = /^([^*/]+)([*/])([^*/()]+|[^*/(]+\([^*/]+\))$/.exec(text);
  if (parts === null) return readPower(text);
  const [, leftText, operator, rightText] = parts;
  const left = readPower(leftText);
  const right = readPower(rightText);
  if (operator === "*") return scaled(left.ratio.mul(right.ratio), left.tens + right.tens);
  if (right.ratio.num === 0n) throw new Refusal("not divide by zero");
  return scaled(left.ratio.div(right.ratio), left.tens - right.tens);
}

/** A decimal, or a^b, a^(b) or a^{b}. The exponent may itself be a power, once. */
function readPower(text: string, depth = 0): Scaled {
  const parts = /^(-?)([^^+-][^^]*)\^(?:\((.+)\)|\{(.+)\}|(.+))$/.exec(text);
  if (parts === null || depth > 1) return readDecimal(text);
  const [, sign, baseText, inParentheses, inBraces, bare] = parts;
  const base = readDecimal(baseText);
  const written = readPower(inParentheses ?? inBraces ?? bare, depth + 1);
  if (written.tens > 15) throw tooLarge();
  const exponent = written.tens < -MOST_CHARACTERS ? undefined : expand(written);
  if (!exponent?.isInteger() || base.ratio.num === 0n) throw new Refusal("raise a positive base to a whole exponent");
  const power = powScaled(base, exponent, 4 * MOST_CHARACTERS);
  if (power === undefined) throw new Refusal("be a power of ten up to 10^(10^15), or a power of at most 10000 digits");
  return sign === "-" ? scaled(power.ratio.neg(), power.tens) : power;
}

function readDecimal(text: string): Scaled {
  const [, sign, whole = "", fraction = "", exponent = "0"] = DECIMAL.exec(text) ?? [];
  if (whole + fraction === "") throw new Refusal(`be ${EXAMPLES}`);
  if (Math.abs(Number(exponent)) > LARGEST_TYPED_EXPONENT) throw tooLarge();
  return scaled(Rational.of(BigInt(`${sign}${whole}${fraction}`)), Number(exponent) - fraction.length);
}
