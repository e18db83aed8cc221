import { importCases } from "./import-cases.ts";
import { suiteRun } from "./suite-run.ts";

/**
 * `prepare({ folder, entry })` gets an empty folder and the built CLI, and gives `thumbwheel(round)` and
 * `baseline(round)`, which each give a measurement, and `stop()`. `target` holds upper limits.
 */
export const ROWS = [
  {
    name: "throughput",
    work: "10,000 cases, instant model, concurrency 32",
    target: { ratio: 1.5, megabytes: 300 },
    prepare: suiteRun({ cases: 10_000, concurrency: 32 }),
  },
  {
    name: "slow-model",
    work: "1,000 cases at 200 ms, concurrency 50",
    target: { ratio: 1.1 },
    prepare: suiteRun({ cases: 1000, concurrency: 50, delay: 200 }),
  },
  {
    name: "cold-start",
    work: "One case, new database",
    target: { ratio: 2.5 },
    prepare: suiteRun({ cases: 1, concurrency: 1 }),
  },
  {
    name: "import",
    work: "Import 100,000 cases, against 10,000",
    target: { ratio: 10, memoryRatio: 1.5 },
    prepare: importCases({ cases: 100_000, baselineCases: 10_000 }),
  },
];
