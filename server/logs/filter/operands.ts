import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { spellingOf } from "../../../shared/datasets/dataset-columns.ts";
import { UserError } from "../../../shared/errors.ts";
import type { LogFields } from "../../../shared/logs/log-list.ts";
import { suggest } from "../../base/suggest.ts";
import { storable } from "../../db/kit.ts";
import type { Reader } from "../../db/types.ts";
import { logTables } from "../tables.ts";
import type { FieldPath } from "./syntax.ts";

/** Which facts about a field the index holds. `search/facts.ts` writes them. */
export interface Indexed {
  field: string;
  by: ("presence" | "value" | "band")[];
  /** A value that has no fact, as nearly every log has it. */
  unless?: "false";
  /** A metadata key or a score, of which a log may have more than are indexed. */
  isOneOfMany?: boolean;
}

/** A field of a log in SQL, in each of the types that it can have. */
export interface Operand {
  text?: SQL;
  number?: SQL;
  time?: SQL;
  /** All the values that the text can have, where they are few. */
  values?: string[];
  indexed?: Indexed;
}

/** What the names in a filter can stand for. */
export interface Scope {
  db: Reader;
  fields: LogFields;
  /** The fields that every log has. Later folders may add to `ownOperands`. */
  operands: Record<string, Operand>;
}

function atPath(db: Reader, column: SQLWrapper, keys: (string | number)[]): Operand {
  if (keys.some((key) => typeof key === "number" && !(Number.isSafeInteger(key) && key >= 0))) {
    throw new UserError("a place in a list is a whole number from 0, as in input[0].");
  }
  if (db.dialect === "sqlite") {
    const path = `$${keys.map((key) => (typeof key === "number" ? `[${key}]` : `.${JSON.stringify(key)}`)).join("")}`;
    const type = sql`json_type(${column}, ${path})`;
    const value = sql`${column} ->> ${path}`;
    return {
      text: sql`(case ${type} when 'text' then ${value} when 'null' then null else ${column} -> ${path} end)`,
      number: sql`(case when ${type} in ('integer', 'real') then ${value} end)`,
    };
  }
  // PostgreSQL fails the whole query on one escaped NUL or half an emoji.
  const json = sql`regexp_replace(${column}, '\\\\u(0000|d[89a-f]..)', '\\\\ufffd', 'g')::json`;
  const path = sql`${sql.param(keys.map((key) => storable(String(key))))}::text[]`;
  const value = sql`(${json} #>> ${path})`;
  return {
    text: value,
    number: sql`(case when json_typeof(${json} #> ${path}) = 'number' then ${value}::float8 end)`,
  };
}

/** Drizzle leaves out the table's name where a select has one table, which would spoil a correlated subquery. */
export const THIS_LOG = sql`project_id = logs.project_id and log_id = logs.id`;

function latestScore(name: string): Operand {
  return {
    number: sql`(select value from scores where ${THIS_LOG} and name = ${storable(name)} order by seq desc limit 1)`,
    indexed: { field: `scores.${name}`, by: ["band"], isOneOfMany: true },
  };
}

function inMetadata(db: Reader, keys: (string | number)[]): Operand {
  const operand = atPath(db, logTables(db).logs.metadata, keys);
  const [key, ...deeper] = keys;
  if (key === undefined) return operand;
  const by: Indexed["by"] = deeper.length > 0 ? ["presence"] : ["presence", "value", "band"];
  return { ...operand, indexed: { field: `metadata.${key}`, by, isOneOfMany: true } };
}

const OWN_INDEXED: Record<string, Indexed["by"][number]> = {
  app: "value",
  version: "value",
  userId: "value",
  conversationId: "value",
  error: "presence",
  latencyMs: "band",
  cost: "band",
  tokens: "band",
  inputTokens: "band",
  outputTokens: "band",
};

const LOWEST_SCORE = sql`(select min(value) from scores where seq in (select max(seq) from scores where ${THIS_LOG} group by name))`;
const JSON_COLUMNS = ["input", "output", "metadata", "variables", "steps"] as const;

export function ownOperands(db: Reader): Record<string, Operand> {
  const { logs } = logTables(db);
  const ofVersion = (value: SQL): SQL =>
    sql`(select ${value} from app_versions where id = logs.app_version_id)`;
  const day =
    db.dialect === "sqlite"
      ? sql`date(logs.created_at / 1000, 'unixepoch')`
      : sql`to_char(logs.created_at at time zone 'UTC', 'YYYY-MM-DD')`;
  const number = ofVersion(sql`number`);
  const versionName = ofVersion(sql`${atPath(db, sql`definition`, ["version"]).text}`);
  const operands: Record<string, Operand> = {
    ...Object.fromEntries(JSON_COLUMNS.map((name) => [name, atPath(db, logs[name], [])])),
    id: { text: sql`${logs.id}` },
    createdAt: { time: sql`${logs.createdAt}` },
    day: { text: day },
    app: { text: sql`(select name from apps where id = coalesce(logs.app_id, ${ofVersion(sql`app_id`)}))` },
    version: { number, text: sql`coalesce(${versionName}, cast(${number} as text))` },
    userId: { text: sql`${logs.userId}` },
    conversationId: { text: sql`${logs.conversationId}` },
    error: { text: sql`${logs.error}` },
    latencyMs: { number: sql`${logs.latencyMs}` },
    cost: { number: sql`${logs.cost}` },
    tokens: {
      number: sql`coalesce(${logs.inputTokens} + ${logs.outputTokens}, ${logs.inputTokens}, ${logs.outputTokens})`,
    },
    inputTokens: { number: sql`${logs.inputTokens}` },
    outputTokens: { number: sql`${logs.outputTokens}` },
    run: { number: sql`${logs.runNumber}` },
  };
  for (const [field, by] of Object.entries(OWN_INDEXED))
    operands[field] = { ...operands[field], indexed: { field, by: [by] } };
  return operands;
}

const OTHER_NAMES = new Map(
  Object.entries({
    input: ["question", "prompt", "query"],
    output: ["response", "answer"],
    createdAt: ["time", "timestamp"],
    latencyMs: ["latency"],
    userId: ["user"],
    conversationId: ["conversation"],
  }).flatMap(([field, names]) => names.map((name) => [name, field])),
);

/** A bare name is one of the log's own fields, or else a score, or else a metadata key. */
export function operandOf(scope: Scope, [name, ...keys]: FieldPath): Operand {
  const { db, fields, operands } = scope;
  const { logs } = logTables(db);
  const among = (names: readonly string[]): string | undefined =>
    names.includes(name) ? name : names.find((other) => spellingOf(other) === spellingOf(name));

  if (name === "scores") {
    if (keys.length !== 1) throw new UserError(`name one score, as in scores.${fields.scores[0] ?? "tone"}.`);
    return latestScore(String(keys[0]));
  }
  const own = among(Object.keys(operands));
  const column = JSON_COLUMNS.find((other) => other === own);
  if (column === "metadata") return inMetadata(db, keys);
  if (column) return atPath(db, logs[column], keys);
  if (own && keys.length > 0) throw new UserError(`${own} has no parts. Leave out ".${keys[0]}".`);
  if (own) return operands[own] ?? {};

  const [score, key] = [among(fields.scores), among(fields.metadata)];
  if (score && keys.length === 0) return latestScore(score);
  if (key) return inMetadata(db, [key, ...keys]);
  if (name === "score")
    return { number: LOWEST_SCORE, indexed: { field: "score", by: ["band"], isOneOfMany: true } };
  const usual = OTHER_NAMES.get(name.toLowerCase());
  if (usual) return operandOf(scope, [usual, ...keys]);

  const names = [
    ...new Set(["score", ...fields.scores, ...fields.metadata.slice(0, 30), ...Object.keys(operands)]),
  ];
  const hint = suggest(name, names, "Fields").replace(/^The nearest is "[^"]*"\. /, "");
  throw new UserError(`no log has a field "${name}". ${hint}`);
}
