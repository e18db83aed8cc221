import { compareRuns } from "./comparison.ts";
import { gatewayLatency } from "./gateway.ts";
import { openGrid, promptfooViewer, SCRIPTS, shortCases } from "./grid-open.ts";
import { gridInUse, SLOW_FRAMES, THUMB_FRAMES } from "./grid-use.ts";
import { importCases } from "./import-cases.ts";
import { capacity, overload } from "./ingest-service.ts";
import { logIngest } from "./log-ingest.ts";
import { logReads } from "./log-reads.ts";
import { evalite, lacks, promptfoo } from "./peers.ts";
import { suiteRun, thumbwheelOn } from "./suite-run.ts";
import { inboxThemes } from "./themes.ts";
import { failover, threeWorkers } from "./workers.ts";

/**
 * `prepare({ folder, entry })` gets an empty folder and the built CLI, and gives `thumbwheel(round)` and
 * `baseline(round)`, which each give a measurement, and `stop()`. `target` holds upper limits, and
 * its `figures` those of the measurement's own.
 * A slow row has fewer `rounds`, and `skipped` says why a row cannot be measured here.
 */
export const ROWS = [
  {
    name: "throughput",
    work: "10,000 cases, instant model, concurrency 32",
    target: { ratio: 1, megabytes: 250 },
    prepare: suiteRun({ cases: 10_000, concurrency: 32 }),
  },
  {
    name: "promptfoo",
    work: "10,000 cases, against promptfoo",
    target: { ratio: 1 / 12 },
    rounds: 3,
    skipped: lacks("promptfoo"),
    prepare: suiteRun({ cases: 10_000, concurrency: 32 }, promptfoo),
  },
  {
    name: "promptfoo-cached",
    work: "10,000 cached cases, against promptfoo",
    target: { ratio: 1 / 20 },
    rounds: 3,
    skipped: lacks("promptfoo"),
    prepare: suiteRun({ cases: 10_000, concurrency: 32, cached: true }, promptfoo),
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
    name: "evalite",
    work: "One case, against Evalite",
    target: { ratio: 1 },
    skipped: lacks("evalite"),
    prepare: suiteRun({ cases: 1, concurrency: 1 }, evalite),
  },
  {
    name: "scale",
    work: "100,000 cases, against 10,000",
    target: { ratio: 11, memoryRatio: 1.5 },
    rounds: 3,
    prepare: suiteRun({ cases: 100_000, concurrency: 32 }, thumbwheelOn(10_000)),
  },
  {
    name: "import",
    work: "Import 100,000 cases, against 10,000",
    target: { ratio: 10, memoryRatio: 1.5 },
    prepare: importCases({ cases: 100_000, baselineCases: 10_000 }),
  },
  {
    name: "workers",
    work: "1,200 cases at 200 ms on three workers, against one, at concurrency 4 each",
    target: { ratio: 0.4 },
    rounds: 3,
    prepare: threeWorkers({ cases: 1200, concurrency: 4, delay: 200 }),
  },
  {
    name: "failover",
    work: "10,000 cases at 200 ms on three workers, one killed and PostgreSQL restarted, against no fault",
    target: { ratio: 1.75 },
    rounds: 1,
    prepare: failover({ cases: 10_000, concurrency: 16, delay: 200 }),
  },
  {
    name: "capacity",
    work: "Store and index 100,000 chats on PostgreSQL, against 10,000",
    target: { ratio: 12, memoryRatio: 1.5 },
    rounds: 1,
    prepare: capacity({ logs: 100_000, baselineLogs: 10_000, batch: 100, senders: 4 }),
  },
  {
    name: "overload",
    work: "1,000 clients that each send 1 MB of logs at once, against 100",
    target: { ratio: 10, memoryRatio: 1.5 },
    rounds: 1,
    prepare: overload({ senders: 1000, baselineSenders: 100, batch: 400 }),
  },
  {
    name: "ingest",
    work: "30,000 logs of 1 KB in batches of 100, against a bare route",
    target: { ratio: 2 },
    prepare: logIngest({ logs: 30_000, batch: 100, concurrency: 4 }),
  },
  {
    name: "ingest-singly",
    work: "10,000 logs of 1 KB singly, 32 at once, against a bare route",
    target: { ratio: 2 },
    prepare: logIngest({ logs: 10_000, batch: 1, concurrency: 32 }),
  },
  {
    name: "logs",
    work: "31 reads of lists, filters, searches, inbox and trends at 1,000,000 logs, against 100,000",
    target: { ratio: 2 },
    rounds: 3,
    prepare: logReads({ logs: 1_000_000 }),
  },
  {
    name: "logs-busy",
    work: "The same, while 500 logs a second arrive",
    target: { ratio: 2 },
    rounds: 3,
    prepare: logReads({ logs: 1_000_000, perSecond: 500 }),
  },
  {
    name: "gateway",
    work: "Time added to 2,000 calls, against a bare proxy",
    target: { ratio: 1.5 },
    prepare: gatewayLatency({ calls: 2000 }),
  },
  {
    name: "compare",
    work: "Comparing two runs of 100,000 cases, against 10,000",
    target: { ratio: 12 },
    rounds: 3,
    prepare: compareRuns({ cases: 100_000, baselineCases: 10_000 }),
  },
  {
    name: "grid",
    work: "First rows of a 10,000-case run, against promptfoo's viewer",
    target: { ratio: 1 / 3, figures: { [SCRIPTS]: 300 } },
    rounds: 3,
    skipped: lacks("promptfoo"),
    prepare: openGrid({ cases: 10_000, runs: [2] }, promptfooViewer),
  },
  {
    name: "grid-use",
    work: "300 frames of scrolling two runs of 10,000 cases, against a plain page, and then thumbs",
    target: { ratio: 1.05, figures: { [SLOW_FRAMES]: 5, [THUMB_FRAMES]: 1, [SCRIPTS]: 300 } },
    rounds: 3,
    prepare: gridInUse({ cases: 10_000, frames: 300, pixelsPerFrame: 50 }),
  },
  {
    name: "grid-long",
    work: "First rows of two runs of 400 cases of 1.5 MB, against short cases",
    target: { ratio: 2 },
    rounds: 3,
    prepare: openGrid({ cases: 400, bytes: 1_500_000, runs: [1, 2] }, shortCases),
  },
  {
    name: "themes",
    work: "Themes of 2,000 chats, against 500",
    target: { ratio: 8, megabytes: 400 },
    prepare: inboxThemes({ chats: 2000, baselineChats: 500 }),
  },
];
