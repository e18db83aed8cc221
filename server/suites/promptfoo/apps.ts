import { type AppDefinition, appSchemas } from "../../../shared/apps/app.ts";
import { UserError } from "../../../shared/errors.ts";
import { isRecord, mapStrings, textOf } from "../../../shared/values.ts";
import { NunjucksTemplate } from "../../base/nunjucks.ts";
import type { Variables } from "../../base/template.ts";
import { type Entry, flatMapInOrder } from "../conversion/entry.ts";
import { asName, numbered } from "../conversion/names.ts";
import type { Columns } from "./columns.ts";
import type { ConfigFiles } from "./files.ts";
import { httpOf, isHttp } from "./http-provider.ts";
import { type Prompt, spellsChat } from "./prompts.ts";
import { modelOf, type Provider } from "./providers.ts";
import type { Servers } from "./servers.ts";
import { settingsOf, withDefaults } from "./settings.ts";
import { render } from "./templates.ts";
import type { Combination } from "./vars.ts";

export interface ConvertedApp {
  entry: Entry;
  app: AppDefinition;
  /** Columns that this app needs in each case. */
  columnsFor?(combination: Combination): Variables;
}

interface AppsSetup {
  files: ConfigFiles;
  servers: Servers;
  columns: Columns;
  combinations: Combination[];
  /** The transform that every test has. */
  transform?: string;
}

/** Fills the prompt for every case, so that a fault in it is found before any call. */
function givesChat(source: Prompt["source"], combinations: Combination[]): boolean {
  const filled: string[] = [];
  mapStrings(source, (text) => {
    const template = new NunjucksTemplate(text, (name) => process.env[name]);
    for (const { vars } of combinations) filled.push(template.fill({ vars }).slice(0, 100));
  });
  if (typeof source !== "string") return true;
  const chats = filled.filter(spellsChat).length;
  if (chats === 0 || chats === filled.length) return chats > 0;
  throw new UserError(
    "this gives chat messages for some tests and text for others. Make it give one of the two",
  );
}

async function modelApp(provider: Provider, prompt: Prompt, setup: AppsSetup): Promise<object | undefined> {
  const { files, servers } = setup;
  const found = modelOf(provider);
  if (!found) return undefined;
  const { vendor, model, embeds } = found;
  if (embeds) return provider.entry.refuse("an embedding model gives no answer to test. Name a chat model");
  const settings = {
    ...(await settingsOf(provider.config, files)),
    ...(prompt.config && (await settingsOf(prompt.config, files))),
  };
  const transform = [provider.transform, setup.transform].flatMap((source) =>
    source ? files.script(source) : [],
  );
  // A transform starts from tool calls or parsed JSON where the reply has them, as promptfoo's assertions do.
  const isStructured =
    settings.tools || (isRecord(settings.response_format) && settings.response_format.json_schema);
  if (transform.length === 0 && isStructured) transform.push("output");
  const isChat = await prompt.entry.attempt(() => givesChat(prompt.source, setup.combinations));
  return {
    model,
    provider: servers.nameFor(vendor, model, provider.config),
    template_language: "nunjucks",
    [isChat ? "messages" : "prompt"]: isChat === undefined ? "" : prompt.source,
    ...withDefaults(settings, model),
    transform: transform.length > 1 ? transform : transform[0],
  };
}

export function isModel(provider: Provider): boolean {
  return provider.id !== "echo" && !isHttp(provider);
}

function labelOf(provider: Provider): string {
  if (provider.label) return provider.label;
  if (isHttp(provider)) return "http";
  return provider.id === "echo" ? "echo" : (modelOf(provider)?.model.split("/").at(-1) ?? "");
}

function promptsFor({ prompts: wanted, entry }: Provider, prompts: Prompt[]): Prompt[] {
  if (!wanted) return prompts;
  const fits = (name: string, { label = "" }: Prompt): boolean =>
    label === name || label.startsWith(name.endsWith("*") ? name.slice(0, -1) : `${name}:`);
  const unknown = wanted.find((name) => !prompts.some((prompt) => fits(name, prompt)));
  if (unknown !== undefined) entry.at("prompts").refuse(`no prompt has the label "${unknown}"`);
  return prompts.filter((prompt) => wanted.some((name) => fits(name, prompt)));
}

async function appOf(
  name: string,
  provider: Provider,
  prompt: Prompt,
  setup: AppsSetup & { echoColumn: string },
): Promise<ConvertedApp[]> {
  const { entry } = provider;
  if (isModel(provider)) {
    const fields = await modelApp(provider, prompt, setup);
    const app = fields && entry.with({ name, ...fields }).parse(appSchemas.model);
    return app ? [{ entry, app }] : [];
  }
  if (provider.transform)
    entry.at("transform").refuse("this is supported only on a model. Put it in the tests' options");
  if (isHttp(provider)) {
    const app = entry.with({ name, http: httpOf(provider, prompt, setup.columns) }).parse(appSchemas.http);
    return app ? [{ entry, app }] : [];
  }
  // The answer is the prompt itself, so it is known before the run.
  const columnsFor = ({ vars }: Combination): Variables => ({
    [setup.echoColumn]: textOf(mapStrings(prompt.source, (text) => render(text, vars))),
  });
  return [{ entry, app: { name, recorded: setup.echoColumn }, columnsFor }];
}

/** One app for each provider and prompt. */
export function convertApps(
  providers: Provider[],
  prompts: Prompt[],
  setup: AppsSetup,
): Promise<ConvertedApp[]> {
  const [providerName, appName] = [numbered(), numbered()];
  return flatMapInOrder(providers, (provider) => {
    const label = providerName(labelOf(provider));
    return flatMapInOrder(promptsFor(provider, prompts), (prompt) => {
      const number = prompts.indexOf(prompt) + 1;
      const name = prompts.length === 1 ? label : `${label}, ${prompt.label ?? `prompt ${number}`}`;
      const own = { ...setup, echoColumn: `echo_${number}` };
      return provider.entry.attempt(() => appOf(appName(asName(name)), provider, prompt, own));
    });
  });
}
