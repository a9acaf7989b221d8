import { isNumeral } from "../cells.js";
import { type Block, type Document, type Inline, pieces, type Table, type Typeset } from "../document.js";
import { oneLine, withGroupsInLabels } from "./layout.js";

function piece(part: string | Typeset): string {
  if (typeof part === "string") return oneLine(part).replace(/[\\`*_[\]<>|$~&#]/g, "\\$&");
  if (isNumeral(part.text)) return part.text;
  // A bar would end the table's cell even inside mathematics.
  return `$${oneLine(part.latex).replaceAll("\\|", "\\Vert ").replaceAll("|", "\\vert ").trim()}$`;
}

function inline(content: Inline): string {
  return pieces(content).map(piece).join("").trim();
}

/** At the start of a line, these would open a list or a rule. */
function prose(content: Inline): string {
  return inline(content)
    .replace(/^[-+=]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

function list(items: readonly Inline[]): string {
  return items.map((item) => `- ${prose(item)}`).join("\n");
}

function table({ caption, columns, rows, notes = [] }: Table): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  const grid = [
    line(columns.map(({ label }) => inline(label))),
    line(columns.map(({ align }) => (align === "right" ? "---:" : "---"))),
    ...rows.map((row) => line(columns.map((_, index) => inline(row[index] ?? "")))),
  ];
  return [prose(caption), grid.join("\n"), list(notes)].filter(Boolean).join("\n\n");
}

function block(content: Block): string {
  switch (content.kind) {
    case "table":
      return table(withGroupsInLabels(content));
    case "heading":
      return `## ${inline(content.text)}`;
    case "paragraph":
      return prose(content.text);
    case "command":
      return `${prose(content.purpose)}\n\n    ${oneLine(content.command)}`;
    case "list":
      return list(content.items);
    case "equation":
      return `$$\n${content.math.latex}\n$$`;
  }
}

/** GitHub's Markdown, with mathematics between dollar signs. */
export function renderMarkdown(document: Document): string {
  return `${document.map(block).join("\n\n")}\n`;
}
