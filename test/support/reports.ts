import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ritzbound, scratchFolder } from "./command.js";

export const PROBLEM = "domain: { cube: 1 }\nw: 1\nh: auto\nneumann: auto\nexact: x^2/4\n";
const QUICK = "--eps 1/20 --max-seconds 0 --subnetworks 2 --width 2 --samples 64 --steps 30".split(" ");

/** Runs `report` on a small problem in a fresh folder, and returns that folder and the page's path. */
export function quickReport({ file = "problem.yaml", problem = PROBLEM, flags = [] } = {}) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, file), problem);
  const { status, stdout, stderr } = ritzbound(["report", file, ...QUICK, ...flags], { cwd });
  expect(status, stderr).toBe(0);
  return { cwd, stdout, path: join(cwd, "report.html") };
}

/** What a reader sees of some markup. */
export const textOf = (markup) =>
  markup.replace(/<[^>]*>/g, "").replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
