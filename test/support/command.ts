import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished } from "vitest";
import manifest from "../../package.json" with { type: "json" };

export const commandPath = resolve(manifest.bin.ritzbound);

/** Runs the built command. A string is split at spaces; pass an array when an argument holds one. */
export function ritzbound(line: string | string[], options = {}) {
  const words = typeof line === "string" ? line.split(" ").filter(Boolean) : line;
  const { status, stdout, stderr } = spawnSync(process.execPath, [commandPath, ...words], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
    timeout: 110_000,
    ...options,
  });
  return { status, stdout, stderr };
}

/** The JSON output of a command that must succeed. */
export function ritzboundJson(line: string | string[], options = {}) {
  const result = ritzbound(Array.isArray(line) ? [...line, "--format", "json"] : `${line} --format json`, options);
  expect(result.status, result.stderr).toBe(0);
  return JSON.parse(result.stdout);
}

/** Bad input must exit 2 with a message that names the cause, and with no result and no stack trace. */
export function expectRefusal(line: string | string[], cause: RegExp, options = {}) {
  const { status, stdout, stderr } = ritzbound(line, options);
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
}

/** A command's default text fits 30 lines of 100 columns. Returns it as one line of prose. */
export function expectFirstScreen(text: string) {
  const lines = text.trimEnd().split("\n");
  expect(lines.length, text).toBeLessThanOrEqual(30);
  expect(lines.filter(({ length }) => length > 100)).toEqual([]);
  return text.replace(/\s+/g, " ");
}

/** An empty folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "ritzbound-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a POSIX shell script in which `ritzbound` is the built command. */
export function inShell(script: string, cwd: string) {
  const env = { ...process.env, NODE: process.execPath, COMMAND: commandPath };
  const whole = `ritzbound() { "$NODE" "$COMMAND" "$@"; }\n${script}`;
  const { status, stdout, stderr } = spawnSync("sh", ["-c", whole], { cwd, env, encoding: "utf8", timeout: 110_000 });
  return { status, stdout, stderr };
}

/** Starts the built command; `ended` gives its exit code and its messages. */
export function startRitzbound(line: string | string[], cwd: string) {
  const child = spawn(process.execPath, [commandPath, ...(typeof line === "string" ? line.split(" ") : line)], { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  let stderr = "";
  child.stdout.resume();
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  return { child, ended: once(child, "close").then(([status]) => ({ status, stderr })) };
}

/** The text of every file in a folder, hidden ones too, by name. */
export function contentsOf(folder: string) {
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}
