export interface MapOptions {
  /** The most calls at once. Default: 8. */
  concurrency?: number;
  /** Draws a bar on stderr. Default: only where that is a terminal. */
  progress?: boolean;
}

const BAR_WIDTH = 30;
const REDRAW_MS = 100;

function drawBar(done: number, total: number): void {
  const filled = Math.floor((BAR_WIDTH * done) / total);
  process.stderr.write(`\r${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${done}/${total}`);
}

/**
 * Calls `work` on each input, several at once, and gives the results in the inputs' order. After a call throws,
 * no other starts, and the error is thrown once those under way have ended.
 */
export async function map<Input, Output>(
  inputs: Iterable<Input>,
  work: (input: Input, index: number) => Output | Promise<Output>,
  { concurrency = 8, progress = process.stderr.isTTY }: MapOptions = {},
): Promise<Output[]> {
  if (!(Number.isInteger(concurrency) && concurrency >= 1))
    throw new RangeError(`concurrency must be a whole number of at least 1, not ${concurrency}.`);
  const all = [...inputs];
  const waiting = all.entries();
  const outputs = new Array<Output>(all.length);
  const errors: unknown[] = [];
  let done = 0;

  async function lane(): Promise<void> {
    for (const [index, input] of waiting) {
      if (errors.length > 0) return;
      try {
        outputs[index] = await work(input, index);
        done++;
      } catch (error) {
        errors.push(error);
      }
    }
  }

  const redraw =
    progress && all.length > 0 && setInterval(() => drawBar(done, all.length), REDRAW_MS).unref();
  await Promise.all(Array.from({ length: Math.min(concurrency, all.length) }, lane));
  if (redraw) {
    clearInterval(redraw);
    drawBar(done, all.length);
    process.stderr.write("\n");
  }
  if (errors.length > 0) throw errors[0];
  return outputs;
}
