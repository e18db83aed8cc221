import { arrivalsOf } from "../../server/capture/otel/arrivals.ts";
import { readSpans } from "../../server/capture/otel/spans.ts";
import { logOfTrace, partInLog } from "../../server/capture/otel/to-log.ts";

export const traceId = (number) => number.toString(16).padStart(32, "a");
const spanId = (number) => number.toString(16).padStart(16, "0");

function anyValue(value) {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  if (typeof value === "object") return { kvlistValue: { values: keyValues(value) } };
  return typeof value === "number" ? { intValue: String(value) } : { stringValue: value };
}

export function keyValues(attributes) {
  return Object.entries(attributes).map(([key, value]) => ({ key, value: anyValue(value) }));
}

/** A span as OTLP's JSON has it. It begins at the second that its number gives, and lasts until `to`. */
export function span(number, name, attributes = {}, { parent, trace = 1, to = number + 0.5, ...rest } = {}) {
  const nanos = (seconds) => `${1_750_000_000_000 + 1000 * seconds}000000`;
  return {
    traceId: traceId(trace),
    spanId: spanId(number),
    parentSpanId: parent && spanId(parent),
    name,
    startTimeUnixNano: nanos(number),
    endTimeUnixNano: nanos(to),
    attributes: keyValues(attributes),
    ...rest,
  };
}

/** The attributes of a model call that takes 100 tokens and gives 10. */
export function chat(question, answer) {
  const said = (role, content) => JSON.stringify([{ role, parts: [{ type: "text", content }] }]);
  return {
    "gen_ai.operation.name": "chat",
    "gen_ai.request.model": "gpt-4o-mini",
    "gen_ai.input.messages": said("user", question),
    "gen_ai.output.messages": said("assistant", answer),
    "gen_ai.usage.input_tokens": 100,
    "gen_ai.usage.output_tokens": 10,
  };
}

export function requestOf(spans, resource = { "service.name": "shop" }) {
  return { resourceSpans: [{ resource: { attributes: keyValues(resource) }, scopeSpans: [{ spans }] }] };
}

/** The log that these batches of one trace's spans make, each added to the stored log of those before it. */
export async function logOfBatches(batches) {
  let log = { steps: [], metadata: null };
  for (const batch of batches) {
    const [{ traceId, part }] = await arrivalsOf(batch);
    const { steps, resources } = partInLog(log);
    const trace = { steps: [...steps, ...part.steps], resources: { ...part.resources, ...resources } };
    log = JSON.parse(JSON.stringify(logOfTrace(traceId, trace)));
  }
  return log;
}

export const spansIn = (request) => readSpans(request, { count: 0 });
export const logOf = (...spans) => logOfBatches([spansIn(requestOf(spans))]);
