import type { Step } from "../../../shared/logs/step.ts";
import { textOf, valueAt } from "../../../shared/values.ts";
import { factOf } from "./conventions.ts";
import { recordsIn, structured } from "./messages.ts";

function callsIn({ output }: Step): { id: unknown; name: string; input: unknown }[] {
  return recordsIn(valueAt(output, "message.tool_calls")).map((call) => ({
    id: call.id,
    name: textOf(valueAt(call, "function.name")),
    input: structured(valueAt(call, "function.arguments")),
  }));
}

/**
 * Adds a step for each tool that one of `callers` asked for and that has no span, as when only the model's client
 * is instrumented. Its result is in a later request. It has no id, which tells it from a span.
 */
export function withAskedTools(steps: Step[], callers: Set<Step>): Step[] {
  const asked = new Set([...callers].flatMap(callsIn).map(({ id }) => id));
  const traced = new Set<unknown>();
  const tracedByName = new Map<string, number>();
  for (const { kind, name, attributes } of steps) {
    if (kind !== "tool") continue;
    const id = factOf(attributes, "toolCallId");
    if (id !== undefined && asked.has(id)) traced.add(id);
    else tracedByName.set(name, (tracedByName.get(name) ?? 0) + 1);
  }
  const results = new Map(
    [...callers]
      .flatMap(({ input }) => recordsIn(valueAt(input, "messages")))
      .flatMap(({ tool_call_id: id, content }) => (id ? [[id as unknown, content] as const] : [])),
  );

  function hasNoSpan({ id, name }: { id: unknown; name: string }): boolean {
    if (traced.has(id)) return false;
    const left = tracedByName.get(name) ?? 0;
    tracedByName.set(name, left - 1);
    return left <= 0;
  }
  return steps.flatMap((step) => [
    step,
    ...(callers.has(step) ? callsIn(step) : []).filter(hasNoSpan).map(({ id, name, input }): Step => {
      return { kind: "tool", name, parentId: step.parentId, input, output: structured(results.get(id)) };
    }),
  ]);
}
