import { and, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../../shared/errors.ts";
import { storable } from "../../db/kit.ts";
import { holdsText, jsonHoldsText } from "../../db/queries.ts";
import { type Operand, operandOf, type Scope } from "./operands.ts";
import { type Filter, type Order, parseField, parseFilter, type Value } from "./syntax.ts";

const timeSchema = z.union([
  z.iso.datetime({ offset: true }),
  z.iso.datetime({ local: true }).transform((time) => `${time}Z`),
  z.iso.date(),
]);

/** In milliseconds. Undefined where the value is no time. */
export function timeIn(value: Value): number | undefined {
  const time = new Date(timeSchema.safeParse(String(value).replace(" ", "T")).data ?? Number.NaN);
  return time.getUTCFullYear() > 0 && time.getUTCFullYear() < 10_000 ? time.getTime() : undefined;
}

function timeOf({ db }: Scope, value: Value): SQL {
  const time = timeIn(value);
  if (time === undefined) {
    throw new UserError(
      `${JSON.stringify(value)} is not a time. Write "2026-03-01", "2026-03-01T09:30:00Z" or ago("24h").`,
    );
  }
  return db.dialect === "sqlite" ? sql`${time}` : sql`${new Date(time).toISOString()}`;
}

function compare(scope: Scope, name: string, operand: Operand, operator: Order | "=", value: Value): SQL {
  const { text, number, time } = operand;
  const sign = sql.raw(operator);
  if (value === null) {
    if (operator === "=") return sql`${text ?? number ?? time} is null`;
    throw new UserError(`nothing is more or less than null. Write ${name} = null or ${name} != null.`);
  }
  if (time) {
    // A date stands for its whole day.
    const isDate = z.iso.date().safeParse(value).success;
    if (isDate && operator === "=") return sql`${scope.operands.day?.text} = ${value}`;
    const isItsEnd = isDate && (operator === "<=" || operator === ">");
    return sql`${time} ${sign} ${timeOf(scope, isItsEnd ? `${value}T23:59:59.999Z` : value)}`;
  }
  const asNumber = sql`${number} ${sign} cast(${Number(value)} as double precision)`;
  if (!text) {
    if (Number.isNaN(Number(value)) || value === "") {
      throw new UserError(`${name} is a number, and cannot be compared with ${JSON.stringify(value)}.`);
    }
    return asNumber;
  }
  const spelled = storable(String(value));
  if (operator === "=") {
    if (operand.values?.includes(spelled) === false)
      throw new UserError(`${name} is ${operand.values.join(" or ")}, and never ${JSON.stringify(value)}.`);
    return number && typeof value === "number"
      ? sql`(${asNumber} or ${text} = ${spelled})`
      : sql`${text} = ${spelled}`;
  }
  if (typeof value === "string") return sql`${inByteOrder(scope, text)} ${sign} ${spelled}`;
  if (number) return asNumber;
  throw new UserError(`${name} is text, and cannot be more or less than ${value}.`);
}

/** PostgreSQL would otherwise sort by its locale, and differ from SQLite. */
export function inByteOrder({ db }: Scope, text: SQL): SQL {
  return db.dialect === "sqlite" ? text : sql`${text} collate "C"`;
}

function conditionOf(scope: Scope, filter: Filter): SQL | undefined {
  // In SQL the opposite of unknown is unknown, but `plan != "pro"` should keep a log that has no plan.
  if (filter.is === "not") return sql`not coalesce(${conditionOf(scope, filter.part)}, false)`;
  if ("parts" in filter)
    return (filter.is === "and" ? and : or)(...filter.parts.map((part) => conditionOf(scope, part)));

  const name = filter.field.join(".");
  const operand = operandOf(scope, filter.field);
  const { text, number, time } = operand;
  switch (filter.is) {
    case "set":
      if (text) return sql`${text} not in ('', 'false', '0', '[]', '{}')`;
      return number ? sql`${number} <> 0` : sql`${time} is not null`;
    case "among":
      if (filter.values.length > 500) throw new UserError("a list can have at most 500 values.");
      return or(...filter.values.map((value) => compare(scope, name, operand, "=", value))) ?? sql`false`;
    case "holding":
      if (!text) throw new UserError(`${name} is not text. Compare it with =, < or >.`);
      return /["\\\p{Cc}]/u.test(filter.text)
        ? or(holdsText(scope.db, text, filter.text), jsonHoldsText(scope.db, text, filter.text))
        : holdsText(scope.db, text, filter.text);
    default:
      return compare(scope, name, operand, filter.is, filter.value);
  }
}

function reading<Result>(what: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof UserError ? new UserError(`In the ${what}, ${error.message}`) : error;
  }
}

export function filterCondition(scope: Scope, filter: string): SQL | undefined {
  return filter.trim() ? reading("filter", () => conditionOf(scope, parseFilter(filter))) : undefined;
}

/** The field that a sort, a grouping or a mean names. */
export function namedOperand(scope: Scope, what: string, field: string): Operand {
  return reading(what, () => operandOf(scope, parseField(field)));
}
