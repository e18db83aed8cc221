import type { Database } from "better-sqlite3";

/** SQLite's own lower() knows only ASCII. */
export function addFunctions(database: Database): void {
  database.function("lower", { deterministic: true }, (text) =>
    text === null ? null : String(text).toLowerCase(),
  );
}

export function bindable(value: unknown): unknown {
  return typeof value === "boolean" ? Number(value) : value;
}
