import type { AgentSettings, ApiDefinition } from "../../../shared/apps/api-tools.ts";
import type { AppOf } from "../../../shared/apps/app.ts";
import type { CaseVariables } from "../../../shared/datasets/case.ts";
import { contentText } from "../../../shared/messages.ts";
import type { DefinitionScope } from "../../base/definition-scope.ts";
import { compileApi } from "../../tools/compile-api.ts";
import type { Conversation } from "../model/conversation.ts";
import type { Knowledge } from "../model/knowledge.ts";
import type { Answer, AppCall, AppSetup } from "../types.ts";
import { answerWithTools } from "./answer.ts";
import { goTemplate } from "./go-template.ts";
import { functionName } from "./native.ts";
import { shortlister } from "./shortlist.ts";
import { knowledgeTool, toolsOfApi } from "./tools.ts";
import { ENDINGS, type Tool } from "./types.ts";

type Definition = AppOf<"model">;

export interface Agent {
  frozen: { apis: ApiDefinition[] };
  operations: string[];
  answer(conversation: Conversation, variables: CaseVariables, call: AppCall): Promise<Answer>;
}

/** A native tool call has no stages of its own whose prompts could be replaced. */
function settingsOf(definition: Definition, scope: DefinitionScope): AgentSettings {
  const { agent = {}, apis = [], is_actionable_template: triage } = definition;
  if (!triage && !apis.some((api) => api.request_prep_template)) return agent;
  if (agent.tool_calls !== "native") return { ...agent, tool_calls: "prompted" };
  throw scope
    .at("agent", "tool_calls")
    .error('"is_actionable_template" and "request_prep_template" need prompted tool calls');
}

export async function compileAgent(
  definition: Definition,
  knowledge: Knowledge | undefined,
  setup: AppSetup,
): Promise<Agent> {
  const { scope } = setup;
  if (definition.tools?.length) throw scope.at("tools").error('give either this or "apis"');
  const settings = settingsOf(definition, scope);
  const source = definition.is_actionable_template;
  const triagePrompt = source
    ? scope.at("is_actionable_template").attempt(() => goTemplate(source, "Tools"))
    : undefined;

  const search = knowledge ? [knowledgeTool(knowledge)] : [];
  const taken = new Set([...ENDINGS, ...search.map(({ name }) => name)]);
  const tools: Tool[] = [];
  const apis: ApiDefinition[] = [];
  for (const [index, api] of (definition.apis ?? []).entries()) {
    const here = scope.at("apis", index);
    const compiled = await compileApi(api, { ...setup, scope: here });
    for (const { name } of compiled.tools) {
      if (taken.has(functionName(name)))
        throw here.error(
          `two actions are named "${name}". Leave one out of "operations", or change its operationId`,
        );
      taken.add(functionName(name));
    }
    tools.push(...toolsOfApi(api, compiled.tools, here));
    apis.push(compiled.frozen);
  }

  const toolsFor = shortlister([...tools, ...search]);
  return {
    frozen: { apis },
    operations: tools.map(({ name }) => name),
    answer(conversation, variables, call) {
      // A follow-up such as "yes, do it" says little by itself.
      const earlier = call.history.slice(-2).map(({ content }) => contentText(content));
      const plan = {
        tools: toolsFor([...earlier, conversation.question].join("\n")),
        settings,
        triagePrompt,
      };
      return answerWithTools(plan, conversation, variables, call);
    },
  };
}
