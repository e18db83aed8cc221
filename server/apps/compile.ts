import type { AppDefinition, AppOf } from "../../shared/apps/app.ts";
import { withFiles } from "./attachments.ts";
import { commandApp } from "./command.ts";
import { modelApp } from "./model/app.ts";
import { withTransform } from "./model/transform.ts";
import { moduleApp } from "./module/app.ts";
import { withOriginalTime } from "./module/chat.ts";
import { recordedApp } from "./recorded.ts";
import { hashSources } from "./sources.ts";
import { withTranscript } from "./transcript.ts";
import type { Answerer, App, AppSetup } from "./types.ts";

async function answererFor(definition: AppDefinition, setup: AppSetup): Promise<Answerer> {
  if ("model" in definition) return withTransform(await modelApp(definition, setup), definition, setup);
  if ("http" in definition) return (await import("./http/app.ts")).httpApp(definition, setup);
  if ("module" in definition) return withFiles(withOriginalTime(await moduleApp(definition, setup)));
  if ("command" in definition) return withFiles(commandApp(definition, setup));
  return recordedApp(definition, setup);
}

/** Readies an app to be called. Every fault in its definition is found here, before any call. */
export async function compileApp(definition: AppDefinition, setup: AppSetup): Promise<App> {
  const plain = await answererFor(definition, setup);
  const { defaultName, frozen, ...answerer } = "model" in definition ? plain : withTranscript(plain);
  const { name = defaultName, concurrency, ...rest } = definition;
  const { sources, module, version } = definition as Partial<AppOf<"module">>;
  const patterns = sources ?? (module ? [module] : undefined);
  return {
    ...answerer,
    name,
    concurrency,
    definition: setup.environment.mask({
      ...rest,
      ...frozen,
      ...(version !== undefined && { version: setup.scope.at("version").expand(version) }),
      ...(patterns && { source_hashes: await hashSources(patterns, setup) }),
    }),
  };
}
