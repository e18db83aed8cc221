import { setTimeout as sleep } from "node:timers/promises";
import { isJudge, nameChecks } from "../../../shared/checks/check.ts";
import type { Score } from "../../../shared/checks/score.ts";
import { type Case, variablesOf } from "../../../shared/datasets/case.ts";
import { messageOf, UserError } from "../../../shared/errors.ts";
import type { RunStart } from "../../../shared/runs/client-run.ts";
import { runSettingsSchema } from "../../../shared/runs/suite.ts";
import { DefinitionScope } from "../../base/definition-scope.ts";
import type { Environment } from "../../base/environment.ts";
import { compileChecks } from "../../checks/compile.ts";
import { scoreAll } from "../../checks/scoring.ts";
import { attachmentContents } from "../../datasets/attachments/for-runs.ts";
import { variableNames } from "../../datasets/cases.ts";
import type { Db } from "../../db/types.ts";
import { usageOfSteps } from "../../logs/usage.ts";
import { storedCache } from "../../models/cache.ts";
import { ModelClient } from "../../models/client.ts";
import { providerLookup } from "../../models/provider-lookup.ts";
import type { Attempt } from "../attempt.ts";
import { datasetOf } from "../runs.ts";
import type { StoredRun } from "../tables.ts";

/** What a case's own checks make of a client's answer. An SDK cannot apply them, and a promoted case may have no other. */
export async function scoreOwnChecks(
  db: Db,
  run: StoredRun,
  item: Case,
  attempt: Attempt,
  { repeat, environment }: { repeat: number; environment: Environment },
): Promise<Score[]> {
  const wanted = run.settings.caseChecks as RunStart["caseChecks"];
  if (!wanted || item.checks.length === 0 || attempt.error !== null) return [];
  const dataset = await datasetOf(db, run);
  // With no environment and no folder, a stored check can neither read a secret nor run code.
  const scope = new DefinitionScope({
    variables: variableNames(dataset),
    locate: ({ message }) => new UserError(message),
  });
  const setup = {
    scope,
    providers: providerLookup({}, scope, environment, {}),
    judge: { model: wanted.judge },
  };
  const attachments = attachmentContents(db, run.projectId);
  const variables = variablesOf(await attachments.withTexts(item), dataset.names);
  const subject = { ...attempt, variables, cost: usageOfSteps(attempt.steps).cost };
  const cache = storedCache(db, run.projectId);
  const { timeout, retries } = runSettingsSchema.parse({});
  const call = {
    ...{ repeat, retries, timeoutMs: timeout * 1000, signal: new AbortController().signal },
    pause: (ms: number) => sleep(ms),
    models: new ModelClient({ environment, prices: {}, cache }),
    attachments,
  };

  const scores: Score[] = [];
  for (const check of nameChecks(
    item.checks,
    run.checks.map(({ name }) => name),
  )) {
    try {
      if (isJudge(check) && !check.model && !wanted.judge)
        throw new UserError('This case has a judge check. Name a model for it with the "judge" option.');
      if (isJudge(check) && !environment.get("OPENAI_BASE_URL") && !environment.get("OPENAI_API_KEY"))
        throw new UserError(
          `The server applies this case's judge check. Start "thumbwheel serve" with OPENAI_API_KEY or OPENAI_BASE_URL.`,
        );
      scores.push(...(await scoreAll(await compileChecks([check], setup), subject, call)));
    } catch (error) {
      const { name, informational } = check;
      scores.push({
        name,
        source: "check",
        value: null,
        passed: null,
        reason: messageOf(error),
        error: true,
        informational,
      });
    }
  }
  await cache.flush();
  return environment.mask(scores).map((score) => ({ ...score, ofCase: true }));
}
