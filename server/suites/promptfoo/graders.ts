import { type JudgeSettings, judgeSettingsSchema } from "../../../shared/checks/judge.ts";
import { canonicalJson, isRecord } from "../../../shared/values.ts";
import type { Entry } from "../conversion/entry.ts";
import type { ConfigFiles } from "./files.ts";
import { modelOf, providerOf } from "./providers.ts";
import type { Servers } from "./servers.ts";
import { settingsOf } from "./settings.ts";

type Purpose = "text" | "embedding";

/** Judges where no provider is a model. */
const USUAL_JUDGE = "gpt-4.1";

interface Grader {
  entry: Entry;
  model: string;
  provider?: string;
  settings: Record<string, unknown>;
}

/** The models that judge and embed: those of `defaultTest` for the suite, and any other for its own check. */
export class Graders {
  readonly #files: ConfigFiles;
  readonly #servers: Servers;
  readonly #usual: Entry | undefined;
  readonly #used = new Map<Purpose, Grader | undefined>();
  #needsJudge = false;

  constructor(files: ConfigFiles, servers: Servers, usual: Entry | undefined) {
    this.#files = files;
    this.#servers = servers;
    this.#usual = usual;
  }

  /** The options of a check that `entry` grades. `isOwn` where it stands on the assertion itself. */
  async ofCheck(entry: Entry | undefined, purpose: Purpose, isOwn = false): Promise<JudgeSettings> {
    if (!this.#used.has(purpose)) this.#used.set(purpose, await this.#read(this.#usual, purpose));
    const grader = entry === this.#usual ? undefined : await this.#read(entry, purpose, isOwn);
    if (!grader) {
      this.#needsJudge ||= purpose === "text";
      return {};
    }
    const { temperature = 0, ...others } = grader.settings;
    const usual = { temperature: 0, ...this.#used.get(purpose)?.settings };
    if (
      Object.keys(grader.settings).length > 0 &&
      canonicalJson({ temperature, ...others }) !== canonicalJson(usual)
    )
      grader.entry.refuse(
        "settings for one assertion's grader are not supported. Put them under defaultTest.options.provider",
      );
    return { model: grader.model, provider: grader.provider };
  }

  /** The suite's `judge`. With no grader named, one model judges every app, so that their scores compare. */
  ofSuite(
    config: Entry,
    firstApp: { model: string; provider?: string } = { model: USUAL_JUDGE },
  ): JudgeSettings | undefined {
    if (this.#used.size === 0) return undefined;
    const [text, embedding] = [this.#used.get("text"), this.#used.get("embedding")];
    const judge = text ?? (this.#needsJudge ? firstApp : undefined);
    if (judge && !text) {
      const remedy = "To choose another, set defaultTest.options.provider";
      this.#files.findings.notes.add(`The config names no grader, so ${judge.model} judges. ${remedy}.`);
    }
    const needsOpenAi = this.#used.has("embedding") && judge?.provider !== undefined;
    const settings = {
      model: judge?.model,
      provider: judge?.provider,
      ...text?.settings,
      embedding_model: embedding?.model,
      embedding_provider:
        embedding?.provider ??
        (needsOpenAi ? this.#servers.nameFor("openai", "", config.with({}), true) : undefined),
    };
    const set = Object.entries(settings).filter(([, value]) => value !== undefined);
    return set.length > 0
      ? (text?.entry ?? config).with(Object.fromEntries(set)).parse(judgeSettingsSchema)
      : undefined;
  }

  /** `entry` is a provider, or has one under `text` and one under `embedding`. */
  async #read(entry: Entry | undefined, purpose: Purpose, isOwn = false): Promise<Grader | undefined> {
    const isSplit = isRecord(entry?.value) && ("text" in entry.value || "embedding" in entry.value);
    const chosen = isSplit ? entry?.at(purpose) : entry;
    const [listed] = chosen ? await this.#files.listed(chosen) : [];
    const provider = listed && providerOf(listed);
    const found = provider && modelOf(provider);
    if (!found || (!isSplit && !isOwn && found.embeds !== (purpose === "embedding"))) return undefined;
    return {
      entry: provider.entry,
      model: found.model,
      provider: this.#servers.nameFor(found.vendor, found.model, provider.config, true),
      settings: await settingsOf(provider.config, this.#files),
    };
  }
}
