import { parse } from "yaml";
import type { AppOf } from "../../../shared/apps/app.ts";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { isMessages, type Message } from "../../../shared/messages.ts";
import { clip, mapStrings } from "../../../shared/values.ts";
import type { DefinitionScope } from "../../base/definition-scope.ts";
import type { Template, Variables } from "../../base/template.ts";
import type { AppSetup } from "../types.ts";

export type Prompt = Pick<Template, "fill" | "show" | "readsEnvironment">;
type PromptCompiler = (source: string, scope: DefinitionScope) => Prompt;

export async function promptCompiler(
  { template_language: language }: AppOf<"model">,
  { environment }: AppSetup,
): Promise<PromptCompiler> {
  if (language !== "nunjucks") return (source, scope) => scope.template(source);
  const { NunjucksTemplate } = await import("../../base/nunjucks.ts");
  return (source, scope) => {
    const template = scope.attempt(() => new NunjucksTemplate(source, (name) => environment.get(name)));
    const fill = (variables: Variables): string => template.fill(variables);
    // A secret that it reads as env.NAME is masked like any other before the request is stored.
    return { fill, show: fill, readsEnvironment: false };
  };
}

interface MessagesPrompt {
  readsEnvironment: boolean;
  render(variables: Variables, form: "fill" | "show"): Message[];
}

function messagesIn(text: string): Message[] {
  let cause = "it is no list of messages that each have a role";
  try {
    const value: unknown = text.trimStart().startsWith("[") ? JSON.parse(text) : parse(text);
    if (isMessages(value)) return value;
  } catch (error) {
    cause = messageOf(error).split("\n")[0] ?? cause;
  }
  throw new UserError(`The chat prompt cannot be read once it is filled in, as ${cause}: ${clip(text, 300)}`);
}

/** A list has each of its strings filled. A text is filled whole, for loops, and then read as JSON or YAML. */
export function compileMessages(
  source: string | Message[],
  scope: DefinitionScope,
  compile: PromptCompiler,
): MessagesPrompt {
  const leaves = new Map<string, Prompt>();
  mapStrings(source, (text, path) => leaves.set(text, compile(text, scope.at(...path))));
  return {
    readsEnvironment: [...leaves.values()].some((leaf) => leaf.readsEnvironment),
    render(variables, form) {
      const filled = mapStrings(source, (text) => leaves.get(text)?.[form](variables));
      return typeof filled === "string" ? messagesIn(filled) : (filled as Message[]);
    },
  };
}
