import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { duration, inProject, ritzbound, scratchFolder, sideBySide } from "../measure.mjs";

const BALL = `domain: { ball: { center: [0, 0, 0], radius: 1 } }
w: 2 + x*z
h: auto
neumann: auto
exact: exp(x)*sin(y + z)
`;

/** A name, the problem, and its target in seconds. */
const domains = [
  ["a disc", readFileSync(inProject("examples/disc.yaml"), "utf8"), 1],
  ["a ball", BALL, 10],
];

const networks = [
  ["the default network", []],
  ["3 x 32 tanh", ["--layers", "32,32,32", "--optimizer", "adam", "--steps", "2000", "--batch", "128"]],
];

export default async function* rows() {
  const folder = scratchFolder();
  const problem = join(folder, "problem.yaml");
  const run = join(folder, "run");
  for (const [domain, text, mostSeconds] of domains) {
    writeFileSync(problem, text);
    for (const [network, flags] of networks) {
      ritzbound(["train", problem, "--out", run, "--overwrite", ...flags]);
      // The command fails unless upper / lower <= 1.01.
      const [seconds] = await sideBySide(
        [() => ritzbound(["certify", join(run, "network.json"), "--problem", problem])],
        3,
      );
      yield {
        job: `\`certify --problem\` for ${network} on ${domain}, to a ratio of 1.01`,
        ours: duration(seconds),
        target: `${mostSeconds} s`,
        met: seconds < mostSeconds,
      };
    }
  }
}
