import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { certify, construct, writeNetwork } from "../../dist/index.js";
import {
  commandPath,
  duration,
  inProject,
  peakMegabytes,
  peer,
  ritzbound,
  scratchFolder,
  sideBySide,
} from "../measure.mjs";

const fixture = (name) => inProject(`test/fixtures/certify/${name}.json`);
const stored = (name) => () => JSON.parse(readFileSync(fixture(name), "utf8"));
const built = (kind, options) => () => construct(kind, options);
const bump = { eps: "1e-6", grid: 4, cell: "3,2", alpha: "1,1" };

const MOST_MEGABYTES = 500;
const RATIO = "1.05";
const LEAST_LEAD_OVER_ARB = 50;

/** A name, the case, and its target in seconds when that is not 1. */
const jobs = [
  ["x^2 at 1e-40", built("square", { eps: "1e-40" })],
  ["xy at 1e-20", built("product", { eps: "1e-20" })],
  ...[3, 8, 16].map((dim) => [`a product of ${dim} inputs at 1e-6`, built("product", { eps: "1e-6", dim })]),
  ["a trained 2-16-16-1 network", stored("trained")],
  ["a bump times xy at 1e-6", built("bump-monomial", bump), 5],
  ["a bump times xy at 1e-6, with the paper's weights", built("bump-monomial", { ...bump, variant: "paper" }), 5],
  ["27 sub-networks for sin(x+1)", stored("theorem6"), 5],
];

async function againstArb() {
  const { network, target, box } = stored("trained")();
  let certificate;
  const job = () => (certificate = certify(network, { target, box, ratio: RATIO }));
  const [first] = await sideBySide([job], 1);
  const [seconds] = await sideBySide([job], 21);
  const { lower, upper } = certificate.error;
  if (!certificate.reached) throw new Error(`certify stopped at [${lower}, ${upper}].`);
  const arb = peer("arb_certify.py", [fixture("trained"), RATIO]);
  if (arb && !(arb.lower <= Number(upper) && Number(lower) <= arb.upper)) {
    throw new Error(`Our enclosure [${lower}, ${upper}] misses Arb's [${arb.lower}, ${arb.upper}].`);
  }
  const ratio = arb && arb.seconds / seconds;
  return {
    job: `\`certify\` a trained 2-16-16-1 network through the library, to a ratio of ${RATIO}`,
    ours: `${duration(seconds)} (first call ${duration(first)}), ${certificate.work.boxes} boxes`,
    peer: arb && `Arb's mean-value form, bisected: ${duration(arb.seconds)}, ${arb.boxes} boxes`,
    ratio,
    target: `${LEAST_LEAD_OVER_ARB} times as fast`,
    met: arb && ratio >= LEAST_LEAD_OVER_ARB,
  };
}

export default async function* rows() {
  yield await againstArb();
  const folder = scratchFolder();
  const file = join(folder, "network.json");
  for (const [name, make, mostSeconds = 1] of jobs) {
    const { network, target, box } = make();
    writeFileSync(file, writeNetwork(network));
    // The command fails unless upper / lower <= 1.05.
    const words = ["certify", file, "--target", target, "--box", JSON.stringify(box)];
    const [seconds] = await sideBySide([() => ritzbound(words)], 3);
    const megabytes = Math.round(peakMegabytes([commandPath, ...words]));
    yield {
      job: `\`certify\` ${name}, to a ratio of 1.05`,
      ours: `${duration(seconds)}, ${megabytes} MB`,
      target: `${mostSeconds} s, ${MOST_MEGABYTES} MB`,
      met: seconds < mostSeconds && megabytes < MOST_MEGABYTES,
    };
  }
}
