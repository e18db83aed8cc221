import type { AppOf } from "../../../shared/apps/app.ts";
import type { Step } from "../../../shared/logs/step.ts";
import { isMessages, type Message } from "../../../shared/messages.ts";
import { CallError } from "../../base/calls.ts";
import type { ToolCall } from "../../models/types.ts";
import { withoutFileData } from "../model/attachments.ts";
import type { Answerer, AppCall, AppSetup } from "../types.ts";

/** Takes a request in OpenAI's shape. The app's `chat` supplies the model, and any setting that it lacks. */
export type ModuleChat = (request: {
  messages: Message[];
  [setting: string]: unknown;
}) => Promise<{ text: string; toolCalls: ToolCall[]; message: Message }>;

/** Gives a module's `context.chat`, whose calls are cached, recorded, costed and logged like a model app's. */
export function compileChat(
  { chat }: AppOf<"module">,
  { scope, providers, environment }: AppSetup,
): (call: AppCall) => ModuleChat {
  if (!chat) {
    const remedy = 'Add "chat: { model: … }" to this app in the suite.';
    return () => () => Promise.reject(new CallError(`chat() has no model. ${remedy}`));
  }
  const { model: given, provider: name, ...settings } = chat;
  const model = scope.at("chat", "model").expand(given);
  const provider = providers(name, scope.at("chat", name ? "provider" : "model"));
  return (call) => async (asked) => {
    if (!isMessages(asked?.messages))
      throw new CallError("chat() takes { messages }: a list of messages that each have a role.");
    // A copy, as the module may go on adding to its own list.
    const request = { ...settings, ...structuredClone(asked), model };
    const shown = environment.mask(withoutFileData(request));
    const { spared = { ms: 0 } } = call;
    // From where this call began, so that calls made side by side overlap as they did.
    const began = spared.ms;
    const step = (one: Step): void => {
      if (one.cached) spared.ms = Math.max(spared.ms, began + (one.latencyMs ?? 0));
      call.step(one);
    };
    const { text, toolCalls, reply } = await call.models.chat(
      { provider, request, shown },
      { ...call, step },
    );
    return { text, toolCalls, message: structuredClone(reply.message) };
  };
}

/** Counts cached replies at their original time, or a slow app would meet `max_latency_ms` on a second try. */
export function withOriginalTime(answerer: Answerer): Answerer {
  return {
    ...answerer,
    async answer(variables, call) {
      const spared = { ms: 0 };
      const answer = await answerer.answer(variables, { ...call, spared });
      return { ...answer, latencyMs: (answer.latencyMs ?? 0) + spared.ms };
    },
  };
}
