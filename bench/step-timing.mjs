import { join } from "node:path";
import { build } from "esbuild";
import { libraryFlags } from "../scripts/node-flags.mjs";
import { duration, inProject, judged, run, scratchFolder, targetHere } from "./measure.mjs";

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

/** The columns that judge a step's ratio to JAX. Before Node 24 the target is only to lose no speed between releases. */
export const judgedStep = (ratio, least) =>
  targetHere({ node24: judged(ratio, least), node20: { target: "no slower than the last release" } });

export const onThisNode = (job) => `${job}, Node ${process.versions.node}`;
