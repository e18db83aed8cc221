// The program of one of `SqliteReaders`. It answers one query at a time, and ends with its parent.
import Database from "better-sqlite3";
import { codeOf, messageOf } from "../../shared/errors.ts";
import { addFunctions, bindable } from "./sqlite-functions.ts";

export interface Question {
  sql: string;
  values: unknown[];
}
export type Answer = { rows: unknown[] } | { message: string; code: string | undefined };

let database: Database.Database | undefined;

function answer({ sql, values }: Question): Answer {
  try {
    if (!database) {
      database = new Database(process.argv[2], { readonly: true });
      // Reads that outgrow SQLite's own cache would otherwise make a system call for nearly every row.
      database.pragma("mmap_size = 2000000000");
      addFunctions(database);
    }
    return { rows: database.prepare(sql).raw().all(values.map(bindable)) };
  } catch (error) {
    return { message: messageOf(error), code: codeOf(error) };
  }
}

// Sending fails only when the parent has gone.
process.on("message", (question: Question) => process.send?.(answer(question), undefined, {}, () => {}));
// These reach a whole process group, and the parent first finishes the requests that it has.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
