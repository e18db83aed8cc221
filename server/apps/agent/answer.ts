import type { CaseVariables } from "../../../shared/datasets/case.ts";
import { CallError } from "../../base/calls.ts";
import { around, type Conversation, withSources } from "../model/conversation.ts";
import type { Answer, AppCall } from "../types.ts";
import { Loop } from "./loop.ts";
import { useNativeTools } from "./native.ts";
import { usePromptedTools } from "./prompted.ts";
import { FINAL_PROMPTS, instructed, OWN_WORDS, resultsOf } from "./prompts.ts";
import type { Ending, Plan } from "./types.ts";

const DEFAULT_SECONDS = 300;

async function useTools(loop: Loop): Promise<Ending> {
  const { tool_calls: mode = "auto" } = loop.plan.settings;
  const ending = mode === "prompted" ? undefined : await useNativeTools(loop, mode === "auto");
  return ending ?? usePromptedTools(loop);
}

/** The words that the user reads. Only these are streamed. */
async function conclude(
  loop: Loop,
  { settings }: Conversation,
  { action, text, stopped }: Ending,
): Promise<string> {
  const { uses, call } = loop;
  const last = uses.findLast(({ tool }) => tool?.kind !== "knowledge") ?? uses.at(-1);
  const own = action === "answer" && last?.tool?.prompts[last.failed ? "error" : "success"];
  if (text && !own && !settings.response_format) {
    call.onText?.(text);
    return text;
  }
  const stage = action === "answer" && last ? "summary" : action;
  const usual = FINAL_PROMPTS[stage === "summary" && last?.failed ? "failure" : stage];
  const instruction = [own || usual, ...(stopped ? [FINAL_PROMPTS.unfinished] : [])].join("\n\n");
  return loop.ask({
    stage,
    write: ({ opening, examples, turns }) =>
      instructed(
        [
          ...opening,
          ...examples,
          ...around(turns, resultsOf(uses), stage === "summary" && !own ? OWN_WORDS : ""),
        ],
        instruction,
      ),
    onText: call.onText,
    read: (answer) => [answer.text, {}],
  });
}

export async function answerWithTools(
  plan: Plan,
  conversation: Conversation,
  variables: CaseVariables,
  call: AppCall,
): Promise<Answer> {
  const { max_seconds: seconds = DEFAULT_SECONDS } = plan.settings;
  const late = new CallError(`No answer within ${seconds} s. Raise "agent.max_seconds" if it needs longer.`);
  const clock = new AbortController();
  const timer = setTimeout(() => clock.abort(late), seconds * 1000);
  const signal = AbortSignal.any([call.signal, clock.signal]);
  const loop = new Loop(plan, conversation, variables, { ...call, signal });
  try {
    const text = await conclude(loop, conversation, await useTools(loop));
    return { output: withSources(text, loop.passages, conversation, call), latencyMs: loop.latencyMs };
  } catch (error) {
    // A wait between tries ends with an error of its own, which names no cause.
    throw clock.signal.aborted && !(error instanceof CallError) ? late : error;
  } finally {
    clearTimeout(timer);
  }
}
