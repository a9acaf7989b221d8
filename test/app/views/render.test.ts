import { describe, expect, test } from "vitest";
import { numberCell, quantityCell } from "../../../src/app/views/cells.js";
import { renderCsv } from "../../../src/app/views/render/csv.js";
import { renderLatex, renderTabular } from "../../../src/app/views/render/latex.js";
import { escapeLatex } from "../../../src/app/views/render/latex-escape.js";
import { renderMarkdown } from "../../../src/app/views/render/markdown.js";
import { renderText } from "../../../src/app/views/render/text.js";

const huge = quantityCell({ value: "1.1431e+2570", log10: "2570.0581" });
const name = { key: "name", label: "name" };
const size = { key: "m", label: { text: "m", latex: "m" }, align: "right" };
const tableOf = (rows, columns = [name, size]) => [
  { kind: "table", caption: "Sizes", columns, rows, notes: ["Derived here."] },
];
const sizes = tableOf([
  ["sharp", huge],
  ["none", numberCell(-3)],
]);
const wide = tableOf([["row", ...Array(9).fill(huge)]], [name, ...Array(9).fill(size)]);

describe("text", () => {
  test("aligns columns and keeps the notes", () => {
    expect(renderText(sizes).split("\n")).toEqual([
      "Sizes",
      "",
      "name              m",
      "-----  ------------",
      "sharp  1.1431e+2570",
      "none             -3",
      "",
      "* Derived here.",
      "",
    ]);
  });

  test("wraps prose cells to the terminal and loses no word", () => {
    const text = renderText(tableOf([["word ".repeat(30).trim(), huge]]), 40);
    expect(Math.max(...text.split("\n").map((line) => line.length))).toBeLessThanOrEqual(40);
    expect(text.match(/word/g)).toHaveLength(30);
  });

  test("cuts a wide table into parts on a terminal only", () => {
    expect(renderText(wide).match(/^row/gm)).toHaveLength(1);
    expect(renderText(wide, 50).match(/^row( +1\.1431e\+2570){3}$/gm)).toHaveLength(3);
  });

  test("counts wide characters twice and drops controls", () => {
    const lines = renderText(
      tableOf([
        ["中文字", "1"],
        ["a\u001b\nb", "2"],
      ]),
    ).split("\n");
    expect(lines.slice(4, 6)).toEqual(["中文字  1", "a b     2"]);
  });
});

describe("CSV", () => {
  test("gives quantities a logarithm, and leaves negative numbers alone", () => {
    expect(renderCsv(sizes)).toBe("name,m,m_log10\nsharp,1.1431e+2570,2570.0581\nnone,-3,\n");
  });

  test.each([
    ['a,"b"\nc', '"a,""b""\nc"'],
    ["=1+1", "'=1+1"],
    ["-x^2", "'-x^2"],
    ["@x", "'@x"],
    ["a;=1", '"a;=1"'],
    ["-1e-5", "-1e-5"],
  ])("writes %j as %j", (text, field) => {
    expect(renderCsv(tableOf([[text]], [name]))).toBe(`name\n${field}\n`);
  });
});

test("Markdown keeps text as text and bars out of cells", () => {
  const lines = renderMarkdown(tableOf([["a|<b>*c*$", { text: "|x|", latex: "|x|" }]])).split("\n");
  expect(lines.slice(2, 5)).toEqual([
    "| name | $m$ |",
    "| --- | ---: |",
    String.raw`| a\|\<b\>\*c\*\$ | $\vert x\vert$ |`,
  ]);
});

describe("LaTeX", () => {
  test("sets powers of ten and puts the notes under the table, inside the float", () => {
    const latex = renderLatex(sizes);
    expect(latex).toMatch(/\\caption\{Sizes\.\}[\s\S]*\\end\{tabular\}[\s\S]*Derived here\.\\par\n\\end\{table\}/);
    expect(latex).toMatch(/sharp & \$1\.1431 ?\\times ?10\^\{2570\}\$ \\\\/);
    expect(latex).not.toContain("longtable");
  });

  test("spans a group's columns with its heading, where text repeats it", () => {
    const grouped = tableOf([["a", "1", "2"]], [name, { ...size, group: "sharp" }, { ...size, group: "sharp" }]);
    expect(renderLatex(grouped)).toContain(" & \\multicolumn{2}{c}{sharp} \\\\\n\\cmidrule(l){2-3}");
    expect(renderText(grouped)).toContain("name  sharp m  sharp m");
  });

  test("sets the names of spaces as mathematics, and no other caret", () => {
    expect(renderLatex([{ kind: "paragraph", text: "H^1 <= W^{n,inf} x^2" }])).toContain(
      String.raw`$H^1$ $\le$ $W^{n,\infty}$ x\textasciicircum{}2`,
    );
  });

  test("lets a long table break over pages", () => {
    expect(renderLatex(tableOf(Array(80).fill(["a", huge])))).toMatch(/^% Needs.*longtable[\s\S]*\\endhead/);
  });

  test("stacks the parts of a wide table in one float, and keeps the stub and every cell", () => {
    const latex = renderLatex(wide);
    expect(latex.match(/^row &/gm)).toHaveLength(2);
    expect(latex.match(/2570/g)).toHaveLength(9);
    expect(latex.match(/\\begin\{table\}|\\caption|Derived here/g)).toHaveLength(3);
  });

  test("a bare tabular has no float, and all other text is in comments", () => {
    const latex = renderTabular([{ kind: "paragraph", text: `a\n\\input{x} ${"word ".repeat(40)}` }, ...sizes]);
    expect(latex).toContain("% Sizes\n% Derived here.\n");
    expect(latex.replace(/^%.*\n/gm, "")).toMatch(/^\\noindent\n\\begin\{tabular\}[^%]*\\end\{tabular\}\s*$/);
  });

  test.each([
    ["50% a_b & {c} #1 $", String.raw`50\% a\_b \& \{c\} \#1 \$`],
    ["\\input{x}", String.raw`\textbackslash{}input\{x\}`],
    ["[1] --eps", "{[}1{]} -{}-eps"],
    ["ε ≤ x²", String.raw`$\varepsilon$ $\le$ x$^2$`],
    ["Céa, Ho\u0308lder", String.raw`C\'{e}a, H\"{o}lder`],
    ["中😀", "{[}U+4E2D{]}{[}U+1F600{]}"],
  ])("escapes %j", (text, latex) => {
    expect(escapeLatex(text)).toBe(latex);
  });
});
