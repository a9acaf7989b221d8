import { join } from "node:path";
import { build } from "esbuild";
import { canWidenVectors, libraryFlags } from "../scripts/node-flags.mjs";
import { duration, inProject, run, scratchFolder } from "./measure.mjs";

/** A function that runs step-job.mjs on a job, and gives its { seconds, megabytes }. */
export async function stepTimer() {
  const outfile = join(scratchFolder(), "job.mjs");
  await build({
    entryPoints: [inProject("bench/step-job.mjs")],
    bundle: true,
    platform: "node",
    format: "esm",
    outfile,
  });
  return (job) => JSON.parse(run(process.execPath, [...libraryFlags, outfile, JSON.stringify(job)]).stdout);
}

export const named = (name, forms) => Object.entries(forms).map(([form, seconds]) => [`${name} ${form}`, seconds]);
export const withMemory = ({ seconds, megabytes }) => `${duration(seconds)}, ${Math.round(megabytes)} MB`;

/** The columns that compare our time with the fastest of these forms. */
export function against(forms, seconds) {
  const [name, theirs] = forms.toSorted((a, b) => a[1] - b[1])[0];
  return { peer: `${name}: ${duration(theirs)}`, ratio: theirs / seconds };
}

/** The columns that judge a ratio to JAX. The targets are for a Node that has 256-bit vectors. */
export const judged = (ratio, least) => (canWidenVectors ? { target: `${least}x`, met: ratio && ratio >= least } : {});

export const onThisNode = (job) => `${job}, Node ${process.versions.node}`;
