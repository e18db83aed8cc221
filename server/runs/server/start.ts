import { type CheckDefinition, nameChecks } from "../../../shared/checks/check.ts";
import { UserError } from "../../../shared/errors.ts";
import { type ServerRun, type ServerRunRequest, serverRunSchema } from "../../../shared/runs/server-run.ts";
import { knowledgeSeenBy } from "../../apps/knowledge.ts";
import { findVersion } from "../../apps/references.ts";
import { compileStored } from "../../apps/stored/compile.ts";
import type { App } from "../../apps/types.ts";
import { newShortId } from "../../base/identity.ts";
import { validated } from "../../base/schema-problems.ts";
import {
  type CaseSelection,
  listRevisions,
  newestOf,
  readRevisions,
  variableNames,
} from "../../datasets/cases.ts";
import { getDataset } from "../../datasets/datasets.ts";
import type { Reader, Tx } from "../../db/types.ts";
import type { JobContext } from "../../jobs/types.ts";
import { freezeModels, withModelOf } from "../frozen-models.ts";
import { insertRun, noCasesIn } from "../new-run.ts";
import type { StoredRun } from "../tables.ts";
import {
  isChosen,
  ownChecksOf,
  requireTags,
  selectedCases,
  sharesTag,
  tagsIn,
  tagsOfCases,
} from "../tags.ts";
import { compileScorer, readsEnvironment, type Scorer, type Scoring, type WantedCheck } from "./checks.ts";
import { insertChunks } from "./chunks.ts";
import { type EarlierChecks, earlierChecks } from "./earlier-checks.ts";
import { queueRun } from "./jobs.ts";
import { SERVER_RUNNER, type ServerRunSettings } from "./settings.ts";

type Context = Pick<JobContext, "db" | "operator" | "jobs">;

function parsed(given: ServerRunRequest): ServerRun {
  const data = validated(serverRunSchema, given);
  if (data.checks && data.checksFrom !== undefined)
    throw new UserError('Give either "checks" or "checksFrom".');
  // A check from a named suite would expand it.
  if (JSON.stringify(data.judge ?? {}).includes("${"))
    throw new UserError("judge: a request cannot read the environment. Write out the value of ${NAME}.");
  return data;
}

/** Tags that only checks have leave every case in. */
async function selectionOf(
  db: Reader,
  whole: CaseSelection,
  tags: string[],
  checks: CheckDefinition[],
): Promise<Required<CaseSelection>> {
  if (tags.length === 0) return { ...whole, tags: null };
  const ofCases = await tagsOfCases(db, whole);
  const known = new Set([...ofCases, ...checks.flatMap((check) => check.tags ?? [])]);
  // The cases are read whole only where a tag may be on one's own checks.
  if (!tags.every((tag) => sharesTag([tag], [...known])))
    for (const tag of await tagsIn(selectedCases(db, whole))) known.add(tag);
  requireTags(tags, [...known]);
  return { ...whole, tags: sharesTag(tags, ofCases) ? tags : null };
}

async function scorerOf(wanted: WantedCheck[], scoring: Scoring, earlier?: EarlierChecks): Promise<Scorer> {
  try {
    const scorer = await compileScorer(wanted, scoring);
    // Left as text, it would be another check under the same name.
    const needsSuite = wanted.find(
      ({ definition, mayBeOfSuite }) =>
        mayBeOfSuite && !scorer.suiteChecks.includes(definition.name) && readsEnvironment(definition),
    );
    if (needsSuite) throw new UserError(`The check "${needsSuite.definition.name}" reads the environment.`);
    return scorer;
  } catch (error) {
    if (!earlier || !(error instanceof UserError)) throw error;
    const remedy = "Start the server with --suite and the file that they came from, or use other checks.";
    throw new UserError(`The checks of run ${earlier.run.number} cannot be used. ${error.message} ${remedy}`);
  }
}

async function checkOwnChecks(
  db: Reader,
  revisions: number[],
  scorer: Scorer,
  tags: string[],
): Promise<void> {
  for await (const batch of readRevisions(db, revisions)) {
    for (const { case: item } of batch) {
      const own = ownChecksOf(item, tags);
      if (own.length > 0) await scorer.checksOfCase(item, own, ["checks"]);
    }
  }
}

/** Cases that set something up would trample on each other, as in any run. */
function concurrencyOf(app: App, asked: number | undefined): number | undefined {
  const own = app.concurrency ?? (app.setUp && 1);
  return own && asked ? Math.min(own, asked) : (own ?? asked);
}

/** Finds every fault that can be found beforehand, and gives the function that stores the run. */
async function planRun(
  { db, operator }: Pick<Context, "db" | "operator">,
  projectId: number,
  request: ServerRun,
): Promise<(tx: Tx) => Promise<StoredRun>> {
  const { repeats, timeout, retries, cache } = request;
  const dataset = await getDataset(db, projectId, request.dataset);
  const version = await findVersion(db, projectId, request.app);
  const variables = variableNames(dataset);
  const { app, providers, prices } = await compileStored(db, operator, projectId, version, { variables });

  const earlier = request.checks ? undefined : await earlierChecks(db, dataset, version.appId, request);
  const all =
    earlier?.checks ??
    nameChecks(request.checks ?? []).map((definition) => ({ definition, mayBeOfSuite: false }));
  const tags = [...new Set(request.tags?.map((tag) => tag.toLowerCase()))].sort();
  const selection = await selectionOf(
    db,
    newestOf(dataset),
    tags,
    all.map(({ definition }) => definition),
  );
  const judge = withModelOf(version.definition, request.judge ?? earlier?.judge);
  const chosen = all.filter(({ definition }) => isChosen(definition, tags));
  const scorer = await scorerOf(chosen, { operator, variables, providers, judge }, earlier);

  const revisions = await listRevisions(db, selection);
  if (revisions.length === 0) throw noCasesIn(dataset);
  await checkOwnChecks(db, revisions, scorer, tags);

  const settings: ServerRunSettings = {
    ...{ repeats, timeout, retries, cache, judge },
    concurrency: concurrencyOf(app, request.concurrency),
    ...(tags.length > 0 && { tags }),
    suiteChecks: scorer.suiteChecks,
  };
  const reachable = { ...operator.config.providers, ...version.setting?.providers };
  const models = freezeModels({ providers: reachable, prices, judge }, { environment: operator.environment });
  return async (tx) => {
    const run = await insertRun(tx, {
      ...{ projectId, repeats, settings, models, ...selection },
      checks: scorer.checks,
      name: request.name || null,
      batchId: request.batchId ?? newShortId(),
      appVersionId: version.id,
      knowledge: knowledgeSeenBy(app),
      total: revisions.length * repeats,
      runner: SERVER_RUNNER,
      replayed: false,
    });
    await insertChunks(tx, run, revisions);
    return run;
  };
}

/** What is missing or forbidden is named in the request's body, not by its address. */
function throwAsInvalid(error: unknown): never {
  throw error instanceof UserError && error.code !== "unavailable" ? new UserError(error.message) : error;
}

/** Throws what starting this run now would throw. */
export async function checkServerRun(
  context: Pick<Context, "db" | "operator">,
  projectId: number,
  request: ServerRunRequest,
): Promise<void> {
  await planRun(context, projectId, parsed(request)).catch(throwAsInvalid);
}

/** Stores a run for the server or its workers to execute. A fault that can be found beforehand is thrown, with nothing stored. */
export async function startServerRun(
  context: Context,
  projectId: number,
  request: ServerRunRequest,
): Promise<StoredRun> {
  const run = await planRun(context, projectId, parsed(request))
    .then((store) => context.db.tx(store))
    .catch(throwAsInvalid);
  // The run is stored, so if this is lost it is found within seconds all the same.
  queueRun(context.jobs, run.id).catch(() => {});
  return run;
}
