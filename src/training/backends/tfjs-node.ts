// biome-ignore lint/style/useNodejsImportProtocol: see src/kernels/wasm/node-modules.ts
import { createRequire } from "module";

/** The optional peer is found when it is asked for, so that no bundler tries to include it. */
export function loadTfjsNode(): unknown {
  const require = createRequire(import.meta.url);
  // tfjs-node still calls these two, which newer versions of Node have dropped.
  const util = require("node:util");
  util.isNullOrUndefined ??= (value: unknown) => value === null || value === undefined;
  util.isArray ??= Array.isArray;
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  return require("@tensorflow/tfjs-node");
}
