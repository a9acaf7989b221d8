import type { Answer, Entries } from "./parts.js";

/** Work that has run this long gives way to newer entries; shorter work ends sooner than a new worker starts. */
const GIVE_WAY_AFTER_MS = 500;
const LIMIT_SECONDS = 20;

/**
 * Works out answers in a worker, so that no entry can freeze the page. Returns the function that asks.
 * Only the newest entries are answered; a string says why there is no answer.
 */
export function inBackground(source: string, show: (answer: Answer | string) => void): (entries: Entries) => void {
  // A page opened from a file may start a worker only from a blob.
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  let worker: Worker | undefined;
  let waiting: Entries | undefined;
  let running: { overdue: boolean; timers: number[] } | undefined;

  function finish(result: Answer | string) {
    for (const timer of running?.timers ?? []) clearTimeout(timer);
    running = undefined;
    if (waiting) begin(waiting);
    else show(result);
  }

  function abandon(reason: string) {
    worker?.terminate();
    worker = undefined;
    finish(reason);
  }

  function begin(entries: Entries) {
    waiting = undefined;
    if (!worker) {
      worker = new Worker(url);
      worker.onmessage = ({ data }: MessageEvent<Answer>) => finish(data);
      worker.onerror = ({ message }) => abandon(`The calculator failed on these entries: ${message}`);
    }
    worker.postMessage(entries);
    const job = { overdue: false, timers: [] as number[] };
    const giveWay = () => {
      job.overdue = true;
      if (waiting) abandon("");
    };
    const giveUp = () => abandon(`No answer came within ${LIMIT_SECONDS} s. Ask for fewer digits or smaller numbers.`);
    job.timers = [window.setTimeout(giveWay, GIVE_WAY_AFTER_MS), window.setTimeout(giveUp, LIMIT_SECONDS * 1000)];
    running = job;
  }

  return (entries) => {
    if (!running) return begin(entries);
    waiting = entries;
    if (running.overdue) abandon("");
  };
}
