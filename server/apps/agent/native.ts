import type { Message } from "../../../shared/messages.ts";
import type { ChatAnswer } from "../../models/types.ts";
import { type Fields, fieldsOf, listOf } from "../../tools/document.ts";
import type { Loop } from "./loop.ts";
import { instructed, nativePrompt, repairPrompt } from "./prompts.ts";
import { type Checked, type Choice, checked, choiceIn, endingOf } from "./replies.ts";
import type { Ending, Tool } from "./types.ts";

/** OpenAI takes no other characters in a function's name, and no more. */
export const functionName = (name: string): string => name.replace(/[^\w-]/g, "_").slice(0, 64);

function declaration({ name, summary, description, schema }: Tool): object {
  const words = [...new Set([summary, description])].filter(Boolean).join("\n");
  return {
    type: "function",
    function: { name: functionName(name), description: words, parameters: schema() },
  };
}

interface Round {
  answer: ChatAnswer;
  requests: { call: Fields; name: string; tool: Tool | undefined; request: Checked }[];
  choice: Choice | undefined;
}

function requestsIn(
  { toolCalls, reply }: ChatAnswer,
  tools: Tool[],
  round: number,
): Promise<Round["requests"]> {
  const given = listOf(reply.message.tool_calls)
    .map(fieldsOf)
    .filter((call) => call.function);
  return Promise.all(
    toolCalls.map(async ({ name, arguments: values }, index) => {
      // Some servers give a call no id.
      const call = { ...given[index], id: given[index]?.id || `call_${round}_${index}` };
      const tool = tools.find((one) => functionName(one.name) === name);
      const request = tool
        ? await checked(tool, values)
        : { values, problem: `there is no tool named ${name}` };
      return { call, name: tool?.name ?? name, tool, request };
    }),
  );
}

/**
 * One call both chooses a tool and writes its arguments. With `mayGiveWay`, gives undefined where the server
 * or the model turns out to have no tool calls.
 */
export async function useNativeTools(loop: Loop, mayGiveWay: boolean): Promise<Ending | undefined> {
  const { tools } = loop.plan;
  const exchanged: Message[] = [];
  let stage: "triage" | "repair" = "triage";
  for (let round = 0; ; round++) {
    const { answer, requests, choice }: Round = await loop.ask<Round>({
      stage,
      write: ({ opening, turns }) => instructed([...opening, ...turns, ...exchanged], nativePrompt(tools)),
      fields: { tools: tools.map(declaration) },
      dispensable: mayGiveWay && round === 0 ? ["tools"] : [],
      async read(answer) {
        const requests = await requestsIn(answer, tools, round);
        const choice = choiceIn(answer.text, []);
        const action = requests.map(({ name }) => name).join(", ");
        const problem = requests.flatMap(({ request }) => request.problem ?? []).join("; ") || undefined;
        const shown = action ? { action, rationale: answer.text || undefined, problem } : { ...choice };
        return [{ answer, requests, choice }, shown];
      },
    });
    const { text, reply } = answer;
    if (reply.dropped?.includes("tools")) return undefined;
    if (requests.length === 0) {
      if (choice) return { action: endingOf(choice.action) ?? "answer" };
      // A server whose model has no tool calls may ignore the tools without a word.
      return mayGiveWay && round === 0 ? undefined : { action: "answer", text };
    }

    exchanged.push({ ...reply.message, tool_calls: requests.map(({ call }) => call) });
    for (const { call, name, tool, request } of requests) {
      if (request.problem !== undefined && stage === "repair")
        return loop.giveUp(name, tool, request.values, request.problem, text);
      const ending =
        tool && request.problem === undefined ? await loop.use(tool, request.values, text) : undefined;
      if (ending) return ending;
      const content =
        request.problem === undefined ? loop.uses.at(-1)?.result : repairPrompt(request.problem);
      exchanged.push({ role: "tool", tool_call_id: call.id, content });
    }
    stage = requests.some(({ request }) => request.problem !== undefined) ? "repair" : "triage";
  }
}
