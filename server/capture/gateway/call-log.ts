import { assistantMessageOf } from "../../../shared/apps/replies.ts";
import { LIMITS, MB } from "../../../shared/limits.ts";
import type { SentLog } from "../../../shared/logs/log-batch.ts";
import type { Step } from "../../../shared/logs/step.ts";
import { clip, isRecord, mapStrings, textOf } from "../../../shared/values.ts";
import { withoutFileData } from "../../apps/model/attachments.ts";
import { type AcceptedLog, bytesOf } from "../../logs/ingest/accept.ts";
import { answerOf } from "../../models/answer.ts";
import type { Pricer } from "../../models/prices.ts";
import type { ReplyCopy } from "./reply-copy.ts";
import { messagesOfResponses } from "./responses-input.ts";

/** A call that has passed through. It is made into a log later, so that no caller waits for that. */
export interface PassedCall {
  id: string;
  project: string;
  api: "chat" | "responses";
  /** What the caller's headers say. */
  fields: Pick<SentLog, "userId" | "conversationId" | "app" | "version">;
  baseUrl: string;
  /** As the provider got it. */
  request: Record<string, unknown>;
  requestLength: number;
  copy: ReplyCopy;
  fault?: string;
  startedAt: Date;
  latencyMs: number;
}

const CLIPPED = `The call was larger than the limit of ${LIMITS.logBytes / MB} MB a log, so parts are cut short here.`;
const SHORTEST_CLIP = 256;
/** A log holds each text twice, and JSON spells a character in up to six bytes. */
const SURELY_FITS = LIMITS.logBytes / 16;

function fits(log: AcceptedLog): boolean {
  return bytesOf(log) <= LIMITS.logBytes;
}

/** The length that texts must be cut to, so that the longest of them give up `excess` between them. */
function lengthThatSaves(excess: number, texts: { length: number; bytes: number }[]): number {
  const savedAt = (length: number): number =>
    texts.reduce(
      (sum, text) => sum + (text.length > length ? text.bytes * (1 - length / text.length) : 0),
      0,
    );
  let length = LIMITS.logBytes / 4;
  while (length > SHORTEST_CLIP && savedAt(length) < excess) length /= 2;
  return length;
}

/** Cuts the longest texts until the log is within the limit. Where they are short but many, only the end is kept. */
function clipped(whole: AcceptedLog): AcceptedLog {
  const texts: { length: number; bytes: number }[] = [];
  const json = JSON.stringify(whole, (_key, value: unknown) => {
    if (typeof value === "string" && value.length > SHORTEST_CLIP)
      texts.push({ length: value.length, bytes: bytesOf(value) });
    return value;
  });
  // It aims lower than the limit, as the start of a text may take more bytes than the rest.
  const length = lengthThatSaves(Buffer.byteLength(json) - LIMITS.logBytes / 2, texts);
  const noted = { ...whole, metadata: { ...whole.metadata, clipped: CLIPPED } };
  const log = texts.length > 0 ? (mapStrings(noted, (text) => clip(text, length)) as AcceptedLog) : noted;
  if (fits(log)) return log;
  const steps = log.steps?.slice(0, 1).map(({ input: _input, output: _output, ...step }) => step);
  const bare = { ...log, steps, metadata: { clipped: CLIPPED } };
  const last = { ...bare, input: [log.input].flat().slice(-20) };
  return fits(last) ? last : { ...bare, input: null };
}

/** The end user that a request names, in OpenAI's newer field or its older one. */
export function userOf(request: Record<string, unknown>): string | undefined {
  return clip(textOf(request.safety_identifier ?? request.user), 256) || undefined;
}

export async function logOf(call: PassedCall, pricer: Pricer): Promise<AcceptedLog> {
  const { copy, latencyMs } = call;
  const request = withoutFileData(call.request);
  const reply = copy.finish(call.fault);
  const { finishReason = null, usage, cachedInputTokens, error } = reply;
  const name = clip(textOf(request.model), SHORTEST_CLIP) || "model";
  const model = reply.model ?? name;
  const message = assistantMessageOf(reply);
  const { text, toolCalls } = answerOf({ message, finishReason, model, usage: null, latencyMs });
  const saidNothing = error !== undefined && !reply.text && !reply.reasoning && toolCalls.length === 0;
  const { inputTokens = null, outputTokens = null } = usage ?? {};
  const counted =
    inputTokens === null || outputTokens === null ? null : { inputTokens, outputTokens, cachedInputTokens };
  const cost = await pricer.costOf(name, { model, usage: counted }, call.baseUrl);
  const startedAt = call.startedAt.toISOString();
  const steps: Step[] = [
    {
      kind: "model",
      name,
      startedAt,
      latencyMs,
      usage,
      cost,
      error,
      input: request,
      output: saidNothing ? undefined : { message, finishReason, model },
    },
    ...toolCalls.map((tool): Step => ({ kind: "tool", name: tool.name, input: tool.arguments })),
  ];
  const log: AcceptedLog = {
    id: call.id,
    createdAt: startedAt,
    latencyMs,
    usage,
    cost: cost ?? undefined,
    error,
    steps,
    ...call.fields,
    userId: call.fields.userId ?? userOf(request),
    input: call.api === "chat" ? request.messages : messagesOfResponses(request),
    output: saidNothing ? null : text,
    metadata: { ...(isRecord(request.metadata) && request.metadata), model: name },
  };
  const isWhole = !copy.isClipped && (call.requestLength + copy.size < SURELY_FITS || fits(log));
  return isWhole ? log : clipped(log);
}
