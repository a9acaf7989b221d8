import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { commandPath, ritzbound } from "../../support/command.js";

/** Prints more than a pipe holds. */
const words = "table drm/remark-6 --dim 1..50 --smoothness 2..41 --format json".split(" ");

test("a reader that stops early is no failure", async () => {
  const child = spawn(process.execPath, [commandPath, ...words]);
  child.stdout.once("data", () => child.stdout.destroy());
  const [complaint, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
  expect({ status, complaint }).toEqual({ status: 0, complaint: "" });
});

test("a slow reader of a pipe that does not block gets all of the output", async () => {
  // Opening process.stdout makes a pipe non-blocking.
  const child = spawn(process.execPath, ["--import", "data:text/javascript,process.stdout", commandPath, ...words]);
  await once(child.stdout, "readable");
  await setTimeout(100);
  const whole = await text(child.stdout);
  expect(JSON.parse(whole).rows).toHaveLength(2000);
  expect(whole).toBe(ritzbound(words).stdout);
});
