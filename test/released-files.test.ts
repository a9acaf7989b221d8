import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { seal } from "../src/core/sealed.js";
import * as library from "../src/index.js";
import { ritzbound, scratchFolder } from "./support/command.js";

// Release 0.1.0 wrote the fixtures (see make.mjs beside them).

const pathOf = (name) => join("test/fixtures/released", name);
const read = (name) => readFileSync(pathOf(name), "utf8");
const problemIn = (name) => library.readProblem(read(`problems/${name}`));
const expected = JSON.parse(read("expected.json"));

/** Matches the same data to nine places, since another processor may round differently. */
function nearly(value) {
  if (typeof value === "number") return expect.closeTo(value, 9);
  if (Array.isArray(value)) return value.map(nearly);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, nearly(entry)]));
}

test.each(Object.entries(expected.problems))(
  "the problem %s means the same",
  async (name, { options, problem, loss }) => {
    expect(await library.train(problemIn(name), options)).toMatchObject({ problem, loss: nearly(loss) });
  },
);

test.each(Object.entries(expected.networks))("the network %s keeps its weights and values", (name, points) => {
  const network = library.readNetwork(read(name));
  expect(JSON.parse(library.writeNetwork(network))).toEqual(JSON.parse(read(name)));
  expect(library.evaluateNetwork({ network, points: points.map(({ x }) => x), digits: 30 }).points).toEqual(points);
});

test("a certificate still names its network, agrees with a new one and can be drawn", async () => {
  const stored = JSON.parse(read("certificate.json"));
  const { format, version, network, target, box, norm } = stored;
  const fresh = library.certify(readFileSync(pathOf("trained.json")), { target, box });
  expect(fresh).toMatchObject({ format, version, network, target, box, norm });
  expect(Number(fresh.error.lower)).toBeLessThanOrEqual(Number(stored.error.upper));
  expect(Number(fresh.error.upper)).toBeGreaterThanOrEqual(Number(stored.error.lower));
  expect(await library.plotError(library.readNetwork(read("trained.json")), stored)).toContain("<svg");
});

test.each(Object.entries(expected.checkpoints))("%s resumes to the straight run's result", async (name, straight) => {
  const steps = [];
  const onStep = ({ step }) => void steps.push(step);
  const { loss, network } = await library.train(problemIn(straight.problem), { resume: read(name), onStep });
  expect(steps).toEqual([5, 6, 7, 8, 9, 10, 11, 12]);
  expect(loss).toEqual(nearly(straight.loss));
  expect(network.subnetworks).toEqual(nearly(straight.subnetworks));
});

test("a run folder resumes with its own copies of --init and --points", () => {
  const folder = join(scratchFolder(), "run");
  cpSync(pathOf("run"), folder, { recursive: true });
  const problem = pathOf("problems/interval.yaml");
  const { status, stderr } = ritzbound(["train", problem, "--resume", "--steps", "12", "--out", folder]);
  expect(status, stderr).toBe(0);
  expect(JSON.parse(readFileSync(join(folder, "network.json"), "utf8")).subnetworks).toEqual(nearly(expected.run));
});

const experiments = { runTable2: library.runTable2, runEqualSize: library.runEqualSize };

test.each(Object.entries(expected.sweeps))("%s resumes to the straight run's result", async (name, straight) => {
  const counts = [];
  const onProgress = (done) => counts.push(done);
  const { settings, regimes, cells } = await experiments[straight.run]({
    ...straight.options,
    resume: read(name),
    onProgress,
  });
  expect(counts).toEqual([1, 2, 3]);
  expect(settings).toEqual(straight.result.settings);
  expect(regimes ?? cells).toEqual(nearly(straight.result.regimes ?? straight.result.cells));
});

test("a sweep resumes whichever release it names, and neither it nor a checkpoint is saved with one", async () => {
  const { state, ...kind } = JSON.parse(read("table-2.sweep.json"));
  state.identity.release = "0.0.1";
  const counts = [];
  const saved = [];
  const onCheckpoint = (text) => saved.push(text);
  await library.runTable2({
    ...expected.sweeps["table-2.sweep.json"].options,
    resume: seal(kind, JSON.stringify(state)),
    onProgress: (done) => counts.push(done),
    onCheckpoint,
  });
  expect(counts).toEqual([1, 2, 3]);
  await library.train(problemIn("disc.yaml"), { resume: read("pgd.checkpoint.json"), onCheckpoint });
  expect(saved.join()).not.toContain(`"${library.version}"`);
});

test("the command finds a sweep under the name that 0.1.0 gave it", () => {
  const cwd = scratchFolder();
  cpSync(pathOf("table-2.sweep.json"), join(cwd, "ritzbound-fa4e58b4.sweep.json"));
  const { status, stderr } = ritzbound("experiment dow/table-2 --targets 3 --seeds 1 --steps 5 --threads 1", { cwd });
  expect(stderr).toContain("1 of 3 jobs are done");
  expect(status).toBe(0);
});
