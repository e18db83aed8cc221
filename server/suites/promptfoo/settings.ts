import { modelSettingsSchema } from "../../../shared/apps/app.ts";
import { isRecord, textOf } from "../../../shared/values.ts";
import type { Entry } from "../conversion/entry.ts";
import type { ConfigFiles } from "./files.ts";
import { SERVER_KEYS } from "./servers.ts";

type Settings = Record<string, unknown>;

/** Other vendors' names for OpenAI's settings. */
const RENAMED: Record<string, string> = {
  maxTokens: "max_tokens",
  maxOutputTokens: "max_tokens",
  num_predict: "max_tokens",
  max_output_tokens: "max_completion_tokens",
  topP: "top_p",
  stopSequences: "stop",
  stop_sequences: "stop",
  passthrough: "extra_body",
};
const SENT_AS_THEY_ARE = [
  "top_k",
  "logit_bias",
  "logprobs",
  "verbosity",
  "service_tier",
  "user",
  "metadata",
  "store",
  "thinking",
];
const SETTINGS = [...Object.keys(modelSettingsSchema.shape), "tools", "extra_body"];
/** These refuse a temperature, and need room to think. */
const REASONING_MODEL = /(^|\/)(o\d|gpt-[5-9])|claude-(\w+-[5-9]|opus-4-[7-9])/;

/** Anthropic's tools have their schema under `input_schema`. */
function toolOf(tool: unknown): unknown {
  if (!isRecord(tool)) return tool;
  const { type: _, input_schema, ...declared } = isRecord(tool.function) ? tool.function : tool;
  if (declared.name === undefined) return tool;
  return {
    type: "function",
    function: { ...(input_schema !== undefined && { parameters: input_schema }), ...declared },
  };
}

function toolChoiceOf(choice: unknown): unknown {
  if (!isRecord(choice) || choice.function !== undefined) return choice;
  if (choice.name !== undefined) return { type: "function", function: { name: choice.name } };
  return choice.type === "any" ? "required" : choice.type;
}

/** The Responses API has the schema beside the type. */
function responseFormatOf(format: unknown): unknown {
  if (!isRecord(format) || format.type !== "json_schema" || format.json_schema !== undefined) return format;
  const { type, ...schema } = format;
  return { type, json_schema: { name: "response", ...schema } };
}

const RESHAPED: Record<string, (value: unknown) => unknown> = {
  tools: (tools) => [tools].flat(2).map(toolOf),
  tool_choice: toolChoiceOf,
  response_format: responseFormatOf,
};

/** A provider's `config` as the settings of a model app. */
export async function settingsOf(config: Entry, files: ConfigFiles): Promise<Settings> {
  const settings: Settings = {};
  const extra: Settings = {};
  for (const [given, entry] of config.fields()) {
    if (SERVER_KEYS.includes(given) || given === "model" || !entry.isSet) continue;
    const key = Object.hasOwn(RENAMED, given) ? (RENAMED[given] as string) : given;
    const value = await entry.attempt(() => files.inlined(entry.value));
    if (key === "showThinking")
      entry.note("a model's reasoning is kept in its log, and is never part of its answer");
    else if (/\{\{\s*[\w.]+\s*(\||\}\})/.test(textOf(value)))
      entry.refuse("a template in a setting is not supported");
    else if (key === "extra_body") Object.assign(extra, value);
    else if (SENT_AS_THEY_ARE.includes(key)) extra[key] = value;
    else if (SETTINGS.includes(key)) settings[key] = RESHAPED[key]?.(value) ?? value;
    else
      entry.refuse(
        `the setting "${given}" is not supported. To send it to the server as it is, put it under "passthrough"`,
      );
  }
  return { ...settings, ...(Object.keys(extra).length > 0 && { extra_body: extra }) };
}

/** What promptfoo sends where the config does not say. */
export function withDefaults(settings: Settings, model: string): Settings {
  if (REASONING_MODEL.test(model)) {
    const { max_tokens, temperature, ...others } = settings;
    // promptfoo leaves these two out for OpenAI's reasoning models, which would refuse them.
    return model.includes("claude") ? settings : others;
  }
  return {
    temperature: 0,
    ...(settings.max_completion_tokens === undefined && { max_tokens: 1024 }),
    ...settings,
  };
}
