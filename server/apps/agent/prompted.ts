import type { Message } from "../../../shared/messages.ts";
import { clip } from "../../../shared/values.ts";
import { CallError } from "../../base/calls.ts";
import type { Fields } from "../../tools/document.ts";
import { around } from "../model/conversation.ts";
import type { Loop } from "./loop.ts";
import {
  IS_ENOUGH,
  instructed,
  repairPrompt,
  requestPrompt,
  resultsOf,
  triageExamples,
  triagePrompt,
} from "./prompts.ts";
import { type Choice, checked, choiceIn, endingOf, objectIn } from "./replies.ts";
import { ENDINGS, type Ending, type Tool } from "./types.ts";

/** A small model that is held to a grammar may otherwise reason until it runs out of tokens. */
const REASON = { type: "string", maxLength: 200 };

/** Holds the reply to a schema, where the server can. */
function constrained(name: string, schema: Fields): { fields: Fields; dispensable: string[] } {
  const format = { type: "json_schema", json_schema: { name, schema } };
  return { fields: { response_format: format }, dispensable: ["response_format"] };
}

function choiceSchema({ plan }: Loop): Fields {
  const names = plan.tools.map(({ name }) => name);
  const properties = plan.triagePrompt
    ? { needs_tool: { enum: ["yes", "no"] }, justification: REASON, api: { enum: [...names, ""] } }
    : { rationale: REASON, action: { enum: [...names, ...ENDINGS] } };
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

const secondTry = (reply: string, correction: string): Message[] => [
  { role: "assistant", content: reply || "{}" },
  { role: "user", content: correction },
];

async function triage(loop: Loop): Promise<Choice> {
  const { tools, triagePrompt: own } = loop.plan;
  const Tools = tools.map(({ name, summary, kind }) => ({
    Name: name,
    Description: summary,
    ToolType: kind,
  }));
  const instruction = own ? own({ Tools }) : triagePrompt(tools);
  const results = resultsOf(loop.uses);
  const examples = own ? [] : triageExamples(tools, results !== "");
  const ask = (again: Message[]): Promise<{ text: string; choice?: Choice }> =>
    loop.ask({
      stage: "triage",
      write: ({ opening, turns }) =>
        instructed(
          [...opening, ...examples, ...around(turns, results, results && IS_ENOUGH), ...again],
          instruction,
        ),
      ...constrained("choice", choiceSchema(loop)),
      read({ text }) {
        const choice = choiceIn(text, tools);
        return [{ text, choice }, { ...choice }];
      },
    });

  const first = await ask([]);
  const { text, choice } = first.choice
    ? first
    : await ask(secondTry(first.text, "That names none of the actions. Reply only with the JSON."));
  if (choice) return choice;
  throw new CallError(`The model was asked twice to choose an action, and replied: ${clip(text, 300)}`);
}

/** Has the model write a request, and repair it once, and then makes it. */
async function requestAndUse(loop: Loop, tool: Tool, rationale: string): Promise<Ending | undefined> {
  const schema = tool.schema();
  if (Object.keys(schema.properties as Fields).length === 0) return loop.use(tool, {}, rationale);
  const ask = (again: Message[]) =>
    loop.ask({
      stage: again.length > 0 ? "repair" : "request",
      write: ({ opening, turns }) =>
        instructed([...opening, ...around(turns, resultsOf(loop.uses)), ...again], requestPrompt(tool)),
      ...constrained("arguments", schema),
      async read({ text, reply }) {
        // In a reply that was cut off, the only whole object is a part of the request.
        const request = await checked(tool, (reply.finishReason !== "length" && objectIn(text)) || text);
        return [
          { text, request },
          { action: tool.name, problem: request.problem },
        ];
      },
    });

  const first = await ask([]);
  const { problem } = first.request;
  const { request } = problem === undefined ? first : await ask(secondTry(first.text, repairPrompt(problem)));
  if (request.problem === undefined) return loop.use(tool, request.values, rationale);
  return loop.giveUp(tool.name, tool, request.values, request.problem, rationale);
}

/** Works with any model: one call chooses a tool, and another writes its arguments as JSON. */
export async function usePromptedTools(loop: Loop): Promise<Ending> {
  for (;;) {
    const { action, rationale } = await triage(loop);
    const tool = loop.plan.tools.find(({ name }) => name === action);
    if (!tool) return { action: endingOf(action) ?? "answer" };
    const ending = loop.bound() ?? (await requestAndUse(loop, tool, rationale));
    if (ending) return ending;
  }
}
