import type { Answer, Request } from "./parts.js";

/** Work that has run this long gives way to newer entries; shorter work ends sooner than a new worker starts. */
const GIVE_WAY_AFTER_MS = 500;
const LIMIT_SECONDS = 20;

/**
 * Works out answers in a worker, so that no entry can freeze the page. Returns the function that asks.
 * Only the newest entries are answered; a string says why there is no answer.
 */
export function inBackground(url: string, show: (answer: Answer | string) => void): (request: Request) => void {
  let worker: Worker | undefined;
  let waiting: Request | undefined;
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

  function begin(request: Request) {
    waiting = undefined;
    if (!worker) {
      worker = new Worker(url);
      worker.onmessage = ({ data }: MessageEvent<Answer>) => finish(data);
      worker.onerror = ({ message }) => abandon(`The calculator failed on these entries: ${message}`);
    }
    worker.postMessage(request);
    const job = { overdue: false, timers: [] as number[] };
    const giveWay = () => {
      job.overdue = true;
      if (waiting) abandon("");
    };
    const giveUp = () => abandon(`No answer came within ${LIMIT_SECONDS} s. Ask for less, or use the command.`);
    job.timers = [window.setTimeout(giveWay, GIVE_WAY_AFTER_MS), window.setTimeout(giveUp, LIMIT_SECONDS * 1000)];
    running = job;
  }

  return (request) => {
    if (!running) return begin(request);
    waiting = request;
    if (running.overdue) abandon("");
  };
}
