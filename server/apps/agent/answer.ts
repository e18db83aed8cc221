import type { CaseVariables } from "../../../shared/datasets/case.ts";
import { CallError } from "../../base/calls.ts";
import { around, type Conversation, withSources } from "../model/conversation.ts";
import type { Answer, AppCall } from "../types.ts";
import { useNativeTools } from "./native.ts";
import { usePromptedTools } from "./prompted.ts";
import { FINAL_PROMPTS, instructed, OWN_WORDS, resultsOf } from "./prompts.ts";
import { Turn } from "./turn.ts";
import type { Ending, Plan } from "./types.ts";

const DEFAULT_SECONDS = 300;

async function useTools(turn: Turn): Promise<Ending> {
  const { tool_calls: mode = "auto" } = turn.plan.settings;
  const ending = mode === "prompted" ? undefined : await useNativeTools(turn, mode === "auto");
  return ending ?? usePromptedTools(turn);
}

/** The words that the user reads. Only these are streamed. */
async function conclude(
  turn: Turn,
  { settings }: Conversation,
  { action, text, stopped }: Ending,
): Promise<string> {
  const { uses, call } = turn;
  const last = uses.findLast(({ tool }) => tool?.kind !== "knowledge") ?? uses.at(-1);
  const own = action === "answer" && last?.tool?.prompts[last.failed ? "error" : "success"];
  if (text && !own && !settings.response_format) {
    call.onText?.(text);
    return text;
  }
  const stage = action === "answer" && last ? "summary" : action;
  const usual = FINAL_PROMPTS[stage === "summary" && last?.failed ? "failure" : stage];
  const instruction = [own || usual, ...(stopped ? [FINAL_PROMPTS.unfinished] : [])].join("\n\n");
  return turn.ask({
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
  const turn = new Turn(plan, conversation, variables, { ...call, signal });
  try {
    const text = await conclude(turn, conversation, await useTools(turn));
    return { output: withSources(text, turn.passages, conversation, call), latencyMs: turn.latencyMs };
  } catch (error) {
    // A wait between tries ends with an error of its own, which names no cause.
    throw clock.signal.aborted && !(error instanceof CallError) ? late : error;
  } finally {
    clearTimeout(timer);
  }
}
