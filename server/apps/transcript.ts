import type { Step } from "../../shared/logs/step.ts";
import { isMessages, type Message } from "../../shared/messages.ts";
import { isRecord } from "../../shared/values.ts";
import { tryParseJson } from "../base/json.ts";
import { toolCallsOf } from "../models/answer.ts";
import type { Answerer } from "./types.ts";

function messagesIn(output: unknown): Message[] {
  // A command prints JSON, and a spreadsheet holds it, as text.
  const value = typeof output === "string" && output.includes("tool_calls") ? tryParseJson(output) : output;
  const list = [isRecord(value) && "messages" in value ? value.messages : value].flat();
  return isMessages(list) ? list : [];
}

function toolSteps(messages: Message[]): Step[] {
  return messages.flatMap((message, index) =>
    [message.tool_calls ?? []].flat().flatMap((given) =>
      toolCallsOf({ tool_calls: [given] }).map(({ name, arguments: input }): Step => {
        // Some agents reuse ids, so the result is the first that follows the call.
        const id = isRecord(given) ? given.id : undefined;
        const result = messages.find((one, at) => at > index && id && one.tool_call_id === id);
        return { kind: "tool", name, input, ...(result && { output: result.content }) };
      }),
    ),
  );
}

/** An answer made of chat messages shows its tool calls. Unread, they would pass every `not_tool_called`. */
export function withTranscript(answerer: Answerer): Answerer {
  return {
    ...answerer,
    async answer(variables, call) {
      let hasOwn = false;
      const step = (one: Step): void => {
        hasOwn ||= one.kind === "tool";
        call.step(one);
      };
      const answer = await answerer.answer(variables, { ...call, step });
      if (!hasOwn) for (const one of toolSteps(messagesIn(answer.output))) call.step(one);
      return answer;
    },
  };
}
