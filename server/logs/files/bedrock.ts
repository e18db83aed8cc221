import { isAgentEvent, isAgentResponse, readAgentLog } from "../../../shared/bedrock/agent-log.ts";
import { UserError } from "../../../shared/errors.ts";
import { hashOf } from "../../base/identity.ts";
import { refuseTooManyRows } from "../../datasets/reading/records.ts";
import type { Row } from "../../datasets/reading/types.ts";
import { withCosts } from "../../models/step-costs.ts";
import { type AcceptedLog, acceptLog } from "../ingest/accept.ts";
import { beginsWith, type CaptureOptions, valuesIn } from "./captures.ts";
import type { LogFile } from "./import-logs.ts";

const HINT = /"(?:chunk|trace|returnControl|\w+Exception)"\s*:\s*\{/;

/** A file has whole calls, or the bare events of one. */
async function* callsIn(path: string, options: CaptureOptions): AsyncGenerator<Row> {
  const events: unknown[] = [];
  let hasCalls = false;
  for await (const row of valuesIn(path, options)) {
    if (isAgentResponse(row.value)) {
      hasCalls = true;
      yield row;
    } else if (hasCalls) {
      throw new UserError(
        `${options.name} line ${row.line} is not a call to a Bedrock agent, as those before it are. ` +
          'Give it its "events", or remove it.',
      );
    } else events.push(row.value);
  }
  if (events.length > 0) yield { value: events, line: 1 };
}

/** Undefined unless the file holds the saved event streams of Amazon Bedrock's InvokeAgent. */
export async function openBedrockFile(path: string, options: CaptureOptions): Promise<LogFile | undefined> {
  const fits = (value: unknown): boolean => isAgentResponse(value) || isAgentEvent(value);
  if (!(await beginsWith(path, options, HINT, fits))) return undefined;

  async function* logs(): AsyncGenerator<AcceptedLog> {
    for await (const { value, line } of callsIn(path, options)) {
      let log: AcceptedLog;
      try {
        const read = await readAgentLog(value);
        log = acceptLog({ ...read, id: hashOf(value), steps: await withCosts(read.steps) });
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        throw new UserError(`${options.name} line ${line}: ${error.message}`, error.code);
      }
      yield log;
    }
  }

  let count = 0;
  const notes = new Set<string>();
  for await (const { input, steps } of logs()) {
    refuseTooManyRows(options.name, ++count);
    if (input === undefined)
      notes.add(
        'A stream does not repeat its question. To keep it, save a call as {"request": {"inputText": …}, "events": […]}.',
      );
    if (!steps?.length) notes.add("A call has no steps. Invoke the agent with enableTrace to get them.");
  }
  return { count, notes: [...notes], logs };
}
