import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { expectRefusal, inShell, ritzbound, ritzboundJson, scratchFolder } from "../../support/command.js";

const product = "certify examples/product.json --target x1*x2";

test("the certificate names the file by its hash, and is saved with its plot", () => {
  const [file, out, plot] = ["net.json", "certificate.json", "error.svg"].map((name) => join(scratchFolder(), name));
  // As another program might save it: with a byte order mark, other spacing and other line ends.
  const spelled = JSON.stringify(JSON.parse(readFileSync("examples/product.json", "utf8")), null, 1);
  writeFileSync(file, `\uFEFF${spelled.replaceAll("\n", "\r\n")}`);
  const box = "[[0, 0.1], [-1/3, 1]]";
  const certificate = ritzboundJson(["certify", file, "--target", "x*y", "--box", box, "--out", out, "--plot", plot]);
  expect(certificate.network.sha256).toBe(createHash("sha256").update(readFileSync(file)).digest("hex"));
  expect(certificate.box.flat()).toEqual(["0", "0.1", "-1/3", "1"]);
  expect(JSON.parse(readFileSync(out, "utf8"))).toEqual(certificate);
  expect(readFileSync(plot, "utf8")).toMatch(/Sampled at 60 by 60 points/);
  expect(readFileSync(plot, "utf8")).toMatch(/worst point found/);
  expectRefusal(["certify", file, "--target", "x*y", "--box", box, "--out", file], /different files/);
});

test.skipIf(process.platform === "win32")("the certificate is saved although its plot cannot be written", () => {
  const cwd = scratchFolder();
  const line = `certify "${resolve("examples/product.json")}" --target "x*y" --box "[0,1]" --out c.json --plot c.svg`;
  // This limit on a file's size leaves room for the certificate, but not for the plot.
  const result = inShell(`ulimit -f 4; ritzbound ${line}`, cwd);
  expect(result).toMatchObject({ status: 2, stderr: "Wrote c.json.\ncertify: cannot write c.svg: file too large.\n" });
  expect(readdirSync(cwd)).toEqual(["c.json"]);
  expect(JSON.parse(readFileSync(join(cwd, "c.json"), "utf8"))).toMatchObject({ target: "x*y", reached: true });
});

test("a spent budget prints the enclosure and exits 1", () => {
  const { status, stdout, stderr } = ritzbound(`${product}+sin(90*x1*x2) --box [0,1] --max-boxes 3`);
  expect(status).toBe(1);
  expect(stdout).toMatch(/Not finished/);
  expect(stderr).toMatch(/--max-boxes/);
});

test("bad input is refused with its cause", () => {
  expectRefusal(`${product} --box [[0,1],[1,0]]`, /side 2 of --box is empty/);
  expectRefusal(product, /--box is required/);
  expectRefusal(`${product} --box [0,1] --max-boxes 0`, /--max-boxes must be a whole number/);
  expectRefusal(`${product}/(x1-x2) --box [0,1]`, /in a quotient/);
  expectRefusal(`${product} --box [0,1] --plot error.png`, /\.svg/);
});

describe("with a problem", () => {
  const trained = "test/fixtures/onnx/trained";
  const problemFile = (text) => {
    const path = join(scratchFolder(), "problem.yaml");
    writeFileSync(path, text);
    return path;
  };

  test("an ONNX model's error holds the one that PyTorch found, and its file of weights is hashed", () => {
    const out = join(scratchFolder(), "certificate.json");
    const words = ["certify", `${trained}/tanh.onnx`, "--problem", `${trained}/problem.yaml`, "--out", out];
    const certificate = ritzboundJson(words);
    const { error, relativeError, network } = certificate;
    const { h1 } = JSON.parse(readFileSync(`${trained}/answers.json`, "utf8")).tanh;
    expect(Number(error.lower)).toBeLessThan(h1);
    expect(Number(error.upper)).toBeGreaterThan(h1);
    expect(error.upper / error.lower).toBeLessThanOrEqual(1.01);
    const relative = h1 / Math.sqrt(1 / 4 + Math.PI ** 2 / 2);
    expect(Number(relativeError.lower)).toBeLessThan(relative);
    expect(Number(relativeError.upper)).toBeGreaterThan(relative);
    const hash = createHash("sha256").update(readFileSync(`${trained}/tanh.onnx.data`));
    expect(network.dataSha256).toEqual({ "tanh.onnx.data": hash.digest("hex") });
    expect(network.note).toMatch(/float32/);
    expect(JSON.parse(readFileSync(out, "utf8"))).toEqual(certificate);
  });

  test("with Neumann data and w = 0 the certificate gives the defect of the balance", () => {
    const problem = problemFile("domain: { cube: 2 }\nh: -4.0000001\nneumann: 1\n");
    const words = ["certify", `${trained}/tanh.onnx`, "--problem", problem];
    const { lower, upper } = ritzboundJson(words).balanceDefect;
    expect(Number(lower)).toBeLessThan(-1e-7);
    expect(Number(upper)).toBeGreaterThan(-1e-7);
    expect(Number(upper)).toBeLessThan(-0.99e-7);
    expect(ritzbound(words).stdout).toContain(`defect from ${lower} to ${upper},`);
  });

  test("a problem without an enclosure exits 1 with the reason", () => {
    const problem = problemFile("domain: { ball: { center: [0, 0], radius: 1 } }\nw: -6\nh: 1\ndirichlet: 0\n");
    const words = ["certify", "examples/square-network.json", "--problem", problem, "--format", "json"];
    const { status, stdout, stderr } = ritzbound(words);
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({ standing: "none", reached: false });
    expect(stderr).toMatch(/cannot be enclosed: w could not be shown/);
  });

  test("an exact solution that is wrong only in a narrow spike exits 1", () => {
    const spike = "exp(-1e8*((x - 0.3)^2 + (y - 0.4)^2))";
    const problem = problemFile(`domain: { cube: 2 }\nw: 1\nh: 1\nneumann: 0\nexact: 1 + ${spike}\n`);
    const { status, stderr } = ritzbound(["certify", "examples/square-network.json", "--problem", problem]);
    expect(status).toBe(1);
    expect(stderr).toMatch(/proved not to be its solution/);
  });
});
