import type { AgentAttributes } from "../../../shared/apps/agent-step.ts";
import type { ApiDefinition } from "../../../shared/apps/api-tools.ts";
import { messageOf } from "../../../shared/errors.ts";
import { clip, textOf } from "../../../shared/values.ts";
import type { DefinitionScope } from "../../base/definition-scope.ts";
import { wordPassages } from "../../knowledge/passages.ts";
import type { ApiTool } from "../../tools/api-tool.ts";
import { plainWords } from "../../tools/operations.ts";
import { shorten } from "../../tools/shorten.ts";
import type { Knowledge } from "../model/knowledge.ts";
import { goTemplate } from "./go-template.ts";
import type { Tool } from "./types.ts";

const DEFAULT_RESPONSE_LENGTH = 6000;
/** Of a response in the log, so that fifty of them fit one. */
const STORED_LENGTH = 50_000;

function promptsOf(api: ApiDefinition, scope: DefinitionScope): Tool["prompts"] {
  const literal = (key: "response_success_template" | "response_error_template"): string | undefined =>
    api[key] ? scope.at(key).attempt(() => goTemplate(api[key] ?? "", "nothing")({})) : undefined;
  const source = api.request_prep_template;
  return {
    request: source
      ? scope.at("request_prep_template").attempt(() => goTemplate(source, "Schema"))
      : undefined,
    success: literal("response_success_template"),
    error: literal("response_error_template"),
  };
}

function useOf({ name, handling, describe, call: send }: ApiTool): Tool["use"] {
  return async (values, rationale, { call, plan }) => {
    const sent = handling === "read" || handling === "write";
    const known: AgentAttributes = { ...(rationale && { rationale }), request: describe(values), sent };
    const step = { kind: "tool", name, input: values } as const;
    const start = performance.now();
    const { status, body } = await send(values, call).catch((error) => {
      call.step({ ...step, error: messageOf(error), attributes: known });
      throw error;
    });
    const failed = status >= 300;
    const output = shorten(body, plan.settings.max_response_length ?? DEFAULT_RESPONSE_LENGTH);
    const whole = textOf(body);
    const response = whole.length > STORED_LENGTH ? clip(whole, STORED_LENGTH) : body;
    call.step({
      ...step,
      output,
      ...(failed && { error: sent ? `The API answered HTTP ${status}.` : `"writes" does not list ${name}.` }),
      ...(sent && { latencyMs: Math.round(performance.now() - start) }),
      attributes: { ...known, status, ...(textOf(output) !== whole && { response }) },
    });
    const result = failed ? `Failed with HTTP ${status}. ${textOf(output)}` : textOf(output) || "Done.";
    return { failed, result: result.trim() };
  };
}

export function toolsOfApi(api: ApiDefinition, tools: ApiTool[], scope: DefinitionScope): Tool[] {
  const prompts = promptsOf(api, scope);
  const about = [api.name, plainWords(api.description, 600)].filter(Boolean).join(": ");
  return tools.map((tool) => ({
    ...tool,
    kind: "api",
    about,
    changesData: tool.handling !== "read",
    prompts,
    use: useOf(tool),
  }));
}

export function knowledgeTool(knowledge: Knowledge): Tool {
  const name = "search_knowledge";
  const query = { type: "string", description: "The words to search for." };
  return {
    name,
    kind: "knowledge",
    about: "",
    summary: `Search these documents: ${knowledge.descriptions.join("; ")}`,
    description: "",
    changesData: false,
    prompts: {},
    schema: () => ({ type: "object", properties: { query }, required: ["query"] }),
    validate: async ({ query }) =>
      typeof query === "string" && query.trim() ? undefined : "query is missing",
    async use(values, rationale, { call, variables, passages }) {
      // What it finds is in the retrieval steps that follow.
      call.step({ kind: "tool", name, input: values, ...(rationale && { attributes: { rationale } }) });
      const found = await knowledge.search(String(values.query), variables, call);
      const result = wordPassages(found, passages.length + 1);
      passages.push(...found);
      return { failed: false, result };
    },
  };
}
