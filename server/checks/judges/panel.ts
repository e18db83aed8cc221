import { judgeRequestSchema } from "../../../shared/checks/judge.ts";
import { UserError } from "../../../shared/errors.ts";
import type { Message } from "../../../shared/messages.ts";
import type { ChatAnswer } from "../../models/types.ts";
import { brief, type RuleCall, type RuleSetup } from "../rule.ts";
import { VERDICT_FORMAT, withReminder } from "./prompt.ts";
import { readVerdict, type Verdict } from "./verdict.ts";

/** Asks for each vote on the `graded` text. */
export type Panel = (messages: Message[], graded: string, call: RuleCall) => Promise<Verdict[]>;

/** Votes at temperature 0 would all be the same. */
const VOTING_TEMPERATURE = 0.7;

function unreadable({ text, reply }: ChatAnswer): UserError {
  const remedy =
    reply.finishReason === "length" ? "Its reply was cut off, so raise the judge's max_tokens. " : "";
  const said = text.trim() ? `It said: ${brief(text.trim(), 300)}` : "It said nothing.";
  return new UserError(`The judge gave no clear verdict in two tries. ${remedy}${said}`);
}

export function compilePanel(
  { check, judge = {}, scope, checkScope, providers }: RuleSetup,
  { format, read } = { format: VERDICT_FORMAT, read: readVerdict },
): Panel {
  const name = check.model ?? judge.model;
  if (name === undefined)
    throw scope.error('no model is set to judge this. Add "judge: { model: … }" to the suite');
  const model = checkScope.at("model").expand(name);
  const provider = providers(check.provider ?? judge.provider, checkScope.at("provider"));
  const votes = check.votes ?? judge.votes ?? 1;

  const chosen: Record<string, unknown> = { ...judgeRequestSchema.strip().parse(judge), ...judge.extra_body };
  const defaults = {
    temperature: votes > 1 ? VOTING_TEMPERATURE : 0,
    ...(judge.structured_output !== false && { response_format: format }),
  };
  const dispensable = Object.keys(defaults).filter((field) => !(field in chosen));

  async function askOnce(
    messages: Message[],
    graded: string,
    vote: number,
    call: RuleCall,
  ): Promise<Verdict> {
    const seed = judge.seed === undefined ? {} : { seed: judge.seed + vote };
    const request = { model, messages, ...defaults, ...chosen, ...seed };
    const voteCall = { ...call, repeat: call.repeat * votes + vote };
    const first = read(await call.models.chat({ provider, request, dispensable }, voteCall), graded);
    if (first) return first;

    // An unreadable second reply stays out of the cache, or every later run would repeat the error.
    const isUsable = (answer: ChatAnswer): boolean => read(answer, graded) !== undefined;
    const again = { ...request, messages: withReminder(messages) };
    const answer = await call.models.chat({ provider, request: again, dispensable, isUsable }, voteCall);
    const second = read(answer, graded);
    if (second) return second;
    throw unreadable(answer);
  }

  return async (messages, graded, call) => {
    const verdicts: Verdict[] = [];
    for (let vote = 0; vote < votes; vote++) verdicts.push(await askOnce(messages, graded, vote, call));
    return verdicts;
  };
}
