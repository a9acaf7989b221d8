/** Blocks the thread: files are saved from synchronous loops, where no timer runs. */
export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
