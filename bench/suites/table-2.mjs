import { commandPath, duration, peakMegabytes, peer, ritzbound, sideBySide, targetHere } from "../measure.mjs";

const MOST_MEGABYTES = 300;
/** PyTorch would take too long over the whole table. Stacking pays only with many trials. */
const RUNS = [
  { way: "separate", targets: 2, seeds: 1, epochs: 100, leastRatio: 10, manner: "one network at a time on each core" },
  {
    way: "stacked",
    targets: 20,
    seeds: 3,
    epochs: 30,
    leastRatio: targetHere({ node24: 3, node20: 2 }),
    manner: "all trials stacked into batched products",
  },
];

const listed = (errors) => errors.map((error) => error.toExponential(1)).join(", ");

export default async function* rows() {
  for (const { way, targets, seeds, epochs, leastRatio, manner } of RUNS) {
    const line = `table dow/table-2 --targets ${targets} --seeds ${seeds} --epochs ${epochs}`;
    const words = [...line.split(" "), "--format", "json"];
    let result;
    const [seconds] = await sideBySide([() => (result = JSON.parse(ritzbound(words)))], 1);
    const megabytes = peakMegabytes([commandPath, ...words]);
    const medians = result.regimes.flatMap(({ wide, deep }) => [wide.test.median, deep.test.median]);
    const torch = peer("table_2.py", [way, targets, seeds, epochs]);
    const ratio = torch && torch.seconds / seconds;
    yield {
      job: `\`${line}\``,
      ours: `${duration(seconds)}, ${Math.round(megabytes)} MB; medians ${listed(medians)}`,
      peer: torch && `PyTorch, ${manner}: ${duration(torch.seconds)}; medians ${listed(Object.values(torch.medians))}`,
      ratio,
      target: `${leastRatio} times as fast, under ${MOST_MEGABYTES} MB`,
      met: torch && ratio >= leastRatio && megabytes < MOST_MEGABYTES,
    };
  }
}
