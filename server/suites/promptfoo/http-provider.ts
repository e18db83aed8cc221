import { z } from "zod";
import { UserError } from "../../../shared/errors.ts";
import { clip, mapStrings, textOf } from "../../../shared/values.ts";
import { tryParseJson } from "../../base/json.ts";
import type { Columns } from "./columns.ts";
import { ENV_TEMPLATE } from "./files.ts";
import type { Prompt } from "./prompts.ts";
import type { Provider } from "./providers.ts";
import { withEnvReferences } from "./servers.ts";
import { translate } from "./templates.ts";

export function isHttp({ id }: Provider): boolean {
  return /^https?(:\/\/|$)/.test(id);
}

/** The `http` of an app. Its templates are a suite's, so they and the prompt may hold only plain variables. */
export function httpOf({ id, config }: Provider, { source }: Prompt, columns: Columns): object {
  config.allow(["url", "method", "headers", "body", "transformResponse", "responseParser"]);
  const plain = (text: string, reference: (name: string) => string | undefined): string => {
    const template = translate(text, reference);
    if (template !== undefined) return template;
    const limit =
      "an http provider and its prompt may hold only variables that the tests have, as {{ name }}";
    throw new UserError(`${limit}, unlike "${clip(text, 60)}"`);
  };
  const prompt = mapStrings(source, (text) => plain(text, (name) => columns.reference(name)));
  const reference = (name: string): string | undefined =>
    name === "prompt" ? textOf(prompt) : columns.reference(name);
  const convert = (value: unknown): unknown =>
    mapStrings(value, (text) => {
      if (/^\{\{\s*prompt\s*\}\}$/.test(text)) return prompt;
      // Every second piece reads the environment.
      const pieces = text.replace(ENV_TEMPLATE, "\0$&\0").split("\0");
      return pieces
        .map((piece, index) => (index % 2 ? withEnvReferences(piece) : plain(piece, reference)))
        .join("");
    });

  const parser = config.at(config.at("responseParser").isSet ? "responseParser" : "transformResponse");
  const path = parser.parse(z.string())?.trim();
  if (path !== undefined && !/^(text|json(\??\.\w+|\[\d+\])*)$/.test(path))
    parser.refuse("code that reads the reply is not supported. Write a path, such as json.reply.text");
  const output = path?.replace(/^(text|json)|\?/g, "").replace(/^\./, "");
  const { value: body } = config.at("body");
  const { value: url } = config.at("url");
  return {
    url: url === undefined ? id.replace(/\{\{\s*prompt\s*\}\}/g, () => textOf(prompt)) : convert(url),
    method: config.at("method").value ?? (body === undefined ? "GET" : "POST"),
    headers: convert(config.at("headers").value),
    body: convert(typeof body === "string" ? (tryParseJson(body) ?? body) : body),
    output: output || undefined,
  };
}
