import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, ritzbound, ritzboundJson, scratchFolder } from "../../support/command.js";

const fixture = (name) => resolve("test/fixtures/onnx", name);
const answers = JSON.parse(readFileSync(fixture("trained/answers.json"), "utf8"));

test("eval reads a model with its data, says what function it is, and compares it with a column", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "p.csv"), "fem,y,x\n0.7,0.5,0.25\n");
  const line = ["eval", fixture("trained/hard.onnx"), "--points", "p.csv", "--reference", "fem", "--format", "json"];
  const { stdout, stderr } = ritzbound(line, { cwd });
  expect(stderr).toMatch(/exact real function of its stored weights/);
  expect(Number(JSON.parse(stdout).points[0].difference)).toBeCloseTo(answers.hard.value - 0.7, 11);
});

test("several outputs need --output", () => {
  const line = ["eval", fixture("space-time.onnx"), "--points", "examples/points.csv"];
  expectRefusal(line, /2 outputs. Pick one with --output/);
  expect(ritzboundJson([...line, "--output", "v"]).dimension).toBe(2);
});

test("data that are missing, or behind a link out of the folder, are refused by name", () => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "model"));
  copyFileSync(fixture("trained/tanh.onnx"), join(cwd, "model/tanh.onnx"));
  copyFileSync(fixture("trained/tanh.onnx.data"), join(cwd, "outside.data"));
  const line = ["eval", "model/tanh.onnx", "--points", resolve("examples/points.csv")];
  expectRefusal(line, /cannot read the weights of .* from .*tanh\.onnx\.data: no such file/, { cwd });
  symlinkSync("../outside.data", join(cwd, "model/tanh.onnx.data"));
  expectRefusal(line, /"tanh\.onnx\.data", leaves the model's folder/, { cwd });
});

test("the data are sought beside the model when its path goes up from a link", () => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "model/inner"), { recursive: true });
  for (const name of ["tanh.onnx", "tanh.onnx.data"])
    copyFileSync(fixture(`trained/${name}`), join(cwd, "model", name));
  symlinkSync("model/inner", join(cwd, "link"));
  writeFileSync(join(cwd, "p.csv"), "0.25,0.5\n");
  const [{ value }] = ritzboundJson("eval link/../tanh.onnx --points p.csv", { cwd }).points;
  expect(Number(value)).toBeCloseTo(answers.tanh.value, 11);
});

test("train starts from a plain chain, resumes without it, and says why it takes no other", () => {
  const cwd = scratchFolder();
  const train = ["train", fixture("trained/problem.yaml"), "--optimizer", "adam", "--step-size", "1e-12"];
  const from = (name) => [...train, "--steps", "1", "--init", fixture(`trained/${name}.onnx`), "--out", name];
  ritzboundJson(from("tanh"), { cwd });
  ritzboundJson([...train, "--steps", "2", "--resume", "--out", "tanh"], { cwd });
  writeFileSync(join(cwd, "p.csv"), "0.25,0.5\n");
  const [{ value }] = ritzboundJson("eval tanh/network.json --points p.csv", { cwd }).points;
  expect(Number(value)).toBeCloseTo(answers.tanh.value, 8);
  expectRefusal(from("resnet"), /--init needs a plain chain of layers.*skip connection/, { cwd });
  expectRefusal(from("hard"), /--init needs a plain chain of layers.*multiplies/, { cwd });
  expectRefusal(from("gelu"), /cannot run the activation gelu/, { cwd });
});
