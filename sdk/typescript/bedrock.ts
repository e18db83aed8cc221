import { readAgentLog } from "../../shared/bedrock/agent-log.ts";
import type { LogFields, Step } from "./types.ts";

export interface BedrockLog extends LogFields {
  /** Null where the agent failed, or handed an action back to the app. */
  output: string | null;
  steps: Step[];
}

/**
 * Reads an Amazon Bedrock agent's response to its end, and gives the fields of a log. Pass those to `log()`, or
 * return them from a `module` app. The response does not repeat the question, so give that in `fields`.
 *
 * @example
 * const response = await bedrock.send(new InvokeAgentCommand({ ...agent, inputText, enableTrace: true }));
 * const log = await bedrockLog(response, { input: inputText });
 * thumbwheel.log(log);
 */
export async function bedrockLog(response: object, fields: LogFields = {}): Promise<BedrockLog> {
  const { metadata, ...log } = await readAgentLog(response);
  const { output, steps } = log;
  return { ...log, ...fields, output, steps, metadata: { ...fields.metadata, ...metadata } };
}
