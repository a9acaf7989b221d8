import type { Block, Document, Inline } from "../document.js";
import { latexInline as inline } from "./latex-escape.js";
import { bareTabular, latexTable } from "./latex-table.js";
import { renderText } from "./text.js";

/** Ragged, since a heading should not be hyphenated. */
function boldLine(text: Inline): string {
  return `\\par\\addvspace{\\medskipamount}{\\raggedright\\bfseries ${inline(text)}\\par}\\nopagebreak`;
}

function block(content: Block): string {
  switch (content.kind) {
    case "table":
      return latexTable(content);
    case "heading":
      return `\\subsection*{\\raggedright ${inline(content.text)}}`;
    case "paragraph":
      return content.isBold ? boldLine(content.text) : inline(content.text);
    case "command":
      return `${inline(content.purpose)}\n\\begin{flushleft}\\ttfamily ${inline(content.command)}\\end{flushleft}`;
    case "list": {
      const items = content.items.map((item) => `\\item ${inline(item)}\n`).join("");
      return items && `\\begin{itemize}\\raggedright\n${items}\\end{itemize}`;
    }
    case "equation": {
      const shrunkToFit = "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}";
      return `\\[${shrunkToFit}{$\\displaystyle ${content.math.latex}$}\\]`;
    }
  }
}

/** A fragment for `\input`. Its first line names the packages that it needs. */
export function renderLatex(document: Document): string {
  const body = document.map(block).join("\n\n");
  const packages = [
    "amsmath,amssymb,booktabs",
    ...(body.includes("\\resizebox") ? ["graphicx"] : []),
    ...(body.includes("\\begin{longtable}") ? ["longtable"] : []),
  ];
  return `% Needs \\usepackage{${packages.join(",")}}\n${body}\n`;
}

function comment(content: Block): string {
  return renderText([content]).trimEnd().replace(/^/gm, "% ");
}

/** Only the tabulars, for the user's own float. Captions, notes and all other text become comments. */
export function renderTabular(document: Document): string {
  const blocks = document.map((content) => {
    if (content.kind !== "table") return comment(content);
    const words = [content.caption, ...(content.notes ?? [])].map((text) => comment({ kind: "paragraph", text }));
    return [...words, bareTabular(content)].join("\n");
  });
  return `% Needs \\usepackage{amsmath,amssymb,booktabs}\n${blocks.join("\n")}\n`;
}
