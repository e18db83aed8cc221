import { nameSchema } from "../../../shared/api.ts";
import type { AppDefinition } from "../../../shared/apps/app.ts";
import type { AppImport } from "../../../shared/apps/app-editor.ts";
import { nameChecks } from "../../../shared/checks/check.ts";
import { UserError } from "../../../shared/errors.ts";
import type { SuiteDefinition } from "../../../shared/runs/suite.ts";
import { isRecord } from "../../../shared/values.ts";
import { storeKnowledge } from "../../apps/knowledge.ts";
import { compileDraft } from "../../apps/stored/compile.ts";
import type { App } from "../../apps/types.ts";
import { ensureAppVersion } from "../../apps/versions.ts";
import { DefinitionScope } from "../../base/definition-scope.ts";
import type { YamlFile } from "../../base/yaml-file.ts";
import { validateCaseChecks } from "../../checks/case-checks.ts";
import { compileChecks } from "../../checks/compile.ts";
import { countCases, variableNames } from "../../datasets/cases.ts";
import { getDataset, lockDataset } from "../../datasets/datasets.ts";
import { storeImport } from "../../datasets/import/import.ts";
import { inlineCases } from "../../datasets/reading/source.ts";
import type { CaseSource } from "../../datasets/reading/types.ts";
import type { Db, Tx } from "../../db/types.ts";
import type { Operator } from "../../operator/operator.ts";
import { ensureProject } from "../../projects/projects.ts";
import { isAiSpec } from "../../suites/suite-file.ts";
import { suitesOfYaml, uploadedYaml, type YamlSuite } from "../../suites/upload.ts";
import { unportablePartsOf } from "./portable.ts";
import { ensureApp, keepSuite } from "./save.ts";
import type { Member } from "./tables.ts";

export interface SuiteUpload {
  project: string;
  /** The file's name. */
  name: string;
  text: string;
  author?: string;
}

interface Read {
  definition: SuiteDefinition;
  /** The keys that the editor only keeps, without defaults. */
  rest: Record<string, unknown>;
  source: CaseSource | undefined;
}

/** Finds every error in the file itself, before anything is stored. */
async function read(file: YamlFile, { definition, typed, locate }: YamlSuite): Promise<Read> {
  const { name } = file;
  const errors = unportablePartsOf(definition).map((problem) => locate(problem).message);
  if (errors.length > 0) throw new UserError(errors.slice(0, 10).join("\n"));
  // With no folder, code and files are refused. The judge is found when the cases are run.
  const scope = new DefinitionScope({ locate }).at("checks");
  await compileChecks(nameChecks(definition.checks), {
    scope,
    providers: () => undefined,
    judge: { model: "any" },
  });

  const { cases } = definition;
  const placeOf = (index: number): string =>
    isAiSpec(file.value) ? `${name} test ${index + 1}` : `${name} line ${file.lineOf(["cases", index])}`;
  const source =
    Array.isArray(cases) && cases.length > 0 ? await inlineCases(cases, { name, placeOf }) : undefined;
  if (source)
    for await (const batch of source.batches()) await validateCaseChecks(batch, variableNames(source));

  const others = Object.entries(typed as object).filter(
    ([key]) => !["project", "name", "apps", "cases"].includes(key),
  );
  return { definition, rest: Object.fromEntries(others), source };
}

interface Entry {
  name: string;
  definition: Record<string, unknown>;
  app?: App;
  error?: string;
}

/** An app that needs a provider, host or secret which this server lacks is kept, to be put right in the editor. */
async function entryOf(db: Db, operator: Operator, projectId: number, given: AppDefinition): Promise<Entry> {
  const { name: own, ...definition } = given;
  const unnamed =
    "model" in given ? given.model.split("/").at(-1) : "recorded" in given ? given.recorded : "http";
  const name = own ?? nameSchema.catch("app").parse(unnamed);
  try {
    const { app } = await compileDraft(db, operator, projectId, { name, definition });
    return { name, definition, app };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { name, definition, error: error.message };
  }
}

function isRepeated(entries: Entry[], index: number): boolean {
  return entries.slice(index + 1).some(({ name }) => name === entries[index]?.name);
}

async function store(
  tx: Tx,
  projectId: number,
  upload: SuiteUpload,
  { definition: suite, rest, source, entries }: Read & { entries: Entry[] },
): Promise<Omit<AppImport, "notes">> {
  const name = suite.name ?? nameSchema.catch("suite").parse(upload.name.replace(/(\.eval)?\.\w+$/, ""));
  const dataset =
    isRecord(suite.cases) && "dataset" in suite.cases
      ? await getDataset(tx, projectId, suite.cases.dataset)
      : await lockDataset(tx, projectId, name);
  const job = {
    author: upload.author,
    path: upload.name,
    options: { name: upload.name },
    inspect: async () => {},
  };
  const { added, changed, unchanged, others } = source
    ? await storeImport(tx, dataset, source, job)
    : { added: 0, changed: 0, unchanged: 0, others: await countCases(tx, dataset.id) };

  const stored = [];
  for (const entry of entries) {
    const { app } = entry;
    const version = app && (await ensureAppVersion(tx, projectId, entry.name, app.definition));
    if (app) await storeKnowledge(tx, projectId, app);
    stored.push({ ...entry, version });
  }
  const members = stored.map(
    ({ name, version }, index): Member => ({
      name,
      ...(isRepeated(entries, index) && { version: version?.number }),
    }),
  );
  for (const { name, definition, version } of stored) {
    await keepSuite(tx, (await ensureApp(tx, projectId, name)).id, {
      definition,
      appVersionId: version?.id ?? null,
      datasetId: dataset.id,
      suite: rest,
      members: members.length > 1 ? members : null,
    });
  }
  return {
    apps: stored.map(({ name, version, error }) => ({ name, version: version?.number ?? null, error })),
    datasets: [{ name: dataset.name, cases: { added, changed, unchanged, others } }],
  };
}

function notesOn({ project, providers }: SuiteDefinition, into: string): string[] {
  const notes = [];
  if (project && project !== into)
    notes.push(`The file names the project "${project}". It was imported into "${into}".`);
  if (Object.keys(providers).length > 0)
    notes.push(
      'Its "providers" are kept for export. Here, models are called only through the server\'s own.',
    );
  return notes;
}

/** Stores a suite's or an AI Spec's apps as versions and its cases in datasets, all or nothing. */
export async function importSuite(db: Db, operator: Operator, upload: SuiteUpload): Promise<AppImport> {
  const file = await uploadedYaml(upload.name, upload.text);
  if (!isRecord(file.value))
    throw new UserError(
      `${file.name} is not a suite, which has "apps", nor an AI Spec, which has "assistants".`,
    );
  const { suites: given, notes } = suitesOfYaml(file);
  const suites: (Read & { entries: Entry[] })[] = [];
  for (const suite of given) suites.push({ ...(await read(file, suite)), entries: [] });

  const project = await db.tx((tx) => ensureProject(tx, upload.project));
  for (const { definition, entries } of suites) {
    for (const app of definition.apps) entries.push(await entryOf(db, operator, project.id, app));
    const lost = entries.find(({ error }, index) => error && isRepeated(entries, index));
    if (lost)
      throw new UserError(
        `${file.name} lists ${lost.name} twice, and the first cannot be stored. ${lost.error}`,
      );
    notes.push(...notesOn(definition, project.name));
  }

  return db.tx(async (tx) => {
    const imported: AppImport = { apps: [], datasets: [], notes: [...new Set(notes)] };
    for (const suite of suites) {
      const { apps, datasets } = await store(tx, project.id, upload, suite);
      imported.apps.push(...apps);
      imported.datasets.push(...datasets);
    }
    return imported;
  });
}
