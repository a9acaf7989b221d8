import type { Block, Document } from "../document.js";
import { latexInline as inline } from "./latex-escape.js";
import { latexTable } from "./latex-table.js";

function block(content: Block): string {
  switch (content.kind) {
    case "table":
      return latexTable(content);
    case "heading":
      return `\\subsection*{${inline(content.text)}}`;
    case "paragraph":
      return inline(content.text);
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
