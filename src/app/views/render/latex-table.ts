// Sets a table in LaTeX so that it fits the page: by a smaller font, then by wrapped cells, then in several parts.
import { type Column, type Inline, pieces, type Table, type Typeset } from "../document.js";
import { latexInline as inline } from "./latex-escape.js";
import { COLUMN_GAP, type ColumnSpan, columnParts, columnSpans, fitWidths, flatText, leastWidth } from "./layout.js";

/** Widths are counted in digits. These many fill the 345 pt line of the article class, the narrowest in common use. */
const fontSizes = [
  { command: "\\small", room: 74 },
  { command: "\\footnotesize", room: 81 },
  { command: "\\scriptsize", room: 86 },
];
const smallestFont = fontSizes[fontSizes.length - 1];
const MOST_LINES_IN_FLOAT = 38;
const CAPTION_LINE = 70;

const TIMES_TEN_WIDTH = 4;
const EXPONENT_DIGIT_WIDTH = 0.87;
const MINUS_WIDTH = 1.5;

function lettersWidth(text: string): number {
  const wideLetters = text.match(/[A-Zmw<>=+]/g) ?? [];
  return text.length + 0.6 * wideLetters.length;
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

function tablePart(table: Table, spans: readonly ColumnSpan[], chosen: readonly number[], caption: string): string {
  const unwrapped = spans.map(({ natural }) => ({ natural, least: natural }));
  const size =
    fontSizes.find(({ room }) => leastWidth(unwrapped, chosen) <= room) ??
    fontSizes.slice(1).find(({ room }) => leastWidth(spans, chosen) <= room) ??
    smallestFont;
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

  const setup = `${size.command}\\setlength{\\tabcolsep}{0.45em}\\renewcommand{\\arraystretch}{1.15}`;
  const alignment = `{@{}${chosen.map((index) => (table.columns[index].align === "right" ? "r" : "l")).join("")}@{}}`;
  const head = [
    "\\toprule",
    ...groupRow(chosen.map((index) => table.columns[index])),
    line(table.columns.map(({ label }) => label)),
    "\\midrule",
  ];
  const body = table.rows.map(line);
  const lines = table.rows.reduce((sum, row) => sum + height(row), caption.length / CAPTION_LINE);
  // The short title keeps the assumptions out of the list of tables.
  const captioned = `\\caption[{${inline(table.caption)}}]{${caption}}`;
  if (lines <= MOST_LINES_IN_FLOAT) {
    return [
      "\\begin{table}[!htbp]",
      `\\centering${setup}`,
      captioned,
      "\\smallskip",
      `\\begin{tabular}${alignment}`,
      ...head,
      ...body,
      "\\bottomrule",
      "\\end{tabular}",
      "\\end{table}",
    ].join("\n");
  }
  return [
    `\\begingroup${setup}\\setlength{\\LTcapwidth}{\\linewidth}`,
    `\\begin{longtable}${alignment}`,
    `${captioned} \\\\`,
    ...head,
    "\\endfirsthead",
    ...head,
    "\\endhead",
    "\\bottomrule",
    "\\endfoot",
    ...body,
    "\\end{longtable}",
    "\\endgroup",
  ].join("\n");
}

export function latexTable(content: Table): string {
  const spans = columnSpans(content, measure).map((span, index) => {
    const { group = "" } = content.columns[index];
    const share = measure(group) / content.columns.filter((column) => (column.group ?? "") === group).length;
    return { natural: Math.max(span.natural, share), least: Math.max(span.least, share) };
  });
  const parts = columnParts(content, spans, smallestFont.room);
  const sentence = (text: Inline) => inline(text) + (/[.?!:]$|^$/.test(flatText(text)) ? "" : ".");
  const captionOf = (index: number) => {
    const numbering = parts.length > 1 ? [`Part ${index + 1} of ${parts.length}`] : [];
    return [content.caption, ...numbering, ...(content.notes ?? [])].map(sentence).join(" ");
  };
  return parts.map((part, index) => tablePart(content, spans, part, captionOf(index))).join("\n\n");
}
