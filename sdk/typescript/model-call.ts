import { assistantMessageOf, listAt, type Reply, textAt } from "../../shared/apps/replies.ts";
import { parsed } from "./json.ts";
import type { Place } from "./steps.ts";
import type { Step } from "./types.ts";

export type EndCall = (reply: Reply, outcome: Pick<Step, "cached" | "latencyMs">) => void;

/** A request carries the results of the tools that the reply before it asked for. */
function noteToolResults({ recording }: Place, request: unknown): void {
  const items = [...listAt(request, "messages"), ...listAt(request, "input")];
  for (const [step, id] of recording.askedTools) {
    const result = items.findLast(
      (item) =>
        textAt(item, "tool_call_id") === id ||
        (textAt(item, "type") === "function_call_output" && textAt(item, "call_id") === id),
    );
    if (!id || !result) continue;
    step.output = parsed(textAt(result, "content") || textAt(result, "output"));
    recording.askedTools.delete(step);
  }
}

/** Records a model call as a run does: one step for the call, and one for each tool that it asks for. */
export function beginCall(place: Place, request: unknown): EndCall {
  const { recording, parentId } = place;
  noteToolResults(place, request);
  const call: Step = { kind: "model", name: textAt(request, "model") || "model", parentId, input: request };
  const end = recording.begin(call);
  return (reply, outcome) => {
    const { text, toolCalls, model, finishReason, usage, error } = reply;
    for (const { id, name, arguments: given } of toolCalls) {
      const step: Step = {
        kind: "tool",
        name,
        id: crypto.randomUUID(),
        parentId,
        input: parsed(given || "{}"),
      };
      recording.steps.push(step);
      recording.askedTools.set(step, id);
    }
    recording.lastText = text;
    const message = assistantMessageOf(reply);
    const isEmpty = error !== undefined && !text && toolCalls.length === 0;
    end({ output: isEmpty ? undefined : { message, finishReason, model }, usage, error, ...outcome });
  };
}
