import type { ImportProgress } from "../../../shared/datasets/dataset-import.ts";
import { formatCount } from "../../../shared/format.ts";

const STAGES = { reading: "Reading", comparing: "Comparing", saving: "Saving" };

/** Redraws one line on a terminal. In a log, a line now and then shows that the import is alive. */
export function progressLine(noun: string): { show(progress: ImportProgress): void; clear(): void } {
  const { isTTY } = process.stderr;
  let shownAt = performance.now();
  return {
    show({ stage, rows, total }) {
      if (performance.now() - shownAt < (isTTY ? 100 : 2000)) return;
      shownAt = performance.now();
      const line = `${STAGES[stage]}: ${formatCount(rows)}${total === null ? "" : ` of ${formatCount(total)}`} ${noun}`;
      process.stderr.write(isTTY ? `\r${line}\x1b[K` : `${line}\n`);
    },
    clear: () => isTTY && process.stderr.write("\r\x1b[K"),
  };
}
