import { basename, dirname, extname } from "node:path";
import { z } from "zod";
import { DEFAULT_PROJECT } from "../../../shared/projects/project.ts";
import { mapStrings, textOf } from "../../../shared/values.ts";
import { suggest } from "../../base/suggest.ts";
import type { Variables } from "../../base/template.ts";
import type { YamlFile } from "../../base/yaml-file.ts";
import { type Entry, Findings } from "../conversion/entry.ts";
import { asName } from "../conversion/names.ts";
import { type ConvertedApp, convertApps, isModel } from "./apps.ts";
import { type AssertionSetup, type ConvertedCheck, convertAssertions } from "./assertions.ts";
import { placeChecks } from "./checks.ts";
import { Columns } from "./columns.ts";
import { ConfigFiles } from "./files.ts";
import { Graders } from "./graders.ts";
import { type Prompt, readPrompts, spellsChat } from "./prompts.ts";
import { readProviders } from "./providers.ts";
import { nameUnread, runSettingsOf } from "./run-settings.ts";
import { Servers } from "./servers.ts";
import { namesIn } from "./templates.ts";
import { readTests, type Test } from "./tests.ts";
import { type Combination, combine } from "./vars.ts";

export interface Conversion {
  /** As a suite's file would hold it. */
  suite: Record<string, unknown> & { project: string; cases: Variables[] };
  /** What the user should know before the run. */
  notes: string[];
  /** Where in the config each case, app and check came from. */
  origins: Record<"cases" | "apps" | "checks", Entry[]>;
}

const AFFIXES = ["prefix", "suffix"] as const;

function namesOf({ source }: Prompt): string[] {
  const names: string[] = [];
  mapStrings(source, (text) => names.push(...namesIn(text)));
  return names;
}

/** A test's prefix and suffix become variables, which every prompt reads. */
function withAffixes(prompts: Prompt[], combinations: Combination[]): Prompt[] {
  const used = AFFIXES.filter((affix) => combinations.some(({ test }) => test.options[affix]));
  if (used.length === 0) return prompts;
  for (const { test, vars } of combinations) {
    for (const affix of used) vars[`prompt_${affix}`] = textOf(test.options[affix]?.value);
  }
  const [before, after] = AFFIXES.map((affix) => (used.includes(affix) ? `{{ prompt_${affix} }}` : ""));
  return prompts.map((prompt) => {
    const { source, entry } = prompt;
    if (typeof source === "string" && !spellsChat(source))
      return { ...prompt, source: before + source + after };
    entry.refuse("a test's prefix or suffix cannot be added to chat messages. Use a variable");
    return prompt;
  });
}

function nameUnknownVariables(prompt: Prompt, { names }: Columns): void {
  for (const name of new Set(namesOf(prompt))) {
    if (name === "_conversation")
      prompt.entry.refuse('"_conversation" is not supported. A suite has "turns"');
    else if (!names.has(name) && names.size > 0)
      prompt.entry.note(
        `no test has "${name}", so it is left blank. ${suggest(name, [...names], "They have")}`,
      );
  }
}

function transformOf({ options }: Test): string | undefined {
  return options.transform?.parse(z.string());
}

/** Where apps cannot apply a test's transform, each of its checks does. */
async function checksOf(
  combination: Combination,
  setup: AssertionSetup,
  isApplied: boolean,
): Promise<ConvertedCheck[]> {
  const checks = await convertAssertions(combination, setup);
  const source = isApplied ? undefined : transformOf(combination.test);
  if (source === undefined) return checks;
  return checks.map(({ check, ...rest }) => {
    const transform = [setup.files.script(source), check.transform ?? []].flat();
    return { ...rest, check: { ...check, transform } };
  });
}

async function appColumns(combination: Combination, apps: ConvertedApp[]): Promise<Variables> {
  const columns: Variables = {};
  for (const { entry, columnsFor } of apps) {
    if (columnsFor) Object.assign(columns, await entry.attempt(() => columnsFor(combination)));
  }
  return columns;
}

/**
 * The suite that a promptfoo config stands for, with paths relative to `suiteFolder`.
 * It throws one error that names everything in it that is not supported.
 */
export async function convertConfig(
  file: YamlFile,
  path: string,
  suiteFolder = dirname(path),
): Promise<Conversion> {
  const findings = new Findings();
  const files = new ConfigFiles(path, Object(file.value).env, suiteFolder, findings);
  const config = await files.entryOf(file, path);
  nameUnread(config);
  const providers = await readProviders(
    config.at(config.at("targets").isSet ? "targets" : "providers"),
    files,
  );
  const written = await readPrompts(config.at("prompts"), files);
  const { tests, defaults } = await readTests(config, files, written.flatMap(namesOf));
  const combinations = await combine(tests, files);
  const prompts = withAffixes(written, combinations);
  const columns = new Columns(combinations);
  for (const prompt of prompts) nameUnknownVariables(prompt, columns);

  const servers = new Servers(files.env);
  const transforms = [...new Set(tests.map(transformOf))];
  const transform = transforms.length === 1 && providers.every(isModel) ? transforms[0] : undefined;
  const apps = await convertApps(providers, prompts, { files, servers, columns, combinations, transform });

  const flag = config.at("commandLineOptions").at("grader");
  const graders = new Graders(files, servers, defaults.options.provider ?? (flag.isSet ? flag : undefined));
  const checks = new Map<string, ConvertedCheck[]>();
  for (const one of combinations)
    checks.set(one.id, await checksOf(one, { files, columns, graders }, transform !== undefined));
  const { ofSuite, ofCase } = placeChecks(checks);
  const cases: Variables[] = [];
  for (const one of combinations) {
    const own = ofCase.get(one.id) ?? [];
    cases.push({
      ...columns.rowOf(one),
      ...(await appColumns(one, apps)),
      ...(own.length > 0 && { checks: own }),
    });
  }

  const judge = graders.ofSuite(config, apps.flatMap(({ app }) => ("model" in app ? app : []))[0]);
  const suite = {
    // Apps are named for their models, so two configs in one project would make versions of each other's.
    project: asName(basename(dirname(path))) || DEFAULT_PROJECT,
    description: textOf(config.at("description").value) || undefined,
    apps: apps.map(({ app }) => app),
    providers: Object.keys(servers.definitions).length > 0 ? servers.definitions : undefined,
    judge,
    checks: ofSuite.length > 0 ? ofSuite.map(({ check }) => check) : undefined,
    ...runSettingsOf(config, files.env),
    recordings: `${basename(path, extname(path))}.replies.jsonl`,
    cases,
  };
  findings.throwIfRefused(file.name);
  return {
    suite: JSON.parse(JSON.stringify(suite)),
    notes: [...findings.notes],
    origins: {
      cases: combinations.map(({ test }) => test.entry),
      apps: apps.map(({ entry }) => entry),
      checks: ofSuite.map(({ entry }) => entry),
    },
  };
}
