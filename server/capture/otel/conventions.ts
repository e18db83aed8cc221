import type { Step, Usage } from "../../../shared/logs/step.ts";
import { isBlank, isRecord, textOf } from "../../../shared/values.ts";
import { structured } from "./messages.ts";
import type { Attributes, Span } from "./spans.ts";

/** Each fact under its names in the GenAI conventions, OpenInference, the Vercel AI SDK and OpenLLMetry. */
const NAMES = {
  operation: ["openinference.span.kind", "gen_ai.operation.name", "traceloop.span.kind", "llm.request.type"],
  model: ["gen_ai.request.model", "llm.model_name", "ai.model.id", "embedding.model_name"],
  answeringModel: ["gen_ai.response.model", "ai.response.model", "llm.model_name"],
  tool: ["gen_ai.tool.name", "tool.name", "ai.toolCall.name", "traceloop.entity.name"],
  toolCallId: ["gen_ai.tool.call.id", "ai.toolCall.id", "tool.id", "tool_call.id"],
  inputTokens: [
    "gen_ai.usage.input_tokens",
    "gen_ai.usage.prompt_tokens",
    "llm.token_count.prompt",
    "ai.usage.inputTokens",
    "ai.usage.promptTokens",
    "ai.usage.tokens",
  ],
  outputTokens: [
    "gen_ai.usage.output_tokens",
    "gen_ai.usage.completion_tokens",
    "llm.token_count.completion",
    "ai.usage.outputTokens",
    "ai.usage.completionTokens",
  ],
  user: ["user.id", "enduser.id", "ai.telemetry.metadata.userId", "traceloop.association.properties.user_id"],
  conversation: [
    "gen_ai.conversation.id",
    "session.id",
    "ai.telemetry.metadata.sessionId",
    "traceloop.association.properties.session_id",
  ],
  environment: ["deployment.environment.name", "deployment.environment"],
};

export function factOf(attributes: Attributes | undefined, fact: keyof typeof NAMES): string | undefined {
  const key = NAMES[fact].find((key) => !isBlank(attributes?.[key]));
  return key && textOf(attributes?.[key]);
}

const KINDS: [RegExp, Step["kind"]][] = [
  [/^(llm|chat|completion|text_completion|generate_content|embeddings?)$|^ai\.\w+\.do[A-Z]/i, "model"],
  [/^(tool|execute_tool|ai\.toolCall)$/i, "tool"],
  [/^(retriever|retrieval)$/i, "retrieval"],
];

function operationOf({ name, attributes }: Pick<Step, "name" | "attributes">): string | undefined {
  const ofVercel = attributes?.["ai.operationId"] ?? /^ai\.[\w.]+/.exec(name)?.[0];
  return ofVercel === undefined ? factOf(attributes, "operation") : textOf(ofVercel);
}

export function isEmbedding(step: Pick<Step, "name" | "attributes">): boolean {
  return /embed/i.test(operationOf(step) ?? "");
}

const OF_A_CALL = /^(gen_ai\.(prompt|completion|(in|out)put\.messages|usage)|llm\.(in|out)put_messages)\b/;

export function kindOf(span: Pick<Span, "name" | "attributes">): Step["kind"] {
  const { attributes } = span;
  const operation = operationOf(span);
  if (operation !== undefined) return KINDS.find(([pattern]) => pattern.test(operation))?.[1] ?? "other";
  if ("gen_ai.tool.name" in attributes || "ai.toolCall.name" in attributes) return "tool";
  const isCall = factOf(attributes, "model") ?? Object.keys(attributes).some((key) => OF_A_CALL.test(key));
  return isCall ? "model" : "other";
}

export function usageOf(span: Pick<Span, "name" | "attributes">): Usage | undefined {
  const count = (fact: keyof Usage): number | null => {
    const digits = factOf(span.attributes, fact) ?? "";
    return /^\d{1,12}$/.test(digits) ? Number(digits) : null;
  };
  const [inputTokens, outputTokens] = [count("inputTokens"), count("outputTokens")];
  if (inputTokens === null && outputTokens === null) return undefined;
  return { inputTokens, outputTokens: outputTokens ?? (isEmbedding(span) ? 0 : null) };
}

const OWN_METADATA = /^(?:metadata|ai\.telemetry\.metadata|traceloop\.association\.properties)\.(.+)/;

/** What the app itself has said about the call, in the place that its convention has for that. */
export function metadataIn(attributes: Attributes = {}): [string, unknown][] {
  return Object.entries(attributes).flatMap(([key, value]): [string, unknown][] => {
    const name = OWN_METADATA.exec(key)?.[1];
    if (name) return [[name, value]];
    const whole = key === "metadata" ? structured(value) : undefined;
    return isRecord(whole) ? Object.entries(whole) : [];
  });
}

const OF_AN_LLM_APP = /^(gen_ai|llm|ai|openinference|traceloop)\.|^(in|out)put\.value$/;
const OF_TRAFFIC = /^(http|url|db|rpc|messaging|net|network|server|peer|faas)\./;
const NAMED_AS_TRAFFIC = /^(HTTP|GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|SELECT|INSERT|UPDATE)\b/;

/**
 * Whether this span earns its trace a log: it is an LLM app's, or the app's own code began the trace with it.
 * It depends on no other span, so the order in which they come makes no difference.
 */
export function isWorthALog({ name, attributes, events, isEntry, scope }: Span): boolean {
  const keys = Object.keys(attributes);
  if ([...keys, ...events.map((event) => event.name)].some((key) => OF_AN_LLM_APP.test(key))) return true;
  const isTraffic =
    keys.some((key) => OF_TRAFFIC.test(key)) || NAMED_AS_TRAFFIC.test(name) || /opentelemetry/i.test(scope);
  return isEntry && !isTraffic;
}
