import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { evaluateArrays, evaluateNetwork, writeNetwork } from "../../dist/index.js";
import { duration, judged, peer, scratchFolder, sideBySide, targetHere } from "../measure.mjs";

const jobs = [
  { subnetworks: 1, widths: [2, 16, 16, 1], count: 1_000_000 },
  { subnetworks: 1, widths: [3, 50, 50, 50, 1], count: 200_000 },
  { subnetworks: 64, widths: [2, 8, 8, 8, 1], count: 50_000 },
  // Each point is also checked for its distance from the kinks.
  { subnetworks: 1, widths: [3, 20, 20, 20, 1], count: 200_000, activation: "relu" },
  // The training kernels lack these activations, so these run as imported graphs do.
  { subnetworks: 1, widths: [3, 20, 20, 20, 1], count: 200_000, activation: "sin" },
  { subnetworks: 1, widths: [3, 20, 20, 20, 1], count: 200_000, activation: "gelu" },
];
const POINTS_AS_TEXT = 100_000;

const list = (length, entry) => Array.from({ length }, entry);
const weight = () => 2 * Math.random() - 1;

function subnetwork(widths, activation) {
  const layers = widths.slice(1).map((width, index) => ({
    weights: list(width, () => list(widths[index], weight)),
    biases: list(width, weight),
    activation: index < widths.length - 2 ? activation : "linear",
  }));
  return { coefficient: weight(), layers };
}

export default async function* rows() {
  const file = join(scratchFolder(), "network.json");
  for (const { subnetworks, widths, count, activation = "tanh" } of jobs) {
    const network = { subnetworks: list(subnetworks, () => subnetwork(widths, activation)) };
    const points = new Float64Array(count * widths[0]).map(Math.random);
    const [seconds] = await sideBySide([() => evaluateArrays({ network, points })]);
    writeFileSync(file, writeNetwork(network));
    const theirs = peer("evaluate.py", [file, count])?.seconds;
    yield {
      job: `Values and gradients, arrays, ${subnetworks} x ${widths.join("-")}, ${activation}, ${count} points`,
      ours: duration(seconds),
      ...(theirs && { peer: `JAX, float64 arrays: ${duration(theirs)}`, ratio: theirs / seconds }),
      ...judged(theirs && theirs / seconds, targetHere({ node24: 2, node20: 1 })),
    };
  }

  const { widths } = jobs[0];
  const network = { subnetworks: [subnetwork(widths, "tanh")] };
  const points = list(POINTS_AS_TEXT, () => list(widths[0], Math.random));
  const [seconds] = await sideBySide([() => evaluateNetwork({ network, points })], 3);
  yield {
    job: `Values and gradients as text, 12 proved digits, 1 x ${widths.join("-")}, ${POINTS_AS_TEXT} points`,
    ours: duration(seconds),
  };
}
