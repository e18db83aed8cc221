import { z } from "zod";
import { UserError } from "../../../shared/errors.ts";
import { LIMITS, MB } from "../../../shared/limits.ts";
import { type SentLog, sentLogSchema } from "../../../shared/logs/log-batch.ts";
import { isDeeperThan } from "../../../shared/values.ts";
import { newId } from "../../base/identity.ts";
import { validated } from "../../base/schema-problems.ts";
import { storable } from "../../db/kit.ts";

export type AcceptedLog = SentLog & { id: string };

/** The size of a value as JSON, by which the limit of a log goes. */
export function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

let compiledSchema: typeof sentLogSchema | undefined;

/**
 * Checks one log against the schema and the limits, and gives it an id if it has none. `cameIn` is the size of what
 * it was read from, which spares measuring a log that cannot be too large.
 */
export function acceptLog(sent: unknown, { cameIn = Infinity } = {}): AcceptedLog {
  if (isDeeperThan(sent, LIMITS.jsonDepth + 1)) {
    throw new UserError(`The log is nested deeper than the limit of ${LIMITS.jsonDepth} levels.`);
  }
  compiledSchema ??= z.compile(sentLogSchema);
  const log = validated(compiledSchema, sent);
  if (cameIn > LIMITS.logBytes && bytesOf(sent) > LIMITS.logBytes) {
    throw new UserError(`The log is larger than the limit of ${LIMITS.logBytes / MB} MB.`, "too_large");
  }
  if (Object.keys(log).every((key) => key === "id"))
    throw new UserError('The log is empty. Give it an "input" and an "output".');
  return Object.assign(log, { id: log.id === undefined ? newId() : storable(log.id) });
}
