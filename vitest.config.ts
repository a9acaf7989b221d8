import { defineConfig } from "vitest/config";
import { libraryFlags } from "./scripts/node-flags.mjs";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Those need Chromium: npm run test:browser.
    exclude: ["test/browser/**"],
    globalSetup: ["test/support/build.ts"],
    execArgv: libraryFlags,
    setupFiles: ["test/support/seed.ts"],
    // A guard against hangs only: timings belong in the benchmark.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Loading the source once per worker saves most of the suite's time; no test changes module state.
    isolate: false,
    // The default leaves a core idle, which on two cores doubles the time.
    maxWorkers: "100%",
  },
});
