import { messageOf } from "../errors.ts";
import type { Step } from "../logs/step.ts";
import { isRecord, textOf, valueAt } from "../values.ts";
import { AgentSteps } from "./steps.ts";
import { bytesOf, type Fields, fieldsAt } from "./values.ts";

const SOURCE = "bedrock-agent";

/** One call to an Amazon Bedrock agent, as a log. */
export interface AgentLog {
  input?: unknown;
  output: string | null;
  error?: string;
  steps: Step[];
  conversationId?: string;
  createdAt?: string;
  latencyMs?: number;
  metadata: Record<string, unknown>;
}

export function isAgentLog(value: unknown): value is AgentLog {
  return isRecord(value) && Array.isArray(value.steps) && valueAt(value, "metadata.source") === SOURCE;
}

function faultIn(event: Fields): string | undefined {
  const name = Object.keys(event).find((key) => key.endsWith("Exception") && isRecord(event[key]));
  return name && (textOf(fieldsAt(event, name).message) || name);
}

export function isAgentEvent(value: unknown): value is Fields {
  const marks = ["chunk.bytes", "trace.trace", "returnControl.invocationInputs"];
  return isRecord(value) && (marks.some((path) => valueAt(value, path) !== undefined) || !!faultIn(value));
}

type Events = Iterable<unknown> | AsyncIterable<unknown>;

function isStream(value: unknown): value is Events {
  return isRecord(value) && (Symbol.asyncIterator in value || Symbol.iterator in value);
}

function eventsOf(response: unknown): unknown {
  return isRecord(response) && !isStream(response) ? (response.completion ?? response.events) : response;
}

/** Whether this is what InvokeAgent returned, or that saved as JSON. It reads nothing from a stream. */
export function isAgentResponse(value: unknown): boolean {
  const events = eventsOf(value);
  return Array.isArray(events) ? events.some(isAgentEvent) : events !== value && isStream(events);
}

/** Reads an InvokeAgent response to its end. A stream that breaks gives a log with an error, and the steps so far. */
export async function readAgentLog(response: unknown): Promise<AgentLog> {
  const stream = eventsOf(response);
  if (!Array.isArray(stream) && !isStream(stream))
    throw new TypeError(
      "Expected the response of InvokeAgent, its completion stream, or a list of its events.",
    );
  const events: Fields[] = [];
  let broken: string | undefined;
  try {
    for await (const event of stream) if (isRecord(event)) events.push(event);
  } catch (error) {
    broken = messageOf(error);
  }

  const agent = new AgentSteps();
  // A character may be cut in two by the end of a chunk.
  const decoder = new TextDecoder();
  let said: string | undefined;
  for (const { trace, chunk, returnControl } of events) {
    if (isRecord(trace)) agent.add(trace);
    if (isRecord(returnControl)) agent.addHandedBack(returnControl);
    if (isRecord(chunk) && chunk.bytes)
      said = (said ?? "") + decoder.decode(bytesOf(chunk.bytes), { stream: true });
  }
  const output = said ?? agent.answer ?? null;
  const isCutShort = output === null && !events.some(({ returnControl }) => returnControl);
  const { agentId, agentAliasId, agentVersion, sessionId } = fieldsAt(
    events.find(({ trace }) => trace),
    "trace",
  );
  const request = isRecord(response) ? { ...response, ...fieldsAt(response, "request") } : {};
  return {
    input: request.inputText,
    output,
    error:
      agent.failure ??
      events.map(faultIn).find(Boolean) ??
      broken ??
      (isCutShort ? "The agent's stream ended without an answer." : undefined),
    steps: agent.steps,
    conversationId: textOf(sessionId ?? request.sessionId) || undefined,
    createdAt: agent.steps[0]?.startedAt,
    latencyMs: agent.latencyMs,
    metadata: { source: SOURCE, agentId, agentAliasId, agentVersion },
  };
}
