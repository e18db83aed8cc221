import * as pg from "drizzle-orm/pg-core";
import * as sqlite from "drizzle-orm/sqlite-core";

export type Dialect = "sqlite" | "postgres";

/** PostgreSQL refuses NUL, and neither database keeps half an emoji, so both store U+FFFD for them. */
export function storable(text: string): string {
  return (text.includes("\0") ? text.replaceAll("\0", "\ufffd") : text).toWellFormed();
}

const textType = { dataType: () => "text", toDriver: storable };

// JSON is stored as text on both: jsonb would reorder keys and refuse NUL.
const jsonType = {
  dataType: () => "text",
  toDriver: (value: unknown) => JSON.stringify(value),
  fromDriver: (text: string): unknown => JSON.parse(text),
};

const postgresKit = {
  dialect: "postgres" as Dialect,
  table: pg.pgTable,
  index: pg.index,
  uniqueIndex: pg.uniqueIndex,
  primaryKey: pg.primaryKey,
  serial: () => pg.bigserial({ mode: "number" }).primaryKey(),
  int: () => pg.bigint({ mode: "number" }),
  real: () => pg.doublePrecision(),
  bool: () => pg.boolean(),
  date: () => pg.timestamp({ withTimezone: true, precision: 3 }),
  text: () => pg.customType<{ data: string; driverData: string }>(textType)(),
  json: () => pg.customType<{ data: unknown; driverData: string }>(jsonType)(),
  bytes: () => pg.customType<{ data: Buffer }>({ dataType: () => "bytea" })(),
};

/** Column and table builders. PostgreSQL's supply the types, and SQLite's behave the same at run time. */
export type Kit = typeof postgresKit;

const sqliteKit = {
  dialect: "sqlite",
  table: sqlite.sqliteTable,
  index: sqlite.index,
  uniqueIndex: sqlite.uniqueIndex,
  primaryKey: sqlite.primaryKey,
  serial: () => sqlite.integer().primaryKey(),
  int: () => sqlite.integer(),
  real: () => sqlite.real(),
  bool: () => sqlite.integer({ mode: "boolean" }),
  date: () => sqlite.integer({ mode: "timestamp_ms" }),
  text: () => sqlite.customType<{ data: string; driverData: string }>(textType)(),
  json: () => sqlite.customType<{ data: unknown; driverData: string }>(jsonType)(),
  bytes: () => sqlite.blob({ mode: "buffer" }),
} satisfies Record<keyof Kit, unknown> as unknown as Kit;

/**
 * Defines tables once for both databases. The result gives the tables for a database, a transaction or a kit:
 *
 *     const { runs } = runTables(db);
 */
export function defineTables<Tables>(define: (kit: Kit) => Tables): (on: { dialect: Dialect }) => Tables {
  const defined: Partial<Record<Dialect, Tables>> = {};
  return ({ dialect }) => {
    defined[dialect] ??= define(dialect === "sqlite" ? sqliteKit : postgresKit);
    return defined[dialect];
  };
}

export const CASCADE = { onDelete: "cascade" } as const;
