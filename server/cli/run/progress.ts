import { formatCount, formatDuration } from "../../../shared/format.ts";
import type { ResultStatus, Run } from "../../../shared/runs/run.ts";
import { note, say } from "../common/terminal.ts";

const BAR_WIDTH = 24;
const REDRAW_MS = 100;
/** Where stderr is a log, such as in CI, a line now and then shows that the run is alive. */
const LOG_LINE_MS = 15_000;

export class ProgressBar {
  readonly #counts: Record<ResultStatus, number> = { passed: 0, failed: 0, error: 0, unscored: 0 };
  #total = 0;
  #doneAtStart = 0;
  #startedAt = 0;
  #timer: NodeJS.Timeout | undefined;

  start(runs: Run[]): void {
    for (const { total, passed, failed, errors, unscored } of runs) {
      this.#total += total;
      this.#counts.passed += passed;
      this.#counts.failed += failed;
      this.#counts.error += errors;
      this.#counts.unscored += unscored;
    }
    this.#doneAtStart = this.#done;
    this.#startedAt = performance.now();
    this.#timer = process.stderr.isTTY
      ? setInterval(() => this.#draw(), REDRAW_MS)
      : setInterval(() => say(this.#figures()), LOG_LINE_MS);
  }

  count(status: ResultStatus): void {
    this.#counts[status]++;
  }

  stop(): void {
    clearInterval(this.#timer);
    if (this.#timer && process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  }

  get #done(): number {
    return Object.values(this.#counts).reduce((sum, count) => sum + count);
  }

  #figures(): string {
    const { passed, failed, error } = this.#counts;
    const elapsed = performance.now() - this.#startedAt;
    const fresh = this.#done - this.#doneAtStart;
    const left = Math.max(1000, Math.round(((this.#total - this.#done) * elapsed) / fresh / 1000) * 1000);
    return [
      `${formatCount(this.#done)}/${formatCount(this.#total)}`,
      passed > 0 && `${formatCount(passed)} passed`,
      failed > 0 && `${formatCount(failed)} failed`,
      error > 0 && `${formatCount(error)} in error`,
      fresh > 0 && elapsed > 2000 && `about ${formatDuration(left).replace(/\.0(?= )| 0 s$/, "")} left`,
    ]
      .filter(Boolean)
      .join(" · ");
  }

  #draw(): void {
    const filled = Math.floor((BAR_WIDTH * this.#done) / this.#total);
    const bar = note.cyan("━".repeat(filled)) + note.dim("─".repeat(BAR_WIDTH - filled));
    // A line that wrapped could not be drawn over.
    const room = (process.stderr.columns || 80) - BAR_WIDTH - 2;
    process.stderr.write(`\r${bar} ${this.#figures().slice(0, Math.max(0, room))}\x1b[K`);
  }
}
