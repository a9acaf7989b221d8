import { expect, test } from "vitest";
import { plotTable } from "../../../src/app/views/figures/table-plot.js";
import { renderCsv } from "../../../src/app/views/render/csv.js";
import { renderLatex } from "../../../src/app/views/render/latex.js";
import { tableDocument } from "../../../src/app/views/table.js";
import { defineTheorem } from "../../../src/bounds/theorems/file/read.js";
import { table } from "../../../src/workflows/tables/table.js";

const mine = defineTheorem(
  { inputs: { W: {}, unused: {} }, steps: { half: "W/2", bound: "half^2" } },
  "papers/mine.yaml",
);
const column = ({ rows }, key) => rows.map((row) => row[key].value);

test("a theorem stands beside an entry of the catalogue, each with its own standing", async () => {
  const result = await table([mine, "drm/lemma-7"], { W: "2,4", d: 1, L: 4, B: 1, columns: "bound" });
  expect(column(result, "mine_bound")).toEqual(["1", "4"]);
  expect(column(result, "drm/lemma-7_bound")).toEqual(["64", "1024"]);
  expect(result.columns.flatMap(({ standing }) => standing ?? [])).toEqual(["supplied", "printed"]);
});

test("a computed column may hold commas and name an earlier one, and is the user's", async () => {
  const result = await table("drm/lemma-7", { W: "1,3", d: 1, B: 1, columns: "a=max(size, 3),b=a^2" });
  expect(column(result, "b")).toEqual(["9", "16"]);
  expect(result.standing).toBe("supplied");
  await expect(table(mine, { W: 1, columns: "a=hlf" })).rejects.toThrow(/columns a: the name "hlf" is unknown/);
  await expect(table(mine, { W: 1, columns: "half=1" })).rejects.toThrow(/already has a half/);
});

test("a file's text stays text", async () => {
  const words = "<script>\\input{x} 100% $";
  const data = { title: words, source: words, inputs: { x: { meaning: words } }, steps: { y: "x" }, notes: words };
  const result = await table([defineTheorem(data, "=1+1"), mine], { x: "1..2", W: 1 });
  expect(await plotTable(result)).not.toContain("<script>");
  expect(renderLatex(tableDocument(result))).not.toMatch(/\\input\{|100%/);
  expect(renderCsv(tableDocument(result, true))).not.toMatch(/(^|,)=/);
});
