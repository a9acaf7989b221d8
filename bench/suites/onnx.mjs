import { readFileSync } from "node:fs";
import { certify, evaluateNetwork, readAnyNetwork } from "../../dist/index.js";
import { duration, sideBySide } from "../measure.mjs";

const readData = (name) => readFileSync(new URL(`../../test/fixtures/onnx/trained/${name}`, import.meta.url));
const points = Array.from({ length: 1000 }, () => [Math.random(), Math.random()]);

export default async function* rows() {
  for (const name of ["tanh", "sin", "gelu", "resnet", "hard"]) {
    const network = readAnyNetwork(readData(`${name}.onnx`), { readData });
    const jobs = {
      "W^{1,inf} error to a ratio of 1.05": () => certify(network, { target: "sin(pi*x)*sin(pi*y)", box: "[0,1]" }),
      "12 proved digits at 1000 points": () => evaluateNetwork({ network, points }),
    };
    const times = await sideBySide(Object.values(jobs), 3);
    for (const [index, job] of Object.keys(jobs).entries()) {
      yield { job: `${job}, ${name}.onnx`, ours: duration(times[index]) };
    }
  }
}
