import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { plainText } from "../../../src/app/views/document.js";
import { sweepFigure } from "../../../src/app/views/figures/sweep-figure.js";
import { listTables, plotTable, table } from "../../../src/index.js";
import mpmathSizes from "../../fixtures/table-sizes.json" with { type: "json" };
import { expectRefusal, ritzbound, scratchFolder } from "../../support/command.js";

const notesOf = (result) => result.notes.map(plainText).join("\n");
const values = (result, key) => result.rows.map((row) => row[key]?.value ?? null);

// The fixture is the output of: bench/peers/plan_sizes.py 2,7 4,9 0.03,1e-20
test("Theorem 1 agrees with mpmath to the last digit, in every mode", async () => {
  const { rows } = await table("drm/theorem-1", { dim: "2,7", smoothness: [4, 9], eps: "0.03,1e-20" });
  const parts = (value) => value.split("e").map(Number);
  expect(rows).toHaveLength(mpmathSizes.length);
  mpmathSizes.forEach(({ d, n, eps, ...sizes }, index) => {
    expect(rows[index]).toMatchObject({ d, n, eps });
    for (const [key, { value }] of Object.entries(sizes))
      expect(parts(rows[index][key].value), key).toEqual(parts(value));
  });
});

test("plan's other options reach the rows", async () => {
  const data = { normBound: 3, volume: 0.25, surface: 5, dataBound: 4, coercivity: 0.5, failure: 0.01, beta: 2 };
  const options = { dim: 3, smoothness: 3, eps: 0.01, norm: "sup", mode: "sharp", columns: "N,m", ...data };
  const result = await table("drm/theorem-1", options);
  // Computed independently with mpmath.
  expect(result.rows[0].sharp_N.value).toBe("63");
  expect(Number(result.rows[0].sharp_m.log10)).toBeCloseTo(210415.23, 2);
  expect(result.standing).toBe("derived");
  expect(notesOf(result)).toMatch(/^Mode sharp:.*W\^\{n,inf\}/);
});

test("Remark 6 is a fraction exactly where d + n - 1 is a power of two", async () => {
  // (n - 1.1) / ((8 log2(d + n - 1) + 30)(d + n)) at n = 2 is 0.9/(38*3) for d = 1 and 0.9/(46*5) for d = 3.
  const { rows } = await table("drm/remark-6", { d: "1..3", n: 2 });
  expect(rows.map(({ rate }) => rate.exact)).toEqual(["3/380", undefined, "9/2300"]);
  expect(ritzbound("table drm/remark-6 d=1..3 n=2").stdout).toMatch(/3\/380[\s\S]*9\/2300/);
});

test("any bound can be swept", async () => {
  // 2 W^L sqrt(L) B^(L-1)
  const result = await table("drm/lemma-7", { W: 2, L: "4,9", B: "1,10" });
  expect(values(result, "bound").map(Number)).toEqual([64, 64_000, 3072, 3072e8]);
});

test("the title follows the norm", async () => {
  expect((await table("drm/theorem-1/sharp", { norm: "sup" })).title).toContain("W^{n,inf}");
});

test("a mode that does not apply leaves a gap and says why", async () => {
  const large = await table("drm/theorem-1", { d: 1, n: 2, eps: "0.1,2" });
  expect(values(large, "printed_m")[1]).toBeNull();
  expect(values(large, "sharp_m")).not.toContain(null);
  expect(notesOf(large)).toMatch(/printed has no value in 1 of 2 rows.*between 0 and 1/);
  const short = await table("drm/proposition-2", { R: 100, T: "10,1e50" });
  expect(values(short, "printed_bound").map(Boolean)).toEqual([false, true]);
  expect(notesOf(short)).toMatch(/assumes T >=/);
});

test.each(listTables().filter(({ id }) => id.startsWith("drm/")))(
  "$id runs and draws with no options",
  async ({ id }) => {
    const result = await table(id);
    expect(result.rows.length).toBeGreaterThan(5);
    const applies = ({ d, n }, key) => !key.startsWith("runnable_") || Number(d) <= Math.min(3, Number(n));
    for (const row of result.rows) for (const key in row) expect(row[key] !== null, key).toBe(applies(row, key));
    expect(notesOf(result)).toMatch(/as printed|derived here|unknown constant/);
    expect(await plotTable(result)).not.toMatch(/NaN|Infinity|undefined/);
  },
);

test("a plot holds the table's numbers, in order, even outside float64", async () => {
  const result = await table("drm/theorem-1", { d: 1, n: 2, eps: "0.1,1e-400", mode: "printed", columns: "Ns" });
  const [{ series, x }] = sweepFigure(result).panels;
  // Ns = eps^-(19 * 6/0.9)
  expect(x.label).toContain("eps");
  expect(series[0].y.map(Math.round).sort((a, b) => a - b)).toEqual([127, 50_667]);
});

test.each(["text", "markdown", "latex", "json"])("%s states each mode's standing and the fixed inputs", (format) => {
  const { status, stdout } = ritzbound(`table drm/theorem-1 --dim 1,2 --smoothness 3 --eps 0.0123 --format ${format}`);
  expect(status).toBe(0);
  for (const words of ["up to an unknown constant", "derived here", "squared", "0.0123"]) {
    expect(stdout.replace(/\s+/g, " ")).toContain(words);
  }
});

test("CSV has every input and a logarithm beside each size", () => {
  const { stdout } = ritzbound(
    "table drm/theorem-1 --dim 1 --smoothness 2 --eps 0.1 --mode sharp --columns m --format csv",
  );
  expect(stdout).toMatch(
    /^d,n,eps,sharp_m,sharp_m_log10,sharp_standing\n1,2,0\.1,8\.24765188709e\+2909,2909\.916330322\d*,derived\n$/,
  );
});

test("--plot writes the figure, and a refused plot leaves the old one", () => {
  const path = join(scratchFolder(), "sizes.svg");
  writeFileSync(path, "old");
  expectRefusal(["table", "drm/lemma-7", "--plot", path, "--overwrite"], /at least two values/);
  expect(readFileSync(path, "utf8")).toBe("old");
  expect(ritzbound(["table", "drm/lemma-7", "L=2..5", "--plot", path, "--overwrite"]).stdout).toContain("Lemma 7");
  expect(readFileSync(path, "utf8")).toMatch(/^<svg [\s\S]*<\/svg>\n$/);
});

test("without an id it lists the tables", () => {
  expect(ritzbound("table").stdout).toContain("drm/remark-6");
});

test.each([
  ["drm/theorem-1 --eps 0,1", /--eps must.*got 0\..*with a point/],
  ["drm/theorem-1 --dim 1, 2", /no spaces/],
  ["drm/theorem-1 --format xml", /--format/],
  ["drm/theorem-1 --plot out.png", /\.svg/],
])("table %s exits 2", (line, cause) => expectRefusal(`table ${line}`, cause));

test.each([
  ["drm/theorem-1", { dim: "1,2.5" }, /dim must be a whole number/],
  ["drm/theorem-1", { smoothness: "3,2", mu: 1.5 }, /mu must lie between/],
  ["drm/theorem-1", { coercivity: 2 }, /coercivity/],
  ["drm/theorem-1", { dim: "1..1000", smoothness: "2..1000" }, /at most 20000 rows, got 1998000/],
  ["drm/theorem-1", { dim: 1, d: 2 }, /given twice/],
  ["drm/theorem-1", { mode: "shrap" }, /Did you mean sharp/],
  ["drm/theorem-1", { columns: "m,Nss" }, /Did you mean Ns/],
  ["drm/theorem1", {}, /Did you mean drm\/theorem-1/],
  ["drm/theorem-5", { m: 10 }, /input "m" is unknown/],
  ["drm/remark-6", { eps: 0.1 }, /eps does not enter/],
  ["drm/lemma-7", { d: 100 }, /assumes d <= 2\*W - 1/],
])("%s refuses %j", async (id, options, cause) => {
  await expect(table(id, options)).rejects.toThrow(cause);
});

test("p may be infinite, and then 1/p is 0", async () => {
  const [mixed, zero] = [await table("drm/theorem-7", { p: "inf,2" }), await table("drm/theorem-7", { invp: "1/2,0" })];
  expect(values(mixed, "Mbar")).toEqual(values(zero, "Mbar"));
  expect(new Set(values(mixed, "Mbar")).size).toBe(2);
  expect(mixed.rows.map(({ p }) => p)).toEqual(["2", "inf"]);
});
