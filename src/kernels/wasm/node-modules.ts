// Node's own modules, for code that a browser loads too. The `browser` field of package.json tells bundlers to leave
// them out, and webpack obeys it only for names without the "node:" prefix.
// biome-ignore-all lint/style/useNodejsImportProtocol: see above

export const inNode = () => globalThis.process?.versions?.node !== undefined;

export const loadFs = (): Promise<typeof import("fs")> => import("fs");
export const loadOs = () => import("os");
export const loadWorkerThreads = () => import("worker_threads");
