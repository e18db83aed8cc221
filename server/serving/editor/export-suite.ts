import { text } from "node:stream/consumers";
import { stringify } from "yaml";
import type { ProviderDefinition } from "../../../shared/apps/app.ts";
import { UserError } from "../../../shared/errors.ts";
import { formatCount } from "../../../shared/format.ts";
import { DEFAULT_PROJECT } from "../../../shared/projects/project.ts";
import { mapStrings } from "../../../shared/values.ts";
import { findVersion, hasDefinition } from "../../apps/references.ts";
import { HIDDEN } from "../../base/environment.ts";
import { parseJson } from "../../base/json.ts";
import { countCases } from "../../datasets/cases.ts";
import type { StoredDataset } from "../../datasets/tables.ts";
import { exportCases } from "../../datasets/writing/export-cases.ts";
import { casesToExport } from "../../datasets/writing/export-dataset.ts";
import type { Reader } from "../../db/types.ts";
import { freezeProviders } from "../../models/frozen-providers.ts";
import type { Operator } from "../../operator/operator.ts";
import type { StoredProject } from "../../projects/projects.ts";
import { currentOf, getApp, type StoredApp, suiteOfApp } from "./apps.ts";
import type { Member } from "./tables.ts";

/** The file is built in memory, and is for people to read. */
const MOST_CASES = 10_000;

type Providers = Record<string, ProviderDefinition>;

async function rowsOf(db: Reader, dataset: StoredDataset | undefined): Promise<unknown[]> {
  if (!dataset?.version) return [];
  if ((await countCases(db, dataset.id)) > MOST_CASES) {
    const limit = `A suite file holds at most ${formatCount(MOST_CASES)} cases inline, and "${dataset.name}" has more.`;
    throw new UserError(`${limit} Export the dataset by itself.`, "too_large");
  }
  const file = exportCases("jsonl", await casesToExport(db, dataset), {
    ownNames: true,
    omitDerivedIds: true,
  });
  const lines = (await text(file)).split("\n").filter(Boolean);
  const isSaid = ([key, value]: [string, unknown]): boolean =>
    value !== null || ![dataset.names.input ?? "input", dataset.names.expected ?? "expected"].includes(key);
  return lines.map((line) => Object.fromEntries(Object.entries(parseJson(line) as object).filter(isSaid)));
}

/** Without what only tells stored versions apart. */
function asWritten({ source_hashes: _, ...definition }: Record<string, unknown>): Record<string, unknown> {
  if (!Array.isArray(definition.knowledge)) return definition;
  const knowledge = definition.knowledge.map(({ source: { files_hash: _, ...source }, ...entry }) => ({
    ...entry,
    source,
  }));
  return { ...definition, knowledge };
}

async function entryOf(db: Reader, projectId: number, { name, version: wanted }: Member) {
  const current = await currentOf(db, await getApp(db, projectId, name));
  const isCurrent = wanted === undefined || wanted === current.version?.number;
  const version = isCurrent ? current.version : await findVersion(db, projectId, `${name}@${wanted}`);
  const definition = isCurrent ? current.definition : (version?.definition ?? {});
  if (!hasDefinition({ definition }))
    throw new UserError(`${name} cannot be exported: logs or an SDK only gave it a name.`);
  if (definition.model === "") throw new UserError(`${name} has no model yet. Choose one, and save.`);
  return {
    app: { name, ...asWritten(definition) },
    number: version?.number,
    providers: version?.setting?.providers,
  };
}

/** The providers that the suite names, so that the file runs by itself. A typed credential becomes a `${NAME}`. */
function providersFor(suite: object, known: Providers): Providers {
  const used = new Set<string>();
  mapStrings(suite, (name, path) => /^(embedding_)?provider$/.test(String(path.at(-1))) && used.add(name));
  const needed = Object.fromEntries(Object.entries(known).filter(([name]) => used.has(name)));
  return mapStrings(needed, (value, path) => {
    const variable = `${path[0]}_${path.at(-1)}`.replace(/\W+/g, "_").replace(/^(?=\d)/, "_");
    return value.replace(HIDDEN, () => `\${${variable.toUpperCase()}}`);
  }) as Providers;
}

/** A suite file with the app, any that were imported beside it, and its cases inline. */
export async function exportSuite(
  db: Reader,
  { config, environment }: Operator,
  project: StoredProject,
  app: StoredApp,
  version?: number,
): Promise<string> {
  const { saved } = await currentOf(db, app);
  const { dataset, suite } = await suiteOfApp(db, app, saved);
  const members = (version === undefined && saved?.members) || [{ name: app.name, version }];
  const listed = await Promise.all(members.map((member) => entryOf(db, project.id, member)));
  // An app may have gone back to a version that is pinned beside it, and a suite refuses the same one twice.
  const entries = [...new Map(listed.map((entry) => [`${entry.app.name}@${entry.number}`, entry])).values()];
  const { description, providers: own, ...rest } = suite;
  const body = { apps: entries.map((entry) => entry.app), ...rest, cases: await rowsOf(db, dataset) };
  const known = Object.assign(
    freezeProviders(config, { environment }).providers,
    ...entries.map((entry) => entry.providers),
  );
  const providers = { ...providersFor(body, known), ...(own as Providers | undefined) };
  const file = {
    project: project.name === DEFAULT_PROJECT ? undefined : project.name,
    name: dataset?.name ?? app.name,
    description,
    providers: Object.keys(providers).length > 0 ? providers : undefined,
    ...body,
  };
  return stringify(file, { aliasDuplicateObjects: false, lineWidth: 0 });
}
