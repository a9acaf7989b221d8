const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** The first Ctrl-C aborts the signal that `work` gets; a second ends the process. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const interruption = new AbortController();
  const release = () => {
    for (const signal of STOP_SIGNALS) process.off(signal, interrupt);
  };
  const interrupt = () => {
    interruption.abort();
    release();
  };
  for (const signal of STOP_SIGNALS) process.on(signal, interrupt);
  return work(interruption.signal).finally(release);
}
