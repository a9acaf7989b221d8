// Turns plain text into LaTeX that sets it as it stands, so that a user's text can never act as a command.
import { greekCommands } from "../../../core/greek.js";
import { type Inline, pieces } from "../document.js";
import { oneLine } from "./layout.js";

const NAME_LENGTH = 10;
const LONGEST_WORD = 40;

const textual: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "^": "\\textasciicircum{}",
  "~": "\\textasciitilde{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  '"': "\\texttt{\\char34}",
  "`": "\\`{}",
  // After \\ or \item, a bare bracket or star would be read as part of the command.
  "[": "{[}",
  "]": "{]}",
  "*": "{*}",
  "-": "-{}",
  "–": "--",
  "—": "---",
  "‘": "`",
  "’": "'",
  "“": "``",
  "”": "''",
  "…": "\\dots{}",
  "\u00a0": "~",
};

/** Pairs of a character and the name of its command. */
const commandsOf = (pairs: string) => new Map(pairs.split(" ").map((pair) => [pair[0], pair.slice(1)]));
const letters = commandsOf("ßss øo ØO łl ŁL æae ÆAE œoe ŒOE ıi §S");
const accents = commandsOf(
  "\u0300` \u0301' \u0302^ \u0303~ \u0304= \u0306u \u0307. \u0308\" \u030ar \u030bH \u030cv \u0327c",
);
const symbols = new Map([
  ...greekCommands,
  ...commandsOf("≤le ≥ge ≠ne ≈approx ×times ·cdot ±pm ∞infty ∂partial ∇nabla ∈in →to √surd ‖Vert ∑sum ∫int"),
]);

function character(letter: string): string {
  if ("#$%&_{}".includes(letter)) return `\\${letter}`;
  if (textual[letter]) return textual[letter];
  if (letters.has(letter)) return `\\${letters.get(letter)}{}`;
  if (symbols.has(letter)) return `$\\${symbols.get(letter)}$`;
  if (letter === "−") return "$-$";
  if ("⁰¹²³⁴⁵⁶⁷⁸⁹".includes(letter)) return `$^${letter.normalize("NFKD")}$`;
  if ("₀₁₂₃₄₅₆₇₈₉".includes(letter)) return `$_${letter.normalize("NFKD")}$`;
  const [base, ...marks] = letter.normalize("NFD");
  if (/[a-z]/i.test(base) && marks.every((mark) => accents.has(mark))) {
    return marks.reduce((inner, mark) => `\\${accents.get(mark)}{${inner}}`, base);
  }
  // pdflatex stops at a character that its fonts lack, so name it instead.
  return `{[}U+${letter.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}{]}`;
}

/** ASCII that sets `text` as it stands, with no package and in any font encoding. */
export function escapeLatex(text: string): string {
  return oneLine(text)
    .normalize("NFC")
    .replace(/[#$%&_{}\\^~<>|"`[\]*]|-(?=-)|[^ -~]/gu, character);
}

/** How many letters the escaped text takes on the page, where a character that the fonts lack is named. */
export function setLength(text: string): number {
  const named = /[^ -~]/.test(text) ? (escapeLatex(text).match(/U\+[\dA-F]+/g) ?? []) : [];
  return text.length + NAME_LENGTH * named.length;
}

/** A word too long for a narrow line, such as a path, may break anywhere. */
function breakable(text: string): string {
  const words = oneLine(text).normalize("NFC").split(" ");
  const escaped = words.map((word) =>
    setLength(word) > LONGEST_WORD ? [...word].map(escapeLatex).join("\\allowbreak{}") : escapeLatex(word),
  );
  return escaped.join(" ");
}

/** Prose spells H^1, W^{n,inf} and <= in ASCII, for the terminal's sake. */
const MATHEMATICS_IN_PROSE = /(\b[HLW]\^(?:(?:\d|n|inf)\b|\{[a-z\d]+,[a-z\d]+\})|(?<= )[<>]=(?= ))/;

function mathematics(spelled: string): string {
  if (spelled.endsWith("=")) return spelled === "<=" ? "\\le" : "\\ge";
  return spelled.replace(/\binf\b/, "\\infty");
}

export function latexInline(content: Inline): string {
  const prose = (text: string) =>
    text.split(MATHEMATICS_IN_PROSE).map((part, index) => (index % 2 ? `$${mathematics(part)}$` : breakable(part)));
  return pieces(content)
    .flatMap((part) => (typeof part === "string" ? prose(part) : `$${part.latex}$`))
    .join("");
}
