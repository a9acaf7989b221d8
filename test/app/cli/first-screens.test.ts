import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { describe, expect, test } from "vitest";
import { commands } from "../../../src/app/cli/commands.js";
import { shortEnds, shortFigures } from "../../../src/app/views/screen.js";
import { expectFirstScreen, inShell, ritzbound, scratchFolder } from "../../support/command.js";

const isSlow = import.meta.env.MODE === "slow";
const THEOREM = "examples/theorems/finite-class.yaml K=10";

// Hoeffding's bound is sqrt(ln(400) / (2 N)), which is 0.054733 at N = 1000, and first below 0.01 at N = 29958.
const QUICK = [
  ["bound drm/theorem-1 d=2 n=3 eps=0.01", /Standing: up to an unknown constant.*assumed to be: .*C = 1/],
  [`bound ${THEOREM} N=1000`, /deviation 0\.0547 .*as supplied by the user/],
  [`plan ${THEOREM} --eps 0.01`, /^The cheapest sizes .* N 29958 /],
  // The rate is 1.9 / 230 = 0.00826087.
  ["bound drm/remark-6 d=2 n=3", /rate 0\.00826 .*rounded to nearest/],
  // 1/16^2 + 1/119 = 0.01230961, which must not be rounded past its target.
  ["plan examples/theorems/euler-monte-carlo.yaml --eps 0.012345", / error 0\.01230961\d+ /],
  ["plan --dim 1 --smoothness 2 --eps 0.1", /^Sizes for a squared H\^1 error of eps = 0\.1,/],
  [
    "advise --dim 2 --smoothness 3 --parameters 9 --plot p.svg --slide --samples 9 --overwrite --format=text",
    /ritzbound advise --dim 2 --smoothness 3 --parameters 9 --samples 9 --explain $/,
  ],
  ["advise --dim 2 --smoothness 3 --layers 10,10 --samples 1e6", /^The wide network .*unknown constant.*vacuous/],
  ["construct product --eps 1e-6 --out net.json", /^The product network meets eps = 1e-6 .*enclosed rigorously/],
  ["certify examples/product.json --target x1*x2 --box [[0,1]]", /^The network's W\^\{1,inf\} error is between/],
  ["eval examples/product.json --points examples/points.csv", /0\.125000000000/],
  ["train examples/interval.yaml --steps 5 --samples 50", /^The network's H\^1 error is between .*enclosed/],
] as const;

const SLOW = [
  [`bound ${THEOREM} --solve N --target 0.01`, /^The least N with error <= 0.01 is 29958\./],
  ["construct bump --grid 4 --cell 3,2 --eps 1e-6 --out net.json", /^The bump network meets/],
  [
    "certify examples/square-network.json --problem examples/square.yaml",
    /^The network's H\^1 error is between 0\.050/,
  ],
  ["estimate examples/square.yaml examples/square-network.json", /^The network's H\^1 error is between 0\.050/],
  ["solve examples/interval.yaml --eps 1e-4", /^The target is reached\. .*not the algorithm of DRM Revisited/],
  ["train examples/poisson.yaml --optimizer adam --steps 5", /by Adam: 5 steps/],
  ["train examples/neumann-5d.yaml --steps 2 --samples 50", /estimated on fresh points, so neither is a bound/],
  ["plan examples/interval.yaml --mode random-start --eps 0.3,0.2", /--plan random-start --eps 0\.3 $/],
  ["train examples/interval.yaml --plan random-start --eps 0.1", /^Guarantee, derived here/],
  [
    "train examples/runnable.yaml --plan runnable --smoothness 3 --eps 0.5 --data-bound 2",
    /^Guarantee: .*at most 0\.5 \(the error itself 0\.708\).*Hypothesis \(assumed\)/,
  ],
  ["experiment dow/table-2 --targets 2 --seeds 1 --epochs 1", /undecided.*No row can be decided/],
] as const;

test.each([...QUICK, ...(isSlow ? SLOW : [])])("%s says its answer, and ends with a command", (line, answer) => {
  const cwd = scratchFolder();
  cpSync("examples", join(cwd, "examples"), { recursive: true });
  const { status, stdout, stderr } = ritzbound(line, { cwd });
  expect(status, stderr).toBe(0);
  expect(expectFirstScreen(stdout)).toMatch(answer);
  const next = stdout.trimEnd().split("\n").at(-1);
  expect(next).toMatch(/^ {2}ritzbound /);
  if (isSlow) expect(inShell(next, cwd), next).toMatchObject({ status: 0 });
});

test("a problem with no solution is not sent to estimate or solve", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "jump.yaml"), '{ domain: { cube: 2 }, h: 0, dirichlet: "step(x - 0.5)" }');
  const { stdout, stderr } = ritzbound("train jump.yaml --steps 1 --samples 20 --explain", { cwd });
  expect(stdout).toMatch(/no\s+solution/);
  expect(stdout).not.toContain("ritzbound estimate");
  expect(stderr).not.toContain("ritzbound solve");
});

const ANSWERING = [
  "bound",
  "plan",
  "advise",
  "construct",
  "certify",
  "estimate",
  "eval",
  "solve",
  "train",
  "experiment",
];

test.each(ANSWERING)("the help of %s fits 100 columns, and has --explain", async (name) => {
  let help = "";
  const command = new Command(name).configureOutput({ writeOut: (text) => (help += text), getOutHelpWidth: () => 80 });
  (await commands[name].load()).default(command);
  command.outputHelp();
  expect(help).toContain("--explain");
  expect(help.split("\n").filter(({ length }) => length > 100)).toEqual([]);
});

describe("short figures", () => {
  test.each([
    ["0.313104697889", "up", "0.314"],
    ["0.313904697889", "down", "0.313"],
    ["2.83168867680e+26309", "up", "2.84e+26309"],
    ["0.314000000000", "up", "0.314000000000"],
    ["29958", "up", "29958"],
    ["<1e-8999999999999999", "up", "<1e-8999999999999999"],
  ] as const)("%s, rounded %s, is %s", (value, rounding, expected) => {
    expect(shortFigures({ value, log10: null }, rounding)).toBe(expected);
  });

  test("an enclosure widens, but not past a target that it meets", () => {
    const ends = { lower: "0.012299", upper: "0.012301" };
    expect(shortEnds(ends)).toEqual({ lower: "0.0122", upper: "0.0124" });
    expect(shortEnds(ends, "0.01235")).toEqual({ lower: "0.0122", upper: "0.012301" });
  });
});
