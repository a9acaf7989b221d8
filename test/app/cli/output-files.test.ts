import { chmodSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { certificateFile } from "../../../src/app/cli/file-kinds.js";
import { OutputFiles } from "../../../src/app/cli/output-files.js";
import {
  contentsOf,
  expectRefusal,
  inShell,
  ritzbound,
  ritzboundJson,
  scratchFolder,
  startRitzbound,
} from "../../support/command.js";

const interval = resolve("examples/interval.yaml");
const certify = `certify ${resolve("examples/product.json")} --target x*y --box [0,1]`;
const construct = "construct square --eps 0.1";
const advise = "advise --dim 2 --smoothness 3 --parameters 100 --samples 1e6";
const table = "table drm/theorem-5 M=1,10 Ns=1e6..1e8";
const experiment = "experiment dow/table-2 --targets 1 --seeds 1 --steps 2 --threads 1";

test.each([
  `${certify} --out mine.json`,
  `${certify} --plot mine.svg`,
  `${construct} --out mine.json`,
  `${construct} --plot mine.svg`,
  `${advise} --plot mine.svg`,
  `${table} --plot mine.svg`,
  `${experiment} --plot mine.svg`,
  `calibrate ${interval} --eps 0.9 --max-seconds 1 --threads 1 --plot mine.svg`,
  `report ${interval} --eps 0.1 --samples 64 --steps 2 --max-seconds 0 --threads 1 --out mine.html`,
  "calculator --out mine.html",
])("a command replaces its own file, and another only with --overwrite: %s", (line) => {
  const cwd = scratchFolder();
  const name = line.split(" ").at(-1);
  writeFileSync(join(cwd, name), "mine");
  expectRefusal(line, /exists and is not .*--overwrite/, { cwd });
  expect(contentsOf(cwd)).toEqual({ [name]: "mine" });
  // What calibrate can draw depends on the time that it has.
  if (line.startsWith("calibrate")) return;
  expect(ritzbound(`${line} --overwrite`, { cwd }).status).toBe(0);
  expect(contentsOf(cwd)[name]).not.toBe("mine");
  // Version 0.1.0 did not name the command in a plot.
  writeFileSync(join(cwd, name), contentsOf(cwd)[name].replace(/<!-- Drawn by .*\n/, ""));
  expect(ritzbound(line, { cwd }).status).toBe(0);
});

test("one command does not replace another's plot or network", () => {
  const cwd = scratchFolder();
  for (const _ of [1, 2]) ritzboundJson(`${construct} --out net.json --plot error.svg`, { cwd });
  expectRefusal(`${certify} --plot error.svg`, /not a plot from certify/, { cwd });
  expectRefusal(`${certify} --out net.json`, /not a certificate/, { cwd });
  ritzboundJson(`train ${interval} --init net.json --steps 1 --samples 16 --threads 1`, { cwd });
  expectRefusal(`${construct} --out run/network.json`, /not a network from construct/, { cwd });
  expectRefusal(`${table} --plot run/loss.svg`, /not a plot from table/, { cwd });
});

test("of two commands with one --out, the later keeps both results", () => {
  const folder = scratchFolder();
  const [first, second] = [1, 2].map(() => new OutputFiles({ out: join(folder, "c.json") }, { out: certificateFile }));
  first.save({ out: "first" });
  expect(() => second.save({ out: "second" })).toThrow(/was changed .* is in .*c-2\.json/);
  expect(contentsOf(folder)).toEqual({ "c.json": "first", "c-2.json": "second" });
});

test.each([["stdout"], ["stderr"], ["stdout", "stderr"]])(
  "a closed %s loses no file or exit code",
  async (...streams) => {
    const cwd = scratchFolder();
    const { child, ended } = startRitzbound(`${certify} --ratio 1.000001 --max-boxes 1 --out c.json`, cwd);
    for (const stream of streams) child[stream].destroy();
    expect((await ended).status).toBe(1);
    expect(JSON.parse(contentsOf(cwd)["c.json"]).reached).toBe(false);
  },
);

describe.skipIf(process.platform === "win32")("on POSIX", () => {
  test("a short write fails, and leaves the old file", () => {
    const cwd = scratchFolder();
    ritzboundJson(`${construct} --out n.json`, { cwd });
    const before = contentsOf(cwd);
    const result = inShell("ulimit -f 1; ritzbound construct product --dim 4 --eps 1e-6 --out n.json", cwd);
    expect(result).toMatchObject({ status: 2, stderr: "construct: cannot write n.json: file too large.\n" });
    expect(contentsOf(cwd)).toEqual(before);
  });

  test("an output that is full gives one message, and the file is still saved", () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "log"), Buffer.alloc(8192));
    const result = inShell(`set -f; ulimit -f 8; ritzbound ${certify} --out c.json >> log`, cwd);
    expect(result).toMatchObject({
      status: 2,
      stderr: "Wrote c.json.\nritzbound: cannot write the output: file too large.\n",
    });
    expect(JSON.parse(contentsOf(cwd)["c.json"]).reached).toBe(true);
  });

  test("a link stays a link, dangling or not, and the file keeps its mode", () => {
    const cwd = scratchFolder();
    symlinkSync("target.json", join(cwd, "link.json"));
    ritzboundJson("construct identity --eps 0.1 --out link.json", { cwd });
    chmodSync(join(cwd, "target.json"), 0o660);
    ritzboundJson(`${construct} --out link.json`, { cwd });
    expect(lstatSync(join(cwd, "link.json")).isSymbolicLink()).toBe(true);
    expect(statSync(join(cwd, "target.json")).mode & 0o777).toBe(0o660);
    expect(contentsOf(cwd)["target.json"]).toContain("square");
  });

  test("a pipe is written through", () => {
    const cwd = scratchFolder();
    inShell(`mkfifo pipe; exec 3<>pipe; ritzbound ${construct} --out pipe; echo >&3; head -n 1 <&3 > got`, cwd);
    expect(lstatSync(join(cwd, "pipe")).isFIFO()).toBe(true);
    expect(readFileSync(join(cwd, "got"), "utf8")).toContain("ritzbound-network");
  });

  test("a device is written through", ({ skip }) => {
    const cwd = scratchFolder();
    // Linux's numbers for a device that discards and for one that is always full. Making them takes privileges.
    skip(process.platform !== "linux" || inShell("mknod null c 1 3 && mknod full c 1 7 && : > null", cwd).status !== 0);
    ritzboundJson(`${construct} --out null`, { cwd });
    expect(lstatSync(join(cwd, "null")).isCharacterDevice()).toBe(true);
    expectRefusal(`${construct} --out full`, /cannot write full: no space left/, { cwd });
    expect(inShell(`ritzbound ${construct} > full`, cwd)).toMatchObject({
      status: 2,
      stderr: "ritzbound: cannot write the output: no space left on device.\n",
    });
  });

  test("a read-only parent is named as such", ({ skip }) => {
    const cwd = scratchFolder();
    chmodSync(cwd, 0o755);
    mkdirSync(join(cwd, "closed"), 0o555);
    // Root may write anywhere, so it runs the command as the user "nobody".
    const options = { cwd, uid: process.getuid() === 0 ? 65534 : undefined };
    skip(ritzbound("--version", options).status !== 0);
    for (const line of [construct, `train ${interval}`])
      expectRefusal(`${line} --out closed/new/result`, /in the folder \S*closed: permission denied/, options);
  });
});
