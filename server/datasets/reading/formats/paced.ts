import { setImmediate as breathe } from "node:timers/promises";
import type { Row } from "../types.ts";

const ROWS_AT_A_STRETCH = 500;

/** Rows that are in memory need no wait for the disk, so nothing else would let a server answer meanwhile. */
export async function* paced(rows: Row[]): AsyncGenerator<Row> {
  for (const [index, row] of rows.entries()) {
    yield row;
    if ((index + 1) % ROWS_AT_A_STRETCH === 0) await breathe();
  }
}
