import { stepTimer, withMemory } from "../step-timing.mjs";

export default async function* rows() {
  const time = await stepTimer();
  const base = { kind: "pgd", d: 2, m: 64, W: 8, L: 4, n: 2048 };
  const { seconds } = time(base);
  for (const [symbol, change] of Object.entries({ m: { m: 640 }, N_s: { n: 20480 } })) {
    const growth = time({ ...base, ...change }).seconds / seconds;
    const job = `PGD step with 10 times the ${symbol} of (2, 64, 8, 4, 2048)`;
    yield { job, ours: `${growth.toPrecision(3)} times as long`, target: "at most 12", met: growth <= 12 };
  }
  const large = time({ ...base, m: 4096, n: 20_000, least: 1 });
  yield {
    job: "PGD step, (2, 4096, 8, 4, 20000)",
    ours: withMemory(large),
    target: "500 MB",
    met: large.megabytes < 500,
  };
}
