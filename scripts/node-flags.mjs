const major = Number.parseInt(process.versions.node, 10);

/** Whether this Node has the flag for 256-bit vectors, and gains by it. */
export const canWidenVectors = process.arch === "x64" && major >= 24 && major <= 26;

/** Node's options under which the library computes as the command does: see docs/reference/backends.md. */
export const libraryFlags = [
  ...(major === 20 ? ["--experimental-wasm-relaxed-simd"] : []),
  ...(canWidenVectors ? ["--experimental-wasm-revectorize"] : []),
];
