import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: "tests/support/global-setup.ts",
    // Tests spend much of their time waiting for child processes, so no core is held back.
    maxWorkers: availableParallelism(),
    // Files share their process, and with it a browser and the processes that run commands.
    isolate: false,
    setupFiles: "tests/support/each-file.ts",
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 10_000 } },
  },
});
