// Sets a table in LaTeX so that it fits the page: by a smaller font, then by wrapped cells, then in stacked parts.
import { sumOf } from "../../../core/arrays.js";
import { type Column, type Inline, pieces, type Table, type Typeset } from "../document.js";
import { latexInline as inline, setLength } from "./latex-escape.js";
import { COLUMN_GAP, type ColumnSpan, columnParts, columnSpans, fitWidths, flatText, leastWidth } from "./layout.js";

/** Widths are counted in digits. These many fill the 345 pt line of the article class, the narrowest in common use. */
const fontSizes = [
  { command: "\\small", room: 74 },
  { command: "\\footnotesize", room: 81 },
  { command: "\\scriptsize", room: 86 },
];
/** A bare tabular keeps the document's font, and the wider gaps of LaTeX's default, if it fits so. */
const documentFont = { command: "", room: 64 };
type Font = typeof documentFont;

const NARROW_GAPS = "\\setlength{\\tabcolsep}{0.45em}";
const MOST_LINES_IN_FLOAT = 38;
const LETTERS_IN_NOTE_LINE = 95;
/** What the rules and the headings of one part take. */
const HEAD_LINES = 3;

const TIMES_TEN_WIDTH = 4;
const EXPONENT_DIGIT_WIDTH = 0.87;
const MINUS_WIDTH = 1.5;

function lettersWidth(text: string): number {
  const wideLetters = text.match(/[A-Zmw<>=+]/g) ?? [];
  return setLength(text) + 0.6 * wideLetters.length;
}

/** An estimate from above: `e+12` is set as a power of ten, a command as one symbol, and capitals are wide. */
function pieceWidth(part: string | Typeset): number {
  const text = flatText(part);
  if (typeof part === "string") return lettersWidth(text);
  const power = /^(<?-?[\d.]+)e([+-]?)(\d+)$/.exec(text);
  if (power) {
    const [, mantissa, sign, exponent] = power;
    return (
      mantissa.length + TIMES_TEN_WIDTH + EXPONENT_DIGIT_WIDTH * exponent.length + (sign === "-" ? MINUS_WIDTH : 0)
    );
  }
  const isSymbol = /^[a-z]\w*$/i.test(text);
  if (!isSymbol) return lettersWidth(text);
  return lettersWidth(part.latex.replace(/\\(mathrm|mathit|bar|tilde)|[{}_^]/g, "").replace(/\\[a-z]+/gi, "M"));
}

const measure = (content: Inline) => pieces(content).reduce((sum, part) => sum + pieceWidth(part), 0);

/** The row of the groups' headings, with a rule under each. */
function groupRow(columns: readonly Column[]): string[] {
  if (!columns.some(({ group }) => group)) return [];
  const starts = columns.flatMap(({ group }, index) => (group && group === columns[index - 1]?.group ? [] : index));
  const runs = starts.map((start, run) => ({ start, end: starts[run + 1] ?? columns.length, ...columns[start] }));
  const cells = runs.map(({ start, end, group }) =>
    group ? `\\multicolumn{${end - start}}{c}{${inline(group)}}` : "",
  );
  const rules = runs.map(({ start, end, group }) => (group ? `\\cmidrule(l){${start + 1}-${end}}` : ""));
  return [`${cells.join(" & ")} \\\\`, rules.join("")];
}

/** Some of a table's columns, set as rows of LaTeX. */
interface Part {
  readonly alignment: string;
  readonly head: readonly string[];
  readonly body: readonly string[];
  /** Its height on the page. */
  readonly lines: number;
}

function tablePart(table: Table, spans: readonly ColumnSpan[], chosen: readonly number[], size: Font): Part {
  const room = size.room - COLUMN_GAP * (chosen.length - 1);
  // A word wider than the line, such as a number of 1,000 digits, has to be broken after all.
  const overfull = leastWidth(spans, chosen) > size.room;
  const widths = fitWidths(
    chosen.map((index) => (overfull ? { ...spans[index], least: Math.min(spans[index].least, 12) } : spans[index])),
    room,
  );
  const cell = (content: Inline, place: number) => {
    if (measure(content) <= widths[place]) return inline(content);
    const text = overfull ? inline(content).replace(/\d{10}(?=\d)/g, "$&\\allowbreak ") : inline(content);
    return `\\parbox[t]{${(widths[place] / size.room).toFixed(3)}\\linewidth}{\\raggedright ${text}\\strut}`;
  };
  const line = (row: readonly Inline[]) =>
    `${chosen.map((index, place) => cell(row[index] ?? "", place)).join(" & ")} \\\\`;
  const height = (row: readonly Inline[]) =>
    Math.max(...chosen.map((index, place) => Math.ceil(measure(row[index] ?? "") / widths[place])), 1);

  const alignment = `{@{}${chosen.map((index) => (table.columns[index].align === "right" ? "r" : "l")).join("")}@{}}`;
  const head = [
    "\\toprule",
    ...groupRow(chosen.map((index) => table.columns[index])),
    line(table.columns.map(({ label }) => label)),
    "\\midrule",
  ];
  return { alignment, head, body: table.rows.map(line), lines: HEAD_LINES + sumOf(table.rows.map(height)) };
}

/** The parts, and the largest of the fonts in which they all fit. */
function layOut(table: Table, fonts: readonly Font[]): { font: Font; parts: Part[] } {
  const spans = columnSpans(table, measure).map((span, index) => {
    const { group = "" } = table.columns[index];
    const share = measure(group) / table.columns.filter((column) => (column.group ?? "") === group).length;
    return { natural: Math.max(span.natural, share), least: Math.max(span.least, share) };
  });
  const smallest = fonts[fonts.length - 1];
  const cuts = columnParts(table, spans, smallest.room);
  const holds = (widths: readonly ColumnSpan[]) => (font: Font) =>
    cuts.every((chosen) => leastWidth(widths, chosen) <= font.room);
  const unwrapped = spans.map(({ natural }) => ({ natural, least: natural }));
  const font = fonts.find(holds(unwrapped)) ?? fonts.slice(1).find(holds(spans)) ?? smallest;
  return { font, parts: cuts.map((chosen) => tablePart(table, spans, chosen, font)) };
}

function tabular({ alignment, head, body }: Part): string {
  return [`\\begin{tabular}${alignment}`, ...head, ...body, "\\bottomrule", "\\end{tabular}"].join("\n");
}

const stacked = (parts: readonly Part[]) => parts.map(tabular).join("\n\\par\\medskip\\noindent\n");

/** Each longtable takes a number, so a part after the first gives its own back. */
function longtable({ alignment, head, body }: Part, caption?: string): string {
  return [
    ...(caption === undefined ? ["\\addtocounter{table}{-1}"] : []),
    `\\begin{longtable}${alignment}`,
    ...(caption === undefined ? [] : [`${caption} \\\\`, ...head, "\\endfirsthead"]),
    ...head,
    "\\endhead",
    "\\bottomrule",
    "\\endfoot",
    ...body,
    "\\end{longtable}",
  ].join("\n");
}

const sentence = (text: Inline) => inline(text) + (/[.?!:]$|^$/.test(flatText(text)) ? "" : ".");

function notesBelow(notes: readonly Inline[]): string[] {
  if (notes.length === 0) return [];
  return ["\\par\\smallskip\\footnotesize\\raggedright", ...notes.map((note) => `${sentence(note)}\\par`)];
}

/** One numbered table: a float, or a longtable if it would not fit a page. */
export function latexTable(table: Table): string {
  const { caption, label, notes = [] } = table;
  const { font, parts } = layOut(table, fontSizes);
  const setup = `${font.command}${NARROW_GAPS}\\renewcommand{\\arraystretch}{1.15}\\sloppy`;
  const captioned = `\\caption{${sentence(caption)}}${label ? `\\label{${label}}` : ""}`;
  const proseLines = [caption, ...notes].map((text) => Math.ceil(measure(text) / LETTERS_IN_NOTE_LINE));
  if (sumOf([...parts.map(({ lines }) => lines), ...proseLines]) <= MOST_LINES_IN_FLOAT) {
    return [
      "\\begin{table}[!htbp]",
      `\\centering${setup}`,
      captioned,
      "\\smallskip",
      stacked(parts),
      ...notesBelow(notes),
      "\\end{table}",
    ].join("\n");
  }
  return [
    `\\begingroup${setup}\\setlength{\\LTcapwidth}{\\linewidth}\\setlength{\\LTpost}{0pt}`,
    ...parts.map((part, index) => longtable(part, index === 0 ? captioned : undefined)),
    ...notesBelow(notes),
    "\\endgroup\\medskip",
  ].join("\n");
}

export function bareTabular(table: Table): string {
  const { font, parts } = layOut(table, [documentFont, ...fontSizes]);
  const tabulars = stacked(parts);
  return `\\noindent\n${font === documentFont ? tabulars : `{${font.command}${NARROW_GAPS}%\n${tabulars}}`}\n`;
}
