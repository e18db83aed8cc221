import { isAgentLog, isAgentResponse, readAgentLog } from "../../../shared/bedrock/agent-log.ts";
import type { Step } from "../../../shared/logs/step.ts";
import { CallError } from "../../base/calls.ts";
import { withCosts } from "../../models/step-costs.ts";

/** Where a module returned a Bedrock agent's response or log, records its steps and gives its answer. */
export async function answerOfAgent(returned: unknown, record: (step: Step) => void): Promise<unknown> {
  const log = isAgentResponse(returned) ? await readAgentLog(returned) : returned;
  if (!isAgentLog(log)) return returned;
  for (const step of await withCosts(log.steps)) record(step);
  if (log.error) throw new CallError(`The Bedrock agent failed: ${log.error}`);
  return log.output ?? "";
}
