import { createReadStream } from "node:fs";
import { type Case, caseSchema } from "../../../shared/datasets/case.ts";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { LIMITS, MB } from "../../../shared/limits.ts";
import { isRecord } from "../../../shared/values.ts";
import { describeProblem, validate, validated } from "../../base/schema-problems.ts";
import { refuseTooManyRows } from "../../datasets/reading/records.ts";
import type { CaseSource } from "../../datasets/reading/types.ts";
import { refuseDeepValue } from "../guards/nesting.ts";
import { sourceOutlineSchema } from "./schemas.ts";

const BATCH = { cases: 250, bytes: 8 * MB };
const NEWLINE = 10;

const sentCaseSchema = caseSchema.strict();

export function inputIn(json: Buffer): unknown {
  let value: unknown;
  try {
    value = JSON.parse(json.toString());
  } catch (error) {
    throw new UserError(`The body cannot be read as JSON: ${messageOf(error)}.`);
  }
  refuseDeepValue(value);
  return value;
}

/** Unlike `readline`, it never holds more than a request's worth. */
async function* linesIn(path: string): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  let size = 0;
  for await (let chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
      yield Buffer.concat([...pieces, chunk.subarray(0, end)]);
      [pieces, size, chunk] = [[], 0, chunk.subarray(end + 1)];
    }
    pieces.push(chunk);
    size += chunk.length;
    if (size > LIMITS.requestBytes)
      throw new UserError(`A case is larger than the limit of ${LIMITS.requestBytes / MB} MB.`, "too_large");
  }
  if (size > 0) yield Buffer.concat(pieces);
}

async function* batchesIn(path: string): AsyncGenerator<Case[]> {
  const lines = linesIn(path);
  await lines.next();
  let [batch, bytes]: [Case[], number] = [[], 0];
  for await (const line of lines) {
    bytes += line.length;
    if (batch.push(inputIn(line) as Case) < BATCH.cases && bytes < BATCH.bytes) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Reads the cases through, so that no transaction waits on a file that turns out to be faulty or cut short. */
async function sourceIn(path: string, given: unknown): Promise<CaseSource> {
  const outline = validated(sourceOutlineSchema, given);
  const { name, count } = outline;
  refuseTooManyRows(name, count);
  const ids = new Set<string>();
  for await (const batch of batchesIn(path)) {
    for (const item of batch) {
      const [problem] = validate(sentCaseSchema, item).problems ?? [];
      if (problem) throw new UserError(`Case ${ids.size + 1} of ${name}: ${describeProblem(problem)}`);
      if (ids.has(item.id)) throw new UserError(`${name} has the id "${item.id}" twice.`);
      refuseTooManyRows(name, ids.add(item.id).size);
    }
  }
  if (ids.size !== count)
    throw new UserError(`${name} has ${count} cases, and ${ids.size} arrived. Try again.`);
  return { ...outline, files: new Map(), batches: () => batchesIn(path) };
}

/** The input on an upload's first line. Its `source`, if it has one, gives the cases on the other lines. */
export async function inputOfUpload(path: string): Promise<unknown> {
  for await (const line of linesIn(path)) {
    const input = inputIn(line);
    return isRecord(input) && input.source ? { ...input, source: await sourceIn(path, input.source) } : input;
  }
  throw new UserError("The body is empty.");
}
