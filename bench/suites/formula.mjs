import { formula } from "../../dist/index.js";
import { duration, judged, peer, sideBySide } from "../measure.mjs";

const sines = Array.from({ length: 100 }, (_, axis) => `sin(pi*x${axis + 1})`).join("*");
const jobs = [
  { name: "a polynomial", text: "x1*(1-x1)*x2^3*(1-x2)", dimension: 2, count: 1_000_000 },
  { name: "a sum of cosines", text: "2*pi^2*(cos(pi*x1) + cos(pi*x2))", dimension: 2, count: 1_000_000 },
  { name: "a wave packet", text: "exp(-8*((x1-0.3)^2 + (x2-0.6)^2))*sin(20*x3)", dimension: 3, count: 1_000_000 },
  { name: "a front", text: "tanh(10*(sqrt(x1^2 + x2^2) - 0.5))*log(2 + x1)", dimension: 2, count: 1_000_000 },
  { name: "a corner", text: "(x1^2 + x2^2)^(1/3)*sin(2*atan2(x2, x1)/3)", dimension: 2, count: 1_000_000 },
  { name: "a product of sines", text: sines, dimension: 100, count: 50_000 },
];

export default async function* rows() {
  for (const { name, text, dimension, count } of jobs) {
    const { values } = formula(text, { dimension });
    const points = new Float64Array(count * dimension).map(Math.random);
    const [seconds] = await sideBySide([() => values(points)]);
    const theirs = peer("formula.py", [text, dimension, count])?.seconds;
    yield {
      job: `Values of ${name}, d = ${dimension}, ${count} points`,
      ours: duration(seconds),
      ...(theirs && { peer: `SymPy on NumPy: ${duration(theirs)}`, ratio: theirs / seconds }),
      ...judged(theirs && theirs / seconds, 2),
    };
  }
}
