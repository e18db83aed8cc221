import { askedToolOf, assistantMessageOf, textAt } from "../../../shared/apps/replies.ts";
import type { Message } from "../../../shared/messages.ts";
import { isRecord, textOf } from "../../../shared/values.ts";

function chatPartOf(part: unknown): unknown {
  if (!isRecord(part)) return part;
  const { type, ...fields } = part;
  if (type === "input_text" || type === "output_text") return { type: "text", text: part.text };
  if (type === "input_image" && part.image_url)
    return { type: "image_url", image_url: { url: part.image_url } };
  return type === "input_file" ? { type: "file", file: fields } : part;
}

function chatContentOf(content: unknown): unknown {
  if (!Array.isArray(content)) return content;
  const parts = content.map(chatPartOf);
  return parts.length === 1 && textAt(parts[0], "type") === "text" ? textAt(parts[0], "text") : parts;
}

/**
 * A request to Responses as chat messages, which the dashboard can show and any app can be given as a case.
 * Items with no such form, such as reasoning, stay only in the step.
 */
export function messagesOfResponses({ instructions, input }: Record<string, unknown>): Message[] {
  const messages: Message[] = instructions ? [{ role: "system", content: textOf(instructions) }] : [];
  if (typeof input === "string") return [...messages, { role: "user", content: input }];
  for (const item of Array.isArray(input) ? input.filter(isRecord) : []) {
    if (typeof item.role === "string") {
      messages.push({ role: item.role, content: chatContentOf(item.content) });
    } else if (item.type === "function_call_output") {
      messages.push({ role: "tool", tool_call_id: item.call_id, content: chatContentOf(item.output) });
    } else if (item.type === "function_call") {
      // Calls that were made together are one message in a chat, which their results must follow.
      const { tool_calls: call } = assistantMessageOf({ text: "", toolCalls: [askedToolOf(item)] });
      const last = messages.at(-1);
      if (last?.role === "assistant") last.tool_calls = [last.tool_calls ?? [], call].flat();
      else messages.push({ role: "assistant", content: null, tool_calls: call });
    }
  }
  return messages;
}
