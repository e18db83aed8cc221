import { type AppOf, modelSettingsSchema } from "../../../shared/apps/app.ts";
import type { CaseVariables } from "../../../shared/datasets/case.ts";
import { UserError } from "../../../shared/errors.ts";
import { isMessages, type Message } from "../../../shared/messages.ts";
import { isBlank, isRecord, textOf } from "../../../shared/values.ts";
import type { DefinitionScope } from "../../base/definition-scope.ts";
import type { ChatAnswer, ChatRequest } from "../../models/types.ts";
import { attachmentsIn } from "../attachments.ts";
import type { Answerer, AppSetup } from "../types.ts";
import { partsOf, withoutFileData, withParts } from "./attachments.ts";
import { answerDirectly, type Conversation, questionIn, type Words } from "./conversation.ts";
import { compileMessages, type Prompt, promptCompiler } from "./prompts.ts";

type Definition = AppOf<"model">;

const isUsers = ({ role }: Message): boolean => role === "user";

/** A reply that ran out of tokens before its first word is an error, which the next run should try again. */
const isUsable = ({ text, reply }: ChatAnswer): boolean => !isBlank(text) || reply.finishReason !== "length";

function toolsOf({ tools }: Definition, scope: DefinitionScope): object[] | undefined {
  if (!tools?.length) return undefined;
  return tools.map((tool, index) => {
    if (isRecord(tool.function)) return { type: "function", ...tool };
    if (typeof tool.name !== "string") throw scope.at("tools", index).error('a tool needs a "name"');
    const { type: _, ...declaration } = tool;
    return { type: "function", function: declaration };
  });
}

function settingsOf(definition: Definition, scope: DefinitionScope): Record<string, unknown> {
  const given = Object.entries(definition).filter(([key]) => key in modelSettingsSchema.shape);
  const tools = toolsOf(definition, scope);
  return { ...Object.fromEntries(given), ...(tools && { tools }), ...definition.extra_body };
}

/** Python's `{question}` is plain text here, so every case would be sent the same prompt. */
function refuseSingleBraces(definition: Definition, scope: DefinitionScope): void {
  const { prompt = "", system_prompt: system = "", template_language: language } = definition;
  if (language === "nunjucks" || /\{[{%]/.test(prompt + system)) return;
  for (const [typed, name = ""] of prompt.matchAll(/(?<!\$)\{\s*(\w+)\s*\}/g)) {
    if (!scope.hasVariable(name)) continue;
    const fault = `${typed} is not filled in, so every case would get the same prompt`;
    throw scope.at("prompt").error(`${fault}. Write {{ ${name} }}`);
  }
}

export async function modelApp(definition: Definition, setup: AppSetup): Promise<Answerer> {
  const { scope, providers, environment } = setup;
  const compile = await promptCompiler(definition, setup);
  const model = scope.at("model").expand(definition.model);
  const templateAt = (key: "system_prompt" | "prompt"): Prompt | undefined =>
    definition[key] === undefined ? undefined : compile(definition[key], scope.at(key));
  refuseSingleBraces(definition, scope);
  const system = templateAt("system_prompt");
  const prompt = templateAt("prompt");
  const messages = definition.messages
    ? compileMessages(definition.messages, scope.at("messages"), compile)
    : undefined;
  if (prompt && messages) throw scope.at("messages").error('give either this or "prompt"');
  if (!prompt && !messages && !scope.hasVariable("input")) {
    throw scope.error(
      'the cases have no input column. Name it with "cases: { file: …, input: … }", or add a "prompt"',
    );
  }
  const settings = settingsOf(definition, scope);
  const provider = providers(
    definition.provider,
    definition.provider ? scope.at("provider") : scope.at("model"),
  );
  const examples = (definition.examples ?? []).flatMap(({ input, output }): Message[] => [
    { role: "user", content: textOf(input) },
    { role: "assistant", content: textOf(output) },
  ]);

  // Both are loaded only for the apps that use them, so that any other starts quickly.
  const knowledge = definition.knowledge?.length
    ? await (await import("./knowledge.ts")).compileKnowledge(definition, setup)
    : undefined;
  const agent = definition.apis?.length
    ? await (await import("../agent/compile.ts")).compileAgent(definition, knowledge, setup)
    : undefined;

  function question(variables: CaseVariables, form: "fill" | "show"): Message[] {
    const { input } = variables;
    // A tool's result carries on the last question, and is no new one.
    const isResult = isMessages(input) && input.every(({ role }) => role === "tool");
    if (messages && !isResult) return messages.render(variables, form);
    if (isMessages(input)) return input;
    if (!prompt && isBlank(input) && !attachmentsIn(variables).some(({ selected }) => selected))
      throw new UserError("This case has no input, and the app has no prompt.");
    return [{ role: "user", content: prompt ? prompt[form](variables) : textOf(input) }];
  }

  function openingOf(variables: CaseVariables, form: "fill" | "show"): Message[] {
    return system ? [{ role: "system", content: system[form](variables) }] : [];
  }

  return {
    defaultName: model.split(/[/\\]/).findLast(Boolean) ?? model,
    frozen: { model, ...knowledge?.frozen, ...agent?.frozen },
    knowledge: knowledge?.entries,
    operations: agent?.operations,
    ask: (given) => question({ attachments: [], ...given }, "fill"),
    async answer(given, call) {
      const variables = { attachments: [], ...given };
      const opening = openingOf(variables, "fill");
      const asked = question(variables, "fill");
      const said = [...call.history, ...asked];
      const parts = await partsOf(
        attachmentsIn(variables),
        [...opening, ...said],
        call.attachments,
        definition.pdf,
      );
      // Files go with the first question, where every turn finds them. A chat prompt may put examples before it.
      const place = messages ? asked.findLastIndex(isUsers) : said.findIndex(isUsers);
      const turnsOf = (last: Message[], form: "fill" | "show"): Message[] =>
        withParts(
          [...call.history, ...last],
          parts.map((part) => part[form]),
          place,
        );
      const filled = { opening, examples, turns: turnsOf(asked, "fill") };
      const unexpanded =
        system?.readsEnvironment || prompt?.readsEnvironment || messages?.readsEnvironment || parts.length > 0
          ? {
              opening: openingOf(variables, "show"),
              examples,
              turns: turnsOf(question(variables, "show"), "show"),
            }
          : filled;
      const conversation: Conversation = {
        question: questionIn(variables.input, unexpanded.turns),
        settings,
        chatOf(write, fields) {
          const requestOf = (words: Words): ChatRequest => ({ model, messages: write(words), ...fields });
          const shown = environment.mask(withoutFileData(requestOf(unexpanded)));
          return { provider, request: requestOf(filled), shown, isUsable };
        },
      };
      const answer = agent
        ? await agent.answer(conversation, variables, call)
        : await answerDirectly(conversation, knowledge, variables, call);
      return { ...answer, asked };
    },
  };
}
