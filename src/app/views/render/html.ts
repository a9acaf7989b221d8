// Writes documents and figures as fragments of HTML.
import temml from "temml";
import { isNumeral } from "../cells.js";
import { type Block, type Column, type Document, type Inline, pieces, type Table, type Typeset } from "../document.js";
import type { Figure } from "../plot/figure.js";
import { escapeXml } from "../plot/markup.js";
import { renderSvg } from "../plot/svg.js";

/** An HTML element. `content` is markup; an attribute that is undefined is left out. */
export function tag(name: string, content: string, attributes: Record<string, string | undefined> = {}): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key}="${escapeXml(value)}"`,
  );
  return `<${name}${written.join("")}>${name === "input" ? "" : `${content}</${name}>`}`;
}

const unseen = (marks: string) => marks && tag("span", marks, { class: "unseen" });

/** The marks are kept, unseen, so that a copy of 10^5 does not read 105. */
function raisedOrLowered(marked: string): string {
  const [, before, markup, after] = /^([_^]\{?)(.*?)(\}?)$/.exec(marked) ?? [];
  return tag(marked[0] === "^" ? "sup" : "sub", unseen(before) + markup + unseen(after));
}

/** The few superscripts and subscripts that the views' prose spells as a terminal would. */
const SCRIPTS =
  /(?<=\b(?:10|H))\^(?:\d+|n)(?![\w^(]|\.\d)|(?<=\b[CHW])\^\{[\w,+/]+\}|(?<=\bE)_(?:app|opt|sta)\b|(?<=\bN)_s\b/g;

/** A command that a sentence names, between backticks. */
const COMMANDS = /`(ritzbound [^`]+)`/g;

const prose = (text: string) => escapeXml(text).replace(SCRIPTS, raisedOrLowered).replace(COMMANDS, "<kbd>$1</kbd>");

/** Text, not MathML, so that it can be found and copied. */
function numeral(text: string): string {
  const [mantissa, exponent] = text.replaceAll("-", "−").split(/e\+?/);
  if (exponent === undefined) return tag("span", mantissa, { class: "number" });
  const factor = mantissa === "1" ? "" : `${mantissa}\u00a0×\u00a0`;
  return tag("span", `${factor}10${raisedOrLowered(`^${exponent}`)}`, { class: "number" });
}

/** Typesetting a larger formula takes long and gives nothing that can be read. */
const LONGEST_LATEX = 5000;

/** From one update of the calculator to the next, the numbers change and the formulas do not. */
const remembered = new Map<string, string | undefined>();
const MOST_REMEMBERED = 2000;

/** In characters of LaTeX: about a third of a line. */
const LONGEST_UNBROKEN = 100;

/** Nothing between \left( and \right) can break across lines, so long brackets get a fixed size instead. */
function withBreakableBrackets(latex: string): string {
  const parts = latex.split(/(\\left\(|\\right\))/);
  const openings: number[] = [];
  for (const [index, part] of parts.entries()) {
    if (part === "\\left(") openings.push(index);
    const opening = part === "\\right)" ? openings.pop() : undefined;
    if (opening === undefined) continue;
    const inside = parts.slice(opening + 1, index).join("");
    if (inside.length <= LONGEST_UNBROKEN) continue;
    const size = inside.includes("\\frac") ? "\\Big" : "\\big";
    parts[opening] = `${size}l(`;
    parts[index] = `${size}r)`;
  }
  return parts.join("");
}

function mathml(latex: string): string | undefined {
  if (latex.length > LONGEST_LATEX) return undefined;
  try {
    return temml.renderToString(withBreakableBrackets(latex), { throwOnError: true, wrap: "tex" });
  } catch {
    // A user's formula may be nested more deeply than Temml can follow.
    return undefined;
  }
}

function mathematics({ text, latex }: Typeset): string {
  if (isNumeral(text)) return numeral(text);
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  if (!remembered.has(latex)) remembered.set(latex, mathml(latex));
  return remembered.get(latex) ?? tag("code", escapeXml(text));
}

export function htmlInline(content: Inline): string {
  return pieces(content)
    .map((piece) => (typeof piece === "string" ? prose(piece) : mathematics(piece)))
    .join("");
}

function list(items: readonly Inline[], className?: string): string {
  if (items.length === 0) return "";
  return tag("ul", items.map((item) => tag("li", htmlInline(item))).join(""), { class: className });
}

function groupRow(columns: readonly Column[]): string {
  if (!columns.some(({ group }) => group)) return "";
  const starts = [...columns.keys()].filter(
    (index) => index === 0 || columns[index].group !== columns[index - 1].group,
  );
  const cells = starts.map((start, place) => {
    const colspan = String((starts[place + 1] ?? columns.length) - start);
    return tag("th", escapeXml(columns[start].group ?? ""), { colspan, class: "group" });
  });
  return tag("tr", cells.join(""));
}

function table({ caption, columns, rows, notes = [] }: Table): string {
  const cell = (content: Inline, index: number, scope?: "col" | "row") =>
    tag(scope ? "th" : "td", htmlInline(content), { scope, class: columns[index].align });
  const head = tag("tr", columns.map(({ label }, index) => cell(label, index, "col")).join(""));
  const body = rows.map((row) =>
    tag("tr", columns.map((_, index) => cell(row[index] ?? "", index, index === 0 ? "row" : undefined)).join("")),
  );
  const grid = tag("table", tag("thead", groupRow(columns) + head) + tag("tbody", body.join("\n")));
  // The caption and notes stay outside the part that scrolls on a narrow screen.
  return tag(
    "figure",
    tag("figcaption", htmlInline(caption)) + tag("div", grid, { class: "scroll" }) + list(notes, "notes"),
  );
}

/** A line may break between the words, and not at a flag's hyphens. */
function commandLine(command: string): string {
  const words = command.split(" ").map((word) => tag("span", escapeXml(word)));
  return tag("pre", words.join(" "));
}

function block(content: Block): string {
  switch (content.kind) {
    case "table":
      return table(content);
    case "heading":
      return tag("h3", htmlInline(content.text));
    case "paragraph":
      return tag("p", htmlInline(content.text));
    case "command":
      return tag("p", htmlInline(content.purpose)) + commandLine(content.command);
    case "list":
      return list(content.items);
    case "equation":
      return tag("p", mathematics({ ...content.math, latex: `\\displaystyle ${content.math.latex}` }), {
        class: "equation",
      });
  }
}

/** A fragment of HTML, with mathematics as MathML. It needs the rules of page/style.ts, and no script or font. */
export function renderHtml(document: Document): string {
  return document.map(block).join("\n");
}

/** Each panel is a drawing of its own and the words are text, so that all can flow on a narrow screen. */
export function htmlFigure({ title, panels, notes = [] }: Figure): string {
  const tiles = panels.map((panel) => {
    const name = panels.length > 1 ? `${title}: ${panel.title ?? panel.y.label}` : title;
    return renderSvg({ title: name, panels: [panel] }, { tile: true });
  });
  const drawing = tag("div", tiles.join(""), { class: "tiles" });
  return tag("figure", tag("figcaption", prose(title)) + drawing + list(notes, "notes"));
}
