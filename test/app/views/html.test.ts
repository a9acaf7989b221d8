import { expect, test } from "vitest";
import { numberCell } from "../../../src/app/views/cells.js";
import { derivationBlocks } from "../../../src/app/views/derivation.js";
import { htmlPage, preformatted } from "../../../src/app/views/page/page.js";
import { htmlFigure, htmlInline, renderHtml } from "../../../src/app/views/render/html.js";
import { describeBound, listBounds } from "../../../src/index.js";

const MARKUP = `<b x="1">&'`;
const visible = (html) => html.replace(/<[^>]*>/g, "");

test("text stays text in every place", () => {
  const body = [
    renderHtml([
      { kind: "heading", text: MARKUP },
      { kind: "paragraph", text: [MARKUP, { text: MARKUP, latex: "\\unknown" }] },
      { kind: "list", items: [MARKUP] },
      {
        ...{ kind: "table", caption: MARKUP, notes: [MARKUP] },
        ...{ columns: [{ key: "a", label: MARKUP, group: MARKUP }], rows: [[MARKUP]] },
      },
    ]),
    htmlFigure({ title: MARKUP, notes: [MARKUP], panels: [{ x: { label: MARKUP }, y: { label: "y" } }] }),
    preformatted(MARKUP),
  ];
  const page = htmlPage({ title: MARKUP, body: body.join("") });
  expect(page).not.toContain("<b ");
  expect(page.split("&#60;b x=&#34;1&#34;&#62;&#38;&#39;").length - 1).toBe(15);
});

test.each([
  ["1.5e+2570", "1.5\u00a0×\u00a010^2570"],
  ["-2e-7", "−2\u00a0×\u00a010^−7"],
  ["1e+0", "10^0"],
  ["0.25", "0.25"],
])("a copy of the number %s reads %s", (number, copy) => {
  expect(visible(htmlInline(numberCell(number)))).toBe(copy);
});

test("prose raises only whole exponents, and keeps its characters", () => {
  const text = "H^1, 10^18 and E_app, but not 10^2.5, 110^2, 10^2^3 or x^2";
  const html = htmlInline(text);
  expect(visible(html)).toBe(text);
  expect(html.match(/<su[pb]>/g)).toEqual(["<sup>", "<sup>", "<sub>"]);
});

test("a group's heading spans its columns", () => {
  const columns = [undefined, "g", "g", "h"].map((group, index) => ({ key: `${index}`, label: "", group }));
  const html = renderHtml([{ kind: "table", caption: "", columns, rows: [] }]);
  expect([...html.matchAll(/colspan="(\d)"/g)].map((match) => match[1])).toEqual(["1", "2", "1"]);
});

test("every formula of the catalogue is typeset", () => {
  for (const { id } of listBounds().bounds) {
    const html = renderHtml(derivationBlocks(describeBound(id).equations));
    expect(html, id).toContain("<math");
    expect(html, id).not.toContain("<code>");
  }
});

test.each([`\\text{${MARKUP}}`, "\\href{https://example.org}{b}"])(
  "the formula %s adds no markup of its own",
  (latex) => {
    expect(htmlInline({ text: "plain", latex })).not.toMatch(/<b |href/);
  },
);
