import { commandPath, duration, peakMegabytes, ritzbound, run, sideBySide } from "../measure.mjs";

const MOST_START_UPS = 6;
const MOST_MEGABYTES = 200;

const usual = "plan --dim 2 --smoothness 3 --eps 0.01".split(" ");
const larger = [
  "plan --dim 1000 --smoothness 1000 --eps 0.01",
  "plan --dim 1 --smoothness 2 --eps 1e-400 --digits 1000",
  "plan --dim 2 --smoothness 3 --max-subnetworks 1e100000000",
];

export default async function* rows() {
  const [ours, bare] = await sideBySide([() => ritzbound(usual), () => run(process.execPath, ["-e", "0"])], 21);
  yield {
    job: `\`${usual.join(" ")}\``,
    ours: `${duration(ours)}, ${(ours / bare).toFixed(2)} times \`node -e 0\``,
    target: `at most ${MOST_START_UPS} times`,
    met: ours <= MOST_START_UPS * bare,
  };
  const peak = peakMegabytes([commandPath, ...usual]);
  yield {
    job: "The same, peak memory",
    ours: `${peak.toFixed(0)} MB`,
    target: `under ${MOST_MEGABYTES} MB`,
    met: peak < MOST_MEGABYTES,
  };
  for (const line of larger) {
    const [seconds] = await sideBySide([() => ritzbound(line.split(" "))], 3);
    yield { job: `\`${line}\``, ours: duration(seconds) };
  }
}
