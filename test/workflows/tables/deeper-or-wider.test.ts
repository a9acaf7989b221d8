import { expect, test } from "vitest";
import { phaseDiagram } from "../../../src/app/views/figures/phase-diagram.js";
import { advise, plotAdvice, plotTable, table } from "../../../src/index.js";

test("Table 1 has the paper's exponents n/d, (n - 1)/d, (n - 2)/d and their doubles", async () => {
  const { rows } = await table("dow/table-1", { dim: 7, smoothness: 5 });
  expect(rows.map((row) => [row.printed_ewide.exact, row.printed_edeep.exact, row.repaired_edeep.exact])).toEqual([
    ["5/7", "10/7", "20/7"],
    ["4/7", "8/7", "16/7"],
    ["3/7", "6/7", "12/7"],
  ]);
});

test("an order that the target's smoothness does not exceed leaves a gap", async () => {
  const result = await table("dow/figure-1", { smoothness: 2, parameters: 100 });
  expect(result.rows.map(({ Masymptotic }) => Masymptotic?.value)).toEqual(["100000000", "1000000", undefined]);
  expect(await plotTable(result)).not.toMatch(/k = 2|your point/);
});

test("with samples, the figure marks the point", async () => {
  const result = await table("dow/figure-1", { order: 1, parameters: 100, samples: "1e6" });
  expect(result.rows).toMatchObject([{ wide: { value: "0.0002" } }]);
  expect(await plotTable(result)).toContain("your point");
});

test("the rates of both papers stand side by side", async () => {
  const { rows } = await table("dow/sample-rates", { dim: 2, smoothness: 3 });
  expect(rows).toMatchObject([{ dow_rate: { exact: "2/3" }, drm_rate: { exact: "19/2300" } }]);
});

test("a list of widths is one network, not a range", async () => {
  const { rows } = await table("dow/pseudo-dimension", { d: "1,2", widths: "10,10,10,10" });
  expect(rows).toMatchObject([{ d: "1" }, { d: "2", tight: { value: "14020" } }]);
});

test("each shaded cell has the colour of the advice at its centre", () => {
  const target = { dim: 5, smoothness: 3, order: 1 };
  const [{ heat, x, y }] = phaseDiagram(target).panels;
  const centre = (cell, { domain }) => 10 ** (((cell + 0.5) * domain[1]) / heat.values.length);
  for (let row = 0; row < heat.values.length; row += 13) {
    for (let column = 0; column < heat.values.length; column += 13) {
      const { choice } = advise({ ...target, parameters: centre(column, x), samples: centre(row, y) });
      expect(heat.colours.regions[heat.values[row][column]]).toContain(choice);
    }
  }
});

test("the axes hold a point past float64, and markers' labels stay text", async () => {
  const advice = advise({ dim: 2, smoothness: 3, parameters: "1e400", samples: "1e5000" });
  const svg = await plotAdvice(advice, { markers: [{ label: "<deep>", parameters: [81], samples: [1e4] }] });
  expect(svg).toContain("&#60;deep&#62;");
  expect(svg).not.toMatch(/NaN|Infinity/);
});
