import { and, eq } from "drizzle-orm";
import { type JudgeEdit, MOST_EXAMPLES } from "../../../shared/analysis/calibration.ts";
import { judgeKindOf, type NamedCheck } from "../../../shared/checks/check.ts";
import type { JudgeExample } from "../../../shared/checks/judge.ts";
import type { Score } from "../../../shared/checks/score.ts";
import { variablesOf } from "../../../shared/datasets/case.ts";
import { turnsOf } from "../../../shared/datasets/dataset-story.ts";
import { UserError } from "../../../shared/errors.ts";
import { runSettingsSchema } from "../../../shared/runs/suite.ts";
import { listedProviders } from "../../apps/stored/listed.ts";
import { DefinitionScope } from "../../base/definition-scope.ts";
import { ENV_REFERENCE, type Environment } from "../../base/environment.ts";
import { newShortId } from "../../base/identity.ts";
import { compileChecks } from "../../checks/compile.ts";
import { exampleOf } from "../../checks/judges/examples.ts";
import { attachmentContents } from "../../datasets/attachments/for-runs.ts";
import { casesOf, variableNames } from "../../datasets/cases.ts";
import { type Db, only, type Reader } from "../../db/types.ts";
import { getLog } from "../../logs/logs.ts";
import { storedCache } from "../../models/cache.ts";
import { ModelClient } from "../../models/client.ts";
import type { Operator } from "../../operator/operator.ts";
import { databaseStore } from "../../projects/store.ts";
import { standingsOf } from "../../review/standing.ts";
import { Budget } from "../../runs/budget.ts";
import { frozenProviders } from "../../runs/frozen-models.ts";
import { scoreAgain, startRescoring } from "../../runs/rescore/rescoring.ts";
import { datasetOf, getRun } from "../../runs/runs.ts";
import { isCheckOfRequest } from "../../runs/server/settings.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";
import { checkNamed } from "./calibrate.ts";
import { reviewedAnswers } from "./reviewed-answers.ts";

const FROM_SUITE = "Edit the suite, and use thumbwheel rescore.";

/** The same reviewed answer as the judge would be shown it, with the reviewers' verdict and reason. */
async function exampleFrom(
  db: Reader,
  run: StoredRun,
  check: NamedCheck,
  logId: string,
  scope: DefinitionScope,
): Promise<JudgeExample> {
  const { results } = runTables(db);
  const [result] = await db
    .select()
    .from(results)
    .where(and(eq(results.runId, run.id), eq(results.logId, logId)));
  if (!result?.answerKey)
    throw new UserError(`Run ${run.number} has no answer with the log "${logId}".`, "not_found");
  const standing = (await standingsOf(db, run.projectId, [result])).get(logId);
  if (!standing || standing.verdict === "disputed")
    throw new UserError(
      `The answer to case ${result.caseId} cannot be an example until its reviewers give one verdict.`,
    );

  const log = await getLog(db, run.projectId, logId);
  const stored = only([...(await casesOf(db, [result.revision])).values()]);
  const item = await attachmentContents(db, run.projectId).withTexts(stored);
  const expected = item.turns.at(-1)?.expected ?? item.expected;
  const variables = variablesOf({ ...item, input: log.input, expected }, (await datasetOf(db, run)).names);
  const lastTurn = turnsOf(item).length;
  const steps = log.steps.filter(({ turn = lastTurn }) => turn === lastTurn);
  const example = exampleOf(check, { ...log, variables, steps }, scope);
  if (!example)
    throw new UserError(`The answer to case ${result.caseId} lacks the part that this judge reads.`);
  const reason = standing.reviews.find(({ comment }) => comment)?.comment;
  return { ...example, verdict: standing.verdict === "up" ? "pass" : "fail", ...(reason && { reason }) };
}

function reworded(check: NamedCheck, wording: string | undefined): NamedCheck {
  const key = (["judge", "not_judge"] as const).find((one) => one in check);
  if (wording === undefined || (key && wording === check[key]?.trim())) return check;
  if (!key)
    throw new UserError(`"${check.name}" is a ready judge, so it has no wording. It can take examples.`);
  if ([...wording.matchAll(ENV_REFERENCE)].some(([, escaped]) => !escaped))
    throw new UserError(
      `A wording sent in a request cannot read the environment. ${FROM_SUITE}`,
      "forbidden",
    );
  return { ...check, [key]: wording };
}

async function edited(
  db: Reader,
  run: StoredRun,
  check: NamedCheck,
  edit: JudgeEdit,
  scope: DefinitionScope,
): Promise<NamedCheck> {
  const { examples: given = [], ...rest } = reworded(check, edit.wording);
  const stray = edit.removeExamples.find((place) => place >= given.length);
  if (stray !== undefined) throw new UserError(`"${check.name}" has no example at place ${stray}.`);
  const examples = given.filter((_, place) => !edit.removeExamples.includes(place));
  for (const logId of new Set(edit.addExamples))
    examples.push(await exampleFrom(db, run, check, logId, scope));
  if (edit.addExamples.length > 0 && examples.length > MOST_EXAMPLES)
    throw new UserError(
      `A judge can be given at most ${MOST_EXAMPLES} examples here, as each is sent with every call.`,
    );
  return { ...rest, ...(examples.length > 0 && { examples }) };
}

/** A check also scores a conversation's earlier turns, under names of their own. */
function withFresh(old: Score[], fresh: Score[]): Score[] {
  const isSame = (a: Score, b: Score): boolean => a.name === b.name && a.source === b.source;
  return [
    ...old.map((score) => fresh.find((other) => isSame(score, other)) ?? score),
    ...fresh.filter((score) => !old.some((other) => isSame(score, other))),
  ];
}

/**
 * Starts a re-scoring in which one judge is changed. The other checks keep their scores, so no code runs, and
 * the judge is called where the run called it. A fault that can be found beforehand is thrown.
 */
export async function rescoreWithEdit(
  { db, project, operator }: { db: Db; project: string; operator: Operator },
  given: StoredRun,
  edit: JudgeEdit,
  ownEnvironment: Environment,
): Promise<{ run: StoredRun; finished: Promise<unknown> }> {
  const former = checkNamed(given, edit.check);
  // A re-scoring that stopped has the edit so far, but only the run behind it has every answer.
  const behind = given.status === "finished" ? null : given.rescoredFrom;
  const source = behind ? await getRun(db, given.projectId, behind.id) : given;
  if (!judgeKindOf(former.definition))
    throw new UserError(`"${former.name}" is not a judge that can be edited here. ${FROM_SUITE}`);
  if (former.definition.transform !== undefined)
    throw new UserError(
      `"${former.name}" has a transform, and a request may run no code. ${FROM_SUITE}`,
      "forbidden",
    );
  const dataset = await datasetOf(db, source);
  const scoping = {
    variables: variableNames(dataset),
    locate: ({ message }: { message: string }) =>
      new UserError(`"${former.name}" cannot be re-scored: ${message}.`),
  };
  // Examples are stored and shown, so they are made without the environment.
  const definition = await edited(db, given, former.definition, edit, new DefinitionScope(scoping));
  // Whoever holds a key wrote such a run's providers and checks, so it gets only what the operator has listed.
  const sent = given.models?.sent ?? source.models?.sent;
  const environment = sent ? operator.environment : ownEnvironment;
  const operatorsScope = new DefinitionScope({ ...scoping, environment });
  const scope = sent || isCheckOfRequest(given, former.name) ? new DefinitionScope(scoping) : operatorsScope;
  const providers = sent
    ? listedProviders(operator)
    : frozenProviders(given.models, operatorsScope, environment);
  const checks = await compileChecks([definition], { scope, providers, judge: former.basis?.judge });

  const reviewed = await reviewedAnswers(db, source.projectId, [source.id], former.definition);
  const { settings, replayed } = given;
  const models = given.models && { ...given.models, sent };
  const place = source.checks.findIndex(({ name }) => name === former.name);
  const all =
    place < 0
      ? [...source.checks, ...checks]
      : source.checks.map((check, index) => (index === place ? only(checks) : check));
  const run = await startRescoring(db, source, {
    checks: all,
    settings,
    models,
    replayed,
    runner: newShortId(),
  });
  const cache = storedCache(db, run.projectId);
  const budget = new Budget(models?.maxCost);
  const finished = scoreAgain(databaseStore(db, project, { isOperators: false }), {
    ...{ source, run, environment, names: dataset.names },
    settings: runSettingsSchema.strip().parse(settings),
    scorer: { checks, checksOfCase: async () => [] },
    models: new ModelClient({ environment, prices: models?.prices ?? {}, cache }),
    // Deleting the run stops it too.
    signal: budget.signal,
    merge(old, fresh) {
      // The answers and the other checks have been paid for already.
      budget.count({ steps: [], scores: fresh });
      return withFresh(old, fresh);
    },
    first: new Set(reviewed.map(({ caseId }) => caseId)),
  });
  return { run, finished };
}
