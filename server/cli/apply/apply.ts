import { stringify } from "yaml";
import { versionLabel } from "../../../shared/format.ts";
import { shellWord } from "../../../shared/shell-words.ts";
import { textOf } from "../../../shared/values.ts";
import { codeIn } from "../../apps/stored/suite-code.ts";
import type { SuiteSetting } from "../../apps/tables.ts";
import { ENV_REFERENCE, HIDDEN } from "../../base/environment.ts";
import { type AppliedApp, applyRelease, planRelease, type ReleasedApp } from "../../serving/release.ts";
import { readSuites, type Suite } from "../../suites/suite-file.ts";
import {
  EXIT,
  ink,
  note,
  oneLine,
  print,
  printJson,
  reserveStdout,
  say,
  sayWarning,
} from "../common/terminal.ts";
import { withStorage } from "../storage/storage.ts";
import { type ApplyFlags, releaseOf } from "./read.ts";

const LINES_SHOWN = 200;

function yamlOf({
  definition,
  setting,
}: {
  definition: object;
  setting: Partial<SuiteSetting> | null;
}): string {
  const { providers = {}, prices = {}, timeout, retries, inputName, baseUrl } = setting ?? {};
  const filled = Object.entries({ providers, prices }).filter(([, map]) => Object.keys(map).length > 0);
  const suite = {
    ...Object.fromEntries(filled),
    timeout,
    retries,
    input_column: inputName,
    base_url: baseUrl,
  };
  return stringify(
    { app: definition, suite },
    { sortMapEntries: true, lineWidth: 0, aliasDuplicateObjects: false },
  );
}

async function diffOf({ before, setting }: AppliedApp, { definition }: ReleasedApp): Promise<string> {
  const { structuredPatch } = await import("diff");
  const patch = structuredPatch(
    "",
    "",
    before ? yamlOf(before) : "",
    yamlOf({ definition, setting }),
    "",
    "",
    {
      context: 2,
      timeout: 5000,
    },
  );
  return patch
    ? patch.hunks.map(({ lines }) => lines.join("\n")).join("\n …\n")
    : "(too many changes to show)";
}

function painted(diff: string): string {
  const lines = diff.split("\n");
  const paint = (line: string): string =>
    (line[0] === "+" ? ink.green : line[0] === "-" ? ink.red : ink.dim)(line);
  const rest =
    lines.length > LINES_SHOWN ? [`… and ${lines.length - LINES_SHOWN} more lines, which --json gives.`] : [];
  return [...lines.slice(0, LINES_SHOWN).map(paint), ...rest].map((line) => `  ${line}`).join("\n");
}

function sentenceOn(applied: AppliedApp, { label, dryRun }: ApplyFlags): string {
  const { changes, previous, gate } = applied;
  const version = versionLabel(applied);
  const [is, points] = dryRun ? ["would be", "would point"] : ["is", "now points"];
  const stored = changes.includes("version")
    ? `${version} ${is} stored as a new version.`
    : changes.includes("setting")
      ? `${version} ${is} given this file's settings.`
      : `${version} is unchanged.`;
  const moved = changes.includes("label")
    ? `${label} ${points} at it${previous ? `, in place of v${previous}` : ""}.`
    : label && `${label} points at it already.`;
  return [stored, gate?.passed && `It passed its gate in run ${gate.run}.`, moved].filter(Boolean).join(" ");
}

/** What a version that was sent to a server cannot bring along. */
function needsOfServer(definition: Record<string, unknown>, { providers }: SuiteSetting): string[] {
  const { provider } = definition;
  const secrets = [...textOf(definition).matchAll(ENV_REFERENCE)].filter(
    ([, escaped, , fallback]) => !escaped && fallback === undefined,
  );
  return [
    ...(typeof provider === "string" && provider in providers ? [`the provider "${provider}"`] : []),
    ...("http" in definition || "apis" in definition ? ["the hosts that it calls"] : []),
    ...new Set(secrets.map(([, , name]) => `the secret ${name}`)),
  ];
}

function warningsOn({ name, definition, setting }: ReleasedApp, file: string, isSent: boolean): string[] {
  const code = codeIn(definition);
  if (code)
    return [`${name} has ${code}, so it is served only by: thumbwheel serve --suite ${shellWord(file)}`];
  const needs = isSent ? needsOfServer(definition, setting) : [];
  if (needs.length > 0 && !textOf(definition).includes(HIDDEN))
    return [
      `${name} needs ${needs.join(" and ")}, which the server uses only if its thumbwheel.yaml lists them.`,
    ];
  if (!textOf([definition, setting.providers[textOf(definition.provider)]]).includes(HIDDEN)) return [];
  return [
    `${name} has a credential that is typed out, which is not stored. To serve it, write that as \${NAME}.`,
  ];
}

export async function apply(file: string, flags: ApplyFlags): Promise<number> {
  reserveStdout();
  const suites = await readSuites(file, { needsCases: false });
  for (const line of suites.flatMap(({ notes = [] }) => notes)) say(note.dim(line));
  const { project } = suites[0] as Suite;
  const { release, isSent, ok, apps } = await withStorage(async (storage) => {
    const store = storage.of(project);
    const release = await releaseOf(store, suites, flags);
    const applied = await store.call(flags.dryRun ? planRelease : applyRelease, release);
    return { release, isSent: store.url !== undefined, ...applied };
  });
  for (const line of release.apps.flatMap((app) => warningsOn(app, file, isSent))) sayWarning(line);

  const results = [];
  for (const [index, applied] of apps.entries()) {
    const { before: _, setting: __, ...result } = applied;
    const diff = flags.dryRun ? await diffOf(applied, release.apps[index] as ReleasedApp) : undefined;
    results.push({ ...result, diff });
    if (applied.gate?.passed === false)
      say(
        `${note.red("refused:")} ${versionLabel(applied)} has not passed its gate: ${oneLine(applied.gate.reason, 500)}.`,
      );
    if (flags.json || !(ok || flags.dryRun)) continue;
    if (ok) print(sentenceOn(applied, flags));
    if (diff) print(painted(diff));
  }
  if (!ok) say(`Nothing was applied. To test it: thumbwheel run ${shellWord(file)}`);
  const { label = null, dryRun = false } = flags;
  if (flags.json) printJson({ project, label, dryRun, apps: results }, ok);
  return ok ? EXIT.holds : EXIT.fails;
}
