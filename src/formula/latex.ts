import { greekCommands } from "../core/greek.js";
import type { Expression, FormulaComparison, Operator, Relation } from "./expression.js";
import { ATOM, POWER, PRODUCT, type Printed, printWith, productBinding, SIGNED, SUM } from "./printing.js";

/** The caller's own spellings. They are trusted as LaTeX; nothing that comes from the formula is. */
interface LatexSpellings {
  readonly symbols?: Readonly<Record<string, string>>;
  readonly functions?: Readonly<Record<string, (operands: string[]) => string>>;
}

interface Typeset extends Printed {
  /** After another factor this needs a dot: 2 3 would read as 23, and 2 1/2 as a mixed number. */
  readonly needsDot?: boolean;
}

const GREEK = new Set(
  `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi chi psi omega
  Gamma Delta Theta Lambda Xi Sigma Phi Psi Omega`.split(/\s+/),
);
const OPERATOR_NAMES = new Set("exp log sin cos tan sec csc cot sinh cosh tanh coth min max".split(" "));
const RELATIONS: Record<Relation, string> = { "<": "<", "<=": "\\le", ">": ">", ">=": "\\ge", "==": "=", "!=": "\\ne" };

const bracketed = (text: string) => `\\left(${text}\\right)`;
const atLeast = (least: number, { text, binding }: Printed) => (binding >= least ? text : bracketed(text));
const atom = (text: string): Typeset => ({ text, binding: ATOM });

const unusualLetter = (letter: string) => (greekCommands.has(letter) ? `{\\${greekCommands.get(letter)}}` : "?");
const inert = (name: string) => name.replace(/[^\w.]/g, unusualLetter).replaceAll("_", "\\_");

const spellingIn = <Spelling>(table: Readonly<Record<string, Spelling>>, name: string) =>
  Object.hasOwn(table, name) ? table[name] : undefined;

function word(name: string): string {
  if (GREEK.has(name)) return `\\${name}`;
  if (greekCommands.has(name)) return `\\${greekCommands.get(name)}`;
  return /^([A-Za-z]|\d+)$/.test(name) ? name : `\\mathrm{${inert(name)}}`;
}

function symbol(name: string): string {
  const [, stem, subscript] = /^(\p{L}+)(?:_|(?=\d))([\p{L}\w]+)$/u.exec(name) ?? [];
  return stem ? `${word(stem)}_{${word(subscript)}}` : word(name);
}

function number(text: string): Typeset {
  const [digits, exponent] = text.toLowerCase().split("e");
  if (exponent === undefined) return { text: inert(digits), binding: ATOM, needsDot: true };
  const power = `10^{${exponent.startsWith("-") ? "-" : ""}${inert(exponent.replace(/^[+-]?0*(?=\d)/, ""))}}`;
  if (digits === "1") return { text: power, binding: POWER, needsDot: true };
  return { text: `${inert(digits)} \\cdot ${power}`, binding: PRODUCT, needsDot: true };
}

/** TeX ignores a plain space, so the factors bias and size would read as one word. Markdown would eat the short command. */
function spaceBetween(first: string, second: string): string {
  const touchesWord = /\\mathrm\{\w+\}$/.test(first) || /^\\mathrm\{/.test(second);
  return touchesWord ? " \\thinspace " : " ";
}

function operation(operator: Operator, left: Typeset, right: Typeset): Typeset {
  const { needsDot } = left;
  switch (operator) {
    case "/":
      return { text: `\\frac{${left.text}}{${right.text}}`, binding: POWER, needsDot: true };
    case "^":
      return { text: `${atLeast(ATOM, left)}^{${right.text}}`, binding: POWER, needsDot };
    case "*": {
      const first = atLeast(SIGNED, left);
      const second = atLeast(PRODUCT, right);
      const sign = right.needsDot && right.binding >= PRODUCT ? " \\cdot " : spaceBetween(first, second);
      return { text: first + sign + second, binding: productBinding(left), needsDot };
    }
    default:
      return { text: `${left.text} ${operator} ${atLeast(PRODUCT, right)}`, binding: SUM };
  }
}

function functionName(name: string): string {
  if (OPERATOR_NAMES.has(name)) return `\\${name}`;
  if (name === "log2" || name === "log10") return `\\log_{${name.slice(3)}}`;
  if (/^a(sin|cos|tan)$/.test(name)) return `\\arc${name.slice(1)}`;
  return `\\operatorname{${inert(name)}}`;
}

function application(name: string, operands: Typeset[]): Typeset {
  const [first, second] = operands;
  switch (name) {
    case "sqrt":
      return { text: `\\sqrt{${first.text}}`, binding: POWER };
    case "cbrt":
      return { text: `\\sqrt[3]{${first.text}}`, binding: POWER };
    case "abs":
      return atom(`\\left|${first.text}\\right|`);
    case "ceil":
    case "floor":
      return atom(`\\left\\l${name} ${first.text} \\right\\r${name}`);
    case "binomial":
      return atom(`\\binom{${first.text}}{${second.text}}`);
    case "factorial":
      return { text: `${atLeast(ATOM, first)}!`, binding: POWER, needsDot: first.needsDot };
    case "log1p":
      return application("log", [atom(first.text.startsWith("-") ? `1 ${first.text}` : `1 + ${first.text}`)]);
    case "expm1":
      return { text: `\\exp${bracketed(first.text)} - 1`, binding: SUM };
    default:
      // Bracketed under a power, since log(x)^2 could be read as the logarithm of a square.
      return { text: functionName(name) + bracketed(operands.map(({ text }) => text).join(", ")), binding: POWER };
  }
}

/** LaTeX for math mode, with amsmath. */
export function toLatex(expression: Expression, { symbols = {}, functions = {} }: LatexSpellings = {}): string {
  return printWith<Typeset>(expression, (node, operands) => {
    switch (node.kind) {
      case "number":
        return number(node.text);
      case "constant":
        return atom(word(node.name));
      case "variable": {
        const text = spellingIn(symbols, node.name) ?? symbol(node.name);
        // A second superscript on one symbol is an error in TeX.
        return { text, binding: /[\^']/.test(text) ? POWER : ATOM };
      }
      case "negate":
        return { text: `-${atLeast(PRODUCT, operands[0])}`, binding: SIGNED };
      case "binary":
        return operation(node.operator, operands[0], operands[1]);
      default: {
        const own = spellingIn(functions, node.name);
        return own ? { text: own(operands.map(({ text }) => text)), binding: POWER } : application(node.name, operands);
      }
    }
  });
}

/** Typesets what `parseCondition` read. */
export function conditionToLatex(chain: readonly FormulaComparison[], spellings?: LatexSpellings): string {
  const links = chain.map(({ relation, right }) => ` ${RELATIONS[relation]} ${toLatex(right, spellings)}`);
  return toLatex(chain[0].left, spellings) + links.join("");
}
