import { printMessage } from "./standard-output.js";

const REDRAW_MILLISECONDS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\u001b[K";

interface ProgressLine {
  update(fraction: number, text: string): void;
  /** Erases the line. */
  done(): void;
}

/** A bar on stderr, if that is a terminal. It uses no timer, so a synchronous loop can drive it. */
export function progressLine(): ProgressLine {
  const { stderr } = process;
  const start = performance.now();
  let drawn = start;
  return {
    update(fraction, text) {
      if (!stderr.isTTY || performance.now() - drawn < REDRAW_MILLISECONDS) return;
      drawn = performance.now();
      const share = Math.min(1, Math.max(0, fraction || 0));
      const bar = "#".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
      const line = `[${bar}] ${Math.floor(100 * share)}% ${Math.round((drawn - start) / 1000)} s  ${text}`;
      printMessage(CLEAR_LINE + line.slice(0, (stderr.columns || 80) - 1));
    },
    done() {
      if (drawn > start) printMessage(CLEAR_LINE);
    },
  };
}
