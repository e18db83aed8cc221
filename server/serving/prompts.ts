import { defaultOptions, Tokenizer, TokenKind } from "liquidjs";
import { type AppOf, modelSettingsSchema } from "../../shared/apps/app.ts";
import type { PromptData, PromptMessage, PromptPart } from "../../shared/apps/prompt.ts";
import { UserError } from "../../shared/errors.ts";
import { clip, isRecord, textOf } from "../../shared/values.ts";
import type { StoredVersion } from "../apps/references.ts";
import { codeIn } from "../apps/stored/suite-code.ts";
import { ENV_REFERENCE } from "../base/environment.ts";
import { inputNamesOf } from "./answer.ts";

type Definition = AppOf<"model">;

/** Names what an SDK, which has no template engine, could not fill as a run does. */
class Unfillable extends Error {}

const OUTPUT = /^([A-Za-z_][\w-]*(?:\.[\w-]+)*)(?:\s*\|\s*default:\s*(?:"([^"\\]*)"|'([^'\\]*)'))?$/;
const LIQUID_PROPERTY = /\.(size|first|last)\b/;

function partsOf(source: string): PromptPart[] {
  const text = source.replace(ENV_REFERENCE, (reference, escaped: string) => {
    if (!escaped) throw new Unfillable(reference);
    return reference.slice(1);
  });
  return new Tokenizer(text).readTopLevelTokens(defaultOptions).flatMap((token): PromptPart | [] => {
    if ("getContent" in token && token.kind === TokenKind.HTML) return token.getContent();
    const content = "content" in token ? token.content : "";
    if (token.kind === TokenKind.Tag && /^(end)?raw$/.test(content)) return [];
    const [, variable, double, single] = (token.kind === TokenKind.Output && OUTPUT.exec(content)) || [];
    if (!variable || LIQUID_PROPERTY.test(variable)) throw new Unfillable(clip(token.getText(), 60));
    return { variable, default: double ?? single };
  });
}

function questionOf({ messages, prompt = "{{ input }}" }: Definition): PromptMessage[] {
  if (messages === undefined) return [{ role: "user", parts: partsOf(prompt) }];
  if (typeof messages === "string") throw new Unfillable("a template for its list of messages");
  return messages.map(({ role, content, ...rest }) => {
    if (typeof content !== "string" || Object.keys(rest).length > 0)
      throw new Unfillable("a message that is more than text");
    return { role, parts: partsOf(content) };
  });
}

function messagesOf(definition: Definition): Pick<PromptData, "opening" | "question" | "unfillable"> {
  const { system_prompt: system, examples = [], knowledge, apis } = definition;
  try {
    const beyond =
      codeIn(definition) ?? (knowledge?.length ? "knowledge" : apis?.length ? "APIs" : undefined);
    if (beyond) throw new Unfillable(beyond);
    const opening = [
      ...(system === undefined ? [] : [{ role: "system", parts: partsOf(system) }]),
      ...examples.flatMap(({ input, output }) => [
        { role: "user", parts: [textOf(input)] },
        { role: "assistant", parts: [textOf(output)] },
      ]),
    ];
    return { opening, question: questionOf(definition), unfillable: null };
  } catch (error) {
    if (!(error instanceof Unfillable)) throw error;
    const unfillable = `It has ${error.message}, which only the server can apply. Call it at /v1/chat/completions.`;
    return { opening: [], question: [], unfillable };
  }
}

/** A version's prompt, cut into parts that a client can fill without knowing the template language. */
export function promptOf({
  app,
  number,
  definition: stored,
  setting,
  sentSetting,
}: StoredVersion): PromptData {
  if (!("model" in stored))
    throw new UserError(`${app} v${number} has no prompt: only a "model" app has one.`);
  const definition = stored as Definition;
  const settings = Object.entries(stored).filter(([key]) => key in modelSettingsSchema.shape);
  const tools = definition.tools?.map(({ type: _, ...tool }) => ({
    type: "function",
    ...(isRecord(tool.function) ? tool : { function: tool }),
  }));
  return {
    app,
    version: number,
    model: definition.model,
    systemPrompt: definition.system_prompt ?? null,
    prompt: definition.prompt ?? null,
    settings: { ...Object.fromEntries(settings), ...(tools?.length && { tools }) },
    extraBody: definition.extra_body ?? {},
    inputNames: ["input", ...inputNamesOf(setting ?? sentSetting ?? {})],
    takesMessages: definition.messages === undefined,
    ...messagesOf(definition),
  };
}
