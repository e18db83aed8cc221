import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { MB } from "../../../shared/limits.ts";

/** Where Node 20 stops. Node 24 would go on to four times as much, for little gain in speed. */
const YOUNG_BYTES = 32 * MB;
const WATCH_MS = 50;

/** For a command that streams many cases. Left to itself, V8 lets garbage pile up to several times what is in use. */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=50");
  // The limit itself can be set only as the process starts, but the growth can be halted later.
  const watch = setInterval(() => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space");
    if (!young || young.space_size < YOUNG_BYTES) return;
    setFlagsFromString("--semi-space-growth-factor=1");
    clearInterval(watch);
  }, WATCH_MS).unref();
}
