import { and, desc, eq, isNull, sql } from "drizzle-orm";
import { type AppOf, kindOfApp } from "../../../shared/apps/app.ts";
import { askingKeys, isJudge, type NamedCheck, nameChecks } from "../../../shared/checks/check.ts";
import { type CaseContent, type CaseVariables, variablesOf } from "../../../shared/datasets/case.ts";
import { UserError } from "../../../shared/errors.ts";
import type { AppPreview } from "../../../shared/feedback/promotion.ts";
import { versionLabel } from "../../../shared/format.ts";
import { isMessages } from "../../../shared/messages.ts";
import { isBlank, textOf, valueAt } from "../../../shared/values.ts";
import { compileRequest } from "../../apps/http/request.ts";
import { modelApp } from "../../apps/model/app.ts";
import { appTables } from "../../apps/tables.ts";
import type { AppCall } from "../../apps/types.ts";
import { DefinitionScope } from "../../base/definition-scope.ts";
import { Environment } from "../../base/environment.ts";
import { listedReach } from "../../base/reach.ts";
import { compileValue } from "../../checks/check-value.ts";
import { type AttachmentContents, attachmentContents } from "../../datasets/attachments/for-runs.ts";
import { datasetTables, type StoredDataset } from "../../datasets/tables.ts";
import { holdsText } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { namesJudge, withModelOf } from "../../runs/frozen-models.ts";
import { runTables } from "../../runs/tables.ts";

// What a run would do with a case, by the code that runs use. Nothing is called, and no environment is read.

const SCOPE = new DefinitionScope({ locate: ({ message }) => new UserError(message) });

/** The newest version of each app in the dataset's last batch of runs. */
async function lastApps(db: Reader, { id, projectId }: StoredDataset) {
  const { runs } = runTables(db);
  const { apps, appVersions } = appTables(db);
  const ofDataset = and(eq(runs.projectId, projectId), eq(runs.datasetId, id), isNull(runs.rescoredFrom));
  const lastBatch = db
    .select({ id: runs.batchId })
    .from(runs)
    .where(ofDataset)
    .orderBy(desc(runs.number))
    .limit(1);
  const rows = await db
    .select({ run: runs, app: apps.name, version: appVersions.number, definition: appVersions.definition })
    .from(runs)
    .innerJoin(appVersions, eq(appVersions.id, runs.appVersionId))
    .innerJoin(apps, eq(apps.id, appVersions.appId))
    .where(and(ofDataset, eq(runs.batchId, lastBatch)))
    .orderBy(appVersions.number, runs.number);
  return [...new Map(rows.map((row) => [row.app, row])).values()];
}
type LastApp = Awaited<ReturnType<typeof lastApps>>[number];

async function modelRequest(
  definition: AppOf<"model">,
  variables: CaseVariables,
  attachments: AttachmentContents,
): Promise<unknown> {
  const setup = {
    scope: SCOPE,
    folder: "",
    environment: new Environment({}),
    providers: () => undefined,
    reach: listedReach([]),
  };
  let request: unknown;
  const chat = async ({ shown }: { shown: unknown }) => {
    request = shown;
    return { text: "", toolCalls: [], reply: {} };
  };
  const call = { history: [], attachments, models: { chat } } as unknown as AppCall;
  await (await modelApp(definition, setup)).answer(variables, call);
  return request;
}

function httpRequest({ http }: AppOf<"http">, variables: CaseVariables): unknown {
  // The address may be all one `${NAME}`, which stays unexpanded here.
  const scheme = /^https?:/i.test(http.url) ? "" : "http://";
  const requestOf = compileRequest({ ...http, url: scheme + http.url }, SCOPE);
  const { method, url, body } = requestOf(
    variables,
    { history: [], repeat: 0 } as unknown as AppCall,
    "show",
  );
  return { method, url: url.slice(scheme.length), body };
}

async function requestOf(
  { definition }: LastApp,
  variables: CaseVariables,
  attachments: AttachmentContents,
): Promise<unknown> {
  // A Nunjucks template is code, which only the operator's command line may run.
  if ("model" in definition && definition.template_language !== "nunjucks")
    return modelRequest(definition as AppOf<"model">, variables, attachments);
  if ("http" in definition) return httpRequest(definition as AppOf<"http">, variables);
  if ("recorded" in definition && valueAt(variables, String(definition.recorded)) === undefined)
    throw new UserError(`It reads its answers from the column "${definition.recorded}".`);
  return variables;
}

function filledValue(check: NamedCheck, item: CaseContent, variables: CaseVariables): unknown {
  const { ids = [], tags = [] } = check.only ?? {};
  const isMeant =
    [ids].flat().includes(variables.id) || [tags].flat().some((tag) => item.tags.includes(String(tag)));
  if (check.only && !isMeant) return null;
  const [key] = askingKeys(check);
  // A scorer of an SDK's has only a name.
  if (!key) return true;
  const source = key.endsWith("correct") && check[key] === true ? "{{ expected }}" : check[key];
  const isTemplate = !/promptfoo_|group$|module$|command$/.test(key);
  const value = isTemplate ? compileValue(source, SCOPE)(variables) : source;
  return [value].flat().every(isBlank) ? null : value;
}

function judgeWarning({ run, definition, ...app }: LastApp, item: CaseContent): string | undefined {
  const needsJudge = item.checks.some((check) => isJudge(check) && check.model === undefined);
  if (!needsJudge || namesJudge(run)) return undefined;
  const outcome = withModelOf(definition).model
    ? `${versionLabel(app)} will judge its own answer, and may go easy on it. Words that the answer should mention are a surer test`
    : `this case will be an error for ${versionLabel(app)}. Clear the expected behaviour, or ask whoever runs the tests to choose a judge`;
  return `No judge model is set, so ${outcome}.`;
}

/** Each passage opens with its source's name, which a tool's own message does not repeat. */
function lacksContext(request: unknown, { columns: { context } }: CaseContent): boolean {
  const sent = JSON.stringify(request);
  const passages = textOf(context).split("\n\n");
  return passages.some(
    (passage) => !sent.includes(JSON.stringify(passage.replace(/^\[.*?\] /, "")).slice(1, -1)),
  );
}

async function holdsChat(db: Reader, { id }: StoredDataset): Promise<boolean> {
  const { caseRevisions } = datasetTables(db);
  const { seq, datasetId, toVersion, content } = caseRevisions;
  const found = await db
    .select({ seq })
    .from(caseRevisions)
    .where(and(eq(datasetId, id), isNull(toVersion), holdsText(db, sql`${content}`, '"role":')))
    .limit(1);
  return found.length > 0;
}

export interface Rehearsal {
  apps: AppPreview[];
  warnings: string[];
}

/** Gives the function that tries a case on the apps and checks of the dataset's last run. */
export async function rehearser(
  db: Reader,
  dataset: StoredDataset | undefined,
): Promise<(item: CaseContent) => Promise<Rehearsal>> {
  const last = dataset ? await lastApps(db, dataset) : [];
  if (!dataset || last.length === 0) {
    const warning =
      "No judge model is known, as this dataset has not been run. Whoever runs it may need to choose one, to judge the expected behaviour.";
    return async ({ checks }) => ({ apps: [], warnings: checks.some(isJudge) ? [warning] : [] });
  }
  const attachments = attachmentContents(db, dataset.projectId);
  let knowsChats: boolean | undefined;

  return async (item) => {
    const variables = variablesOf(await attachments.withTexts({ id: "new", ...item }), dataset.names);
    const warnings: (string | undefined)[] = [];
    const apps: AppPreview[] = [];
    for (const one of last) {
      const { app, version, run, definition } = one;
      const warn = (what: string, error: unknown): null => {
        if (!(error instanceof UserError)) throw error;
        warnings.push(`${what} will give an error. ${error.message}`);
        return null;
      };
      const request = await requestOf(one, variables, attachments).catch((error) =>
        warn(versionLabel(one), error),
      );
      const ofSuite = run.checks.map((check) => check.definition);
      const own = nameChecks(
        item.checks,
        ofSuite.map(({ name }) => name),
      );
      const checks = [...ofSuite, ...own].map((check) => {
        const about = { name: check.name, ofCase: own.includes(check) };
        try {
          return { ...about, value: filledValue(check, item, variables) };
        } catch (error) {
          return { ...about, value: warn(`The check "${check.name}"`, error) };
        }
      });
      const kind = kindOfApp(definition);
      apps.push({ app, version, kind, runNumber: run.number, request, checks });

      warnings.push(judgeWarning(one, item));
      if (checks.every(({ value }) => value === null))
        warnings.push("No check will score this case, so reviews will decide whether it is fixed.");
      if (kind === "model" && request !== null && lacksContext(request, item))
        warnings.push(
          `${versionLabel(one)} will not see what was looked up for the original answer. Ask whoever edits the app to put the case's "context" column in its instructions.`,
        );
      if (["function", "module", "http"].includes(kind) && isMessages(item.input)) {
        knowsChats ??= await holdsChat(db, dataset);
        if (!knowsChats)
          warnings.push(
            `This is the dataset's first chat, so ${versionLabel(one)} will get a list of messages in place of one question. Tell whoever looks after its code.`,
          );
      }
      if (kind === "function" && ofSuite.length > 0 && isBlank(item.expected))
        warnings.push(
          "The case has no expected answer, so any check that compares with one will fail it. Write one if you can.",
        );
    }
    return { apps, warnings: [...new Set(warnings)].filter((warning) => warning !== undefined) };
  };
}
