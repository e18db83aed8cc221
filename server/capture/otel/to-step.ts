import type { Step } from "../../../shared/logs/step.ts";
import { textOf } from "../../../shared/values.ts";
import { takeContent, type Unread } from "./content.ts";
import { factOf, kindOf, usageOf } from "./conventions.ts";
import { type Span, timeOf } from "./spans.ts";

/** Events that hold what other instrumentations put on the span itself. */
const DETAILS = /^gen_ai\.(client\.inference\.operation\.details|content\.(prompt|completion))$/;

export function serviceOf({ resource }: Span): string {
  return textOf(resource["service.name"]) || "unknown_service";
}

function errorOf({ failure, events, attributes }: Span): string | undefined {
  if (failure === undefined) return undefined;
  const thrown = events.findLast(({ name }) => name === "exception")?.attributes["exception.message"];
  return failure || textOf(thrown ?? attributes["error.type"]) || "The span ended with an error.";
}

/** All that is kept of a span. Nothing here depends on the trace's other spans. */
export function stepOfSpan(span: Span): Step {
  const { id, parentId, start, end, events, links, scope } = span;
  const details = events.filter(({ name }) => DETAILS.test(name));
  const unread: Unread = {
    attributes: new Map([...details, span].flatMap(({ attributes }) => Object.entries(attributes))),
    events: events.filter(({ name }) => !DETAILS.test(name)),
  };
  const whole = { name: span.name, attributes: Object.fromEntries(unread.attributes) };
  const hasMessages = events.some(({ name }) => name === "gen_ai.choice");
  const stated = kindOf(whole);
  const kind = stated === "other" && hasMessages && !factOf(whole.attributes, "operation") ? "model" : stated;
  const model = factOf(whole.attributes, "answeringModel");
  const ownName =
    (kind === "model" && (factOf(whole.attributes, "model") ?? model)) ||
    (kind === "tool" && (factOf(whole.attributes, "tool") ?? span.name.replace(/^execute_tool /, "")));
  const name = ownName || span.name;
  const content = takeContent(unread, kind, model);
  return {
    kind,
    name,
    id,
    parentId,
    startedAt: timeOf(start),
    latencyMs: start && end && end >= start ? Number((end - start) / 1000n) / 1000 : undefined,
    ...content,
    error: errorOf(span),
    usage: usageOf(whole),
    attributes: {
      ...Object.fromEntries(unread.attributes),
      ...(name !== span.name && { "span.name": span.name }),
      ...(unread.events.length > 0 && { "span.events": unread.events }),
      ...(links.length > 0 && { "span.links": links }),
      ...(scope && { "otel.scope.name": scope }),
      "service.name": serviceOf(span),
    },
  };
}
