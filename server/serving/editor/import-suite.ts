import { nameSchema } from "../../../shared/api.ts";
import type { AppDefinition } from "../../../shared/app.ts";
import type { AppImport } from "../../../shared/app-editor.ts";
import { nameChecks } from "../../../shared/check.ts";
import { UserError } from "../../../shared/errors.ts";
import type { SuiteDefinition } from "../../../shared/suite.ts";
import { isRecord, type Path } from "../../../shared/values.ts";
import { storeKnowledge } from "../../apps/knowledge.ts";
import { compileDraft } from "../../apps/stored.ts";
import type { App } from "../../apps/types.ts";
import { ensureAppVersion } from "../../apps/versions.ts";
import { DefinitionScope } from "../../base/definition-scope.ts";
import type { Problem } from "../../base/schema-problems.ts";
import { YamlFile } from "../../base/yaml-file.ts";
import { validateCaseChecks } from "../../checks/case-checks.ts";
import { compileChecks } from "../../checks/compile.ts";
import { countCases, variableNames } from "../../datasets/cases.ts";
import { getDataset, lockDataset } from "../../datasets/datasets.ts";
import { storeImport } from "../../datasets/import-cases.ts";
import { inlineCases } from "../../datasets/reading/source.ts";
import type { CaseSource } from "../../datasets/reading/types.ts";
import type { Db } from "../../db/types.ts";
import type { Operator } from "../../operator/operator.ts";
import { ensureProject } from "../../projects/projects.ts";
import { suiteOfYaml } from "../../suites/definition.ts";
import { isAiSpec, keepsDigits } from "../../suites/suite-file.ts";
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
  notes: string[];
}

/** An AI Spec has its apps under `assistants`, and that may be under `spec`. */
function placeIn({ value }: YamlFile, path: Path): Path {
  if (!isAiSpec(value)) return path;
  const top = isRecord(value) && "spec" in value ? ["spec"] : [];
  return [...top, ...(path[0] === "apps" ? ["assistants", ...path.slice(1)] : path)];
}

/** Finds every fault in the file itself, before anything is stored. */
async function read({ name, text }: SuiteUpload): Promise<Read> {
  const file = new YamlFile(name, text, { keepsDigits });
  if (!isRecord(file.value))
    throw new UserError(`${name} is not a suite, which has "apps", nor an AI Spec, which has "assistants".`);
  const { definition, typed, notes } = suiteOfYaml(file);
  const locate = (...problems: Problem[]): UserError =>
    file.error(...problems.map(({ path, message }) => ({ path: placeIn(file, path), message })));
  const problems = unportablePartsOf(definition);
  if (problems.length > 0) throw locate(...problems);
  // With no folder, code and files are refused. The judge is found when the tests are run.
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
  return { definition, rest: Object.fromEntries(others), source, notes };
}

interface Entry {
  name: string;
  definition: Record<string, unknown>;
  app?: App;
  fault?: string;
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
    return { name, definition, fault: error.message };
  }
}

/** Stores a suite's or an AI Spec's apps as versions and its cases in a dataset, all or nothing. */
export async function importSuite(db: Db, operator: Operator, upload: SuiteUpload): Promise<AppImport> {
  const { definition: suite, rest, source, notes } = await read(upload);
  const project = await db.tx((tx) => ensureProject(tx, upload.project));
  const entries: Entry[] = [];
  for (const app of suite.apps) entries.push(await entryOf(db, operator, project.id, app));
  const isRepeated = (index: number): boolean =>
    entries.slice(index + 1).some(({ name }) => name === entries[index]?.name);
  const lost = entries.find(({ fault }, index) => fault && isRepeated(index));
  if (lost)
    throw new UserError(
      `${upload.name} lists ${lost.name} twice, and the first cannot be stored. ${lost.fault}`,
    );
  if (suite.project && suite.project !== project.name)
    notes.push(`The file names the project "${suite.project}". It was imported into "${project.name}".`);
  if (Object.keys(suite.providers).length > 0)
    notes.push(
      'Its "providers" are kept for export. Here, models are called only through the server\'s own.',
    );

  return db.tx(async (tx) => {
    const name = suite.name ?? nameSchema.catch("suite").parse(upload.name.replace(/(\.eval)?\.\w+$/, ""));
    const dataset =
      isRecord(suite.cases) && "dataset" in suite.cases
        ? await getDataset(tx, project.id, suite.cases.dataset)
        : await lockDataset(tx, project.id, name);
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
      const version = app && (await ensureAppVersion(tx, project.id, entry.name, app.definition));
      if (app) await storeKnowledge(tx, project.id, app);
      stored.push({ ...entry, version });
    }
    const members = stored.map(
      ({ name, version }, index): Member => ({
        name,
        ...(isRepeated(index) && { version: version?.number }),
      }),
    );
    for (const { name, definition, version } of stored) {
      await keepSuite(tx, (await ensureApp(tx, project.id, name)).id, {
        definition,
        appVersionId: version?.id ?? null,
        datasetId: dataset.id,
        suite: rest,
        members: members.length > 1 ? members : null,
      });
    }
    return {
      apps: stored.map(({ name, version, fault }) => ({ name, version: version?.number ?? null, fault })),
      dataset: dataset.name,
      cases: { added, changed, unchanged, others },
      notes,
    };
  });
}
