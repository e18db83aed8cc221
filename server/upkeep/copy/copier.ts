import { createHash } from "node:crypto";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { plural } from "../../../shared/format.ts";
import type { Row, Side, Table } from "./types.ts";

export interface CopiedTable {
  name: string;
  rows: number;
  hash: string;
}

export interface CopyOptions {
  signal?: AbortSignal;
  onTable?: (table: CopiedTable) => void;
}

/** The sum of the rows' hashes, so that neither database has to sort them, or agree on an order. */
class Tally {
  rows = 0;
  #sum = 0n;

  add(batch: Row[]): void {
    for (const row of batch) {
      const hash = createHash("sha256");
      for (const cell of row) {
        if (cell === null || typeof cell === "number") hash.update(`${cell};`);
        else hash.update(`${typeof cell} ${cell.length};`).update(cell);
      }
      this.#sum = BigInt.asUintN(256, this.#sum + BigInt(`0x${hash.digest("hex")}`));
    }
    this.rows += batch.length;
  }

  get hash(): string {
    return this.#sum.toString(16).padStart(64, "0");
  }
}

/** A table or a column that only one side has would otherwise be left behind unseen. */
export function requireSameColumns(tables: Table[], inSqlite: string[]): void {
  const inPostgres = tables.flatMap(({ name, columns }) => columns.map((column) => `${name}.${column.name}`));
  for (const [side, own, other] of [
    ["SQLite", inSqlite, inPostgres],
    ["PostgreSQL", inPostgres, inSqlite],
  ] as const) {
    const extra = own.filter((column) => !other.includes(column));
    if (extra.length === 0) continue;
    throw new UserError(
      `The ${side} database has columns that are not Thumbwheel's: ${extra.slice(0, 5).join(", ")}. ` +
        "Nothing was copied. Move them elsewhere first.",
    );
  }
}

async function copyTable(table: Table, from: Side, to: Side, signal?: AbortSignal): Promise<CopiedTable> {
  const [read, written] = [new Tally(), new Tally()];
  for await (const batch of from.batchesOf(table)) {
    signal?.throwIfAborted();
    read.add(batch);
    await to.insert(table, batch);
  }
  for await (const batch of to.batchesOf(table)) {
    signal?.throwIfAborted();
    written.add(batch);
  }
  if (read.rows !== written.rows) throw new Error(`of ${plural(read.rows, "row")}, ${written.rows} arrived`);
  if (read.hash !== written.hash) throw new Error("the rows that arrived differ from those that were sent");
  return { name: table.name, rows: read.rows, hash: read.hash };
}

/** Copies each table, reads it back and compares. Then it queues the logs for the new side's search index. */
export async function copyTables(
  tables: Table[],
  from: Side,
  to: Side,
  { signal, onTable }: CopyOptions = {},
): Promise<CopiedTable[]> {
  const copied: CopiedTable[] = [];
  for (const table of tables) {
    const done = await copyTable(table, from, to, signal).catch((error: unknown) => {
      signal?.throwIfAborted();
      throw new UserError(`Cannot copy the table ${table.name}: ${messageOf(error)}. Nothing was kept.`);
    });
    copied.push(done);
    onTable?.(done);
  }
  await to.exec(
    `delete from unindexed_logs;
     insert into unindexed_logs (seq, project_id, log_id) select seq, project_id, id from logs where run_id is null`,
  );
  return copied;
}
