import { judgeRequestSchema } from "../../../shared/checks/judge.ts";
import { UserError } from "../../../shared/errors.ts";
import type { Message } from "../../../shared/messages.ts";
import { type Part, withParts } from "../../apps/model/attachments.ts";
import type { ChatAnswer, ChatRequest } from "../../models/types.ts";
import { brief, type RuleCall, type RuleSetup } from "../rule.ts";
import { VERDICT_FORMAT, withReminder } from "./prompt.ts";
import { readVerdict, type Verdict } from "./verdict.ts";

interface Question {
  messages: Message[];
  /** Attachments, which open the last message. */
  parts?: Part[];
  /** All the text that the judge is to grade, and so might quote. */
  graded: string;
}

/** Asks for each vote. */
type Panel = (question: Question, call: RuleCall) => Promise<Verdict[]>;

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
    { messages, parts = [], graded }: Question,
    vote: number,
    call: RuleCall,
  ): Promise<Verdict> {
    const seed = judge.seed === undefined ? {} : { seed: judge.seed + vote };
    const ask = (said: Message[], isUsable?: (answer: ChatAnswer) => boolean): Promise<ChatAnswer> => {
      const requestOf = (form: keyof Part): ChatRequest => {
        const whole = withParts(
          said,
          parts.map((part) => part[form]),
          said.length - 1,
        );
        return { model, messages: whole, ...defaults, ...chosen, ...seed };
      };
      const chat = { provider, request: requestOf("fill"), shown: requestOf("show"), dispensable, isUsable };
      return call.models.chat(chat, { ...call, repeat: call.repeat * votes + vote });
    };
    const first = read(await ask(messages), graded);
    if (first) return first;

    // An unreadable second reply stays out of the cache, or every later run would repeat the error.
    const answer = await ask(withReminder(messages), (reply) => read(reply, graded) !== undefined);
    const second = read(answer, graded);
    if (second) return second;
    throw unreadable(answer);
  }

  return async (question, call) => {
    const verdicts: Verdict[] = [];
    for (let vote = 0; vote < votes; vote++) verdicts.push(await askOnce(question, vote, call));
    return verdicts;
  };
}
