import { readFileSync } from "node:fs";
import { openH1Enclosure, readProblem, train } from "../../dist/index.js";
import { duration, inProject } from "../measure.mjs";

const MOST_SECONDS = 2;
const DENSE = { subnetworks: 1, width: 32, depth: 4, steps: 1000 };

const examples = [
  ["on the L-shape", "l-shape"],
  ["round a hole", "hole"],
  ["with conditions by part", "mixed"],
  ["with Robin data", "robin"],
  ["with Neumann data and w = 0", "pure-neumann"],
];

export default async function* rows() {
  for (const [name, file] of examples) {
    const problem = readProblem(readFileSync(inProject(`examples/${file}.yaml`), "utf8"));
    const { network } = await train(problem, DENSE);
    const start = process.cpuUsage();
    const result = openH1Enclosure(problem).enclose(network);
    const { user, system } = process.cpuUsage(start);
    const seconds = (user + system) / 1e6;
    yield {
      job: `The H^1 error of 3 x 32 tanh ${name}, to a ratio of 1.01`,
      ours: duration(seconds),
      target: `${MOST_SECONDS} s`,
      met: result.ratioMet === true && seconds < MOST_SECONDS,
    };
  }
}
