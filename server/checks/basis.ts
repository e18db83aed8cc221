import { statSync } from "node:fs";
import { resolve } from "node:path";
import {
  askingKeys,
  type CheckDefinition,
  isJudge,
  kindOfKey,
  withMembers,
} from "../../shared/checks/check.ts";
import type { JudgeSettings } from "../../shared/checks/judge.ts";
import { hashOfSource } from "../apps/sources.ts";
import { scriptFile } from "../base/scripts.ts";
import type { CheckSetup } from "./types.ts";

/** What decides a check's verdicts besides its own definition. A change to it makes a new version. */
export type CheckBasis = {
  /** The settings that it takes from the suite's `judge` or from the app. */
  judge?: JudgeSettings;
  /** A short hash of each file that it names. */
  files?: Record<string, string>;
};

function namedFiles(check: CheckDefinition): string[] {
  const texts = (...values: unknown[]): string[] =>
    values.flat().filter((value) => typeof value === "string");
  const [key] = askingKeys(check);
  const kind = key && kindOfKey(key);
  const values = texts(key && check[key]);
  const scripts = [...texts(check.transform), ...(kind?.startsWith("promptfoo_") ? values : [])];
  return [
    ...(kind === "module" || kind === "json_schema" || kind === "contains_json" ? values : []),
    // Only scripts, as a command may also name a file that it writes.
    ...(kind === "command" ? values.flatMap((line) => line.match(SCRIPT_IN_COMMAND) ?? []) : []),
    ...scripts.flatMap((source) => scriptFile(source)?.file ?? []),
  ];
}

const SCRIPT_IN_COMMAND = /[^\s"']+\.(?:py|[cm]?[jt]s|sh|rb|pl|php|R)(?![^\s"'])/g;

async function hashFiles(names: string[], folder: string): Promise<CheckBasis["files"]> {
  const present = names.filter((name) =>
    statSync(resolve(folder, name), { throwIfNoEntry: false })?.isFile(),
  );
  const hashes = await Promise.all(
    present.map(async (name) => [name, await hashOfSource(resolve(folder, name))]),
  );
  return hashes.length > 0 ? Object.fromEntries(hashes) : undefined;
}

function settingsOf(check: CheckDefinition, { judge = {}, scope }: CheckSetup): JudgeSettings {
  const { embedding_model, embedding_provider = judge.provider, ...ofJudges } = judge;
  const embeds = withMembers(check).some((one) => "similar" in one || "not_similar" in one);
  const model = check.model ?? judge.model;
  const own = {
    model: model && scope.expand(model),
    provider: check.provider,
    votes: check.votes,
    attachments: check.attachments,
  };
  const set = (settings: JudgeSettings): JudgeSettings =>
    Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
  return {
    ...(isJudge(check) && { ...set(ofJudges), ...set(own) }),
    ...(embeds && set({ embedding_model, embedding_provider })),
  };
}

/** Nothing for a check that its definition describes in full. */
export async function basisOf(check: CheckDefinition, setup: CheckSetup): Promise<CheckBasis | undefined> {
  const judge = settingsOf(check, setup);
  const files = setup.folder && (await hashFiles(withMembers(check).flatMap(namedFiles), setup.folder));
  const basis = { ...(Object.keys(judge).length > 0 && { judge }), ...(files && { files }) };
  return Object.keys(basis).length > 0 ? basis : undefined;
}

/** The suite's `judge`, as far as these checks took it up. What a check sets for itself is no part of it. */
export function judgeBehind(checks: { definition: CheckDefinition; basis?: CheckBasis }[]): JudgeSettings {
  return Object.fromEntries(
    checks.flatMap(({ definition, basis }) =>
      Object.entries(basis?.judge ?? {}).filter(([key]) => !(key in definition)),
    ),
  );
}
