import { startUpTimes } from "../measure.mjs";

const lines = [
  "plan test/fixtures/theorems/barron-estimation.yaml --eps 0.001 --rates",
  "plan test/fixtures/theorems/constant-step-sgd.yaml --eps 1e-500 --rates",
  "plan --dim 2 --smoothness 3 --eps 0.01 --rates",
  "bound examples/theorems/finite-class.yaml K=10 --solve N --target 0.01",
];

export default async function* rows() {
  const times = await startUpTimes(lines);
  for (const [index, ours] of times.entries()) yield { job: `\`${lines[index].replace(/\S+\//, "")}\``, ours };
}
