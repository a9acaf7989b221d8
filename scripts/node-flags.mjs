/** Node's options under which the library computes as the command does: see docs/backends.md. */
export const libraryFlags = process.versions.node.startsWith("20.") ? ["--experimental-wasm-relaxed-simd"] : [];
