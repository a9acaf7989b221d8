import type { Answer, Entries, JobName, Request } from "./parts.js";

/** A worker does one job, and sets up only the code of that one. */
const work: Record<JobName, (entries: Entries) => Promise<Answer>> = {
  papers: async (entries) => (await import("./answer.js")).answer(entries),
  numbers: async (entries) => (await import("./theorem-answer.js")).theoremNumbers(entries),
  proofs: async (entries) => (await import("./theorem-answer.js")).theoremVerdicts(entries),
};

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  // The page hears of a reported error, but not of a rejected promise.
  work[data.job](data.entries).then((answer) => postMessage(answer), reportError);
});
