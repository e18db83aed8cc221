import { and, eq, inArray } from "drizzle-orm";
import type { Score } from "../../../shared/checks/score.ts";
import { turnsOf } from "../../../shared/datasets/dataset-story.ts";
import { UserError } from "../../../shared/errors.ts";
import { isMessages } from "../../../shared/messages.ts";
import type { Answer, App, AppCall } from "../../apps/types.ts";
import { CallError } from "../../base/calls.ts";
import { casesOf } from "../../datasets/cases.ts";
import { chunksOf, groupBy } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { scoresOf } from "../../logs/logs.ts";
import { logTables } from "../../logs/tables.ts";
import { operation, type Store } from "../../projects/store.ts";
import { type OfRun, runAt } from "../operations.ts";
import type { PendingCase } from "../store.ts";
import { runTables, type StoredResult, type StoredRun } from "../tables.ts";

export interface StoredAnswer {
  result: StoredResult;
  log: Omit<ReturnType<typeof logTables>["logs"]["$inferSelect"], "createdAt">;
  scores: Score[];
  /** The outputs that have not been given again yet: one for each turn. */
  outputs: unknown[];
  turns: number;
}

const RESULTS_PER_READ = 100;

/** In a conversation's log, each earlier answer follows the messages of its turn. */
function outputsOf({ input, output }: StoredAnswer["log"], { case: item }: PendingCase): unknown[] {
  let place = -1;
  const earlier = turnsOf(item)
    .slice(0, -1)
    .map((turn) => {
      place += (isMessages(turn.input) ? turn.input.length : 1) + 1;
      return isMessages(input) ? input[place]?.content : null;
    });
  return [...earlier, output];
}

function replay({ log, outputs, turns }: StoredAnswer, call: AppCall): Answer {
  if (log.error !== null) throw new CallError(log.error);
  const turn = turns - outputs.length + 1;
  const steps = log.steps.filter((step) => turns === 1 || step.turn === turn);
  for (const step of steps) call.step(step);
  // A conversation's time is stored as a whole, so a turn's is known only through its model calls.
  const times = steps.flatMap(({ kind, latencyMs }) => (kind === "model" ? (latencyMs ?? []) : []));
  const ofTurn = times.length > 0 ? times.reduce((total, time) => total + time) : null;
  return { output: outputs.shift(), latencyMs: turns === 1 ? log.latencyMs : ofTurn };
}

export const listAnswered = operation("read", "list-answered", async (place, { run }: OfRun) => {
  const { results } = runTables(place.db);
  const all = await place.db
    .select({ caseId: results.caseId })
    .from(results)
    .where(and(eq(results.runId, (await runAt(place, run)).id), eq(results.repeat, 0)))
    .orderBy(results.position);
  return all.map(({ caseId }) => caseId);
});

async function answersOf(db: Reader, run: StoredRun, caseIds: string[]) {
  const { results } = runTables(db);
  const { logs } = logTables(db);
  const rows = await db
    .select({ result: results, log: logs })
    .from(results)
    .innerJoin(logs, and(eq(logs.projectId, run.projectId), eq(logs.id, results.logId)))
    .where(and(eq(results.runId, run.id), inArray(results.caseId, caseIds)));
  const scores = await scoresOf(
    db,
    run.projectId,
    rows.map(({ log }) => log.id),
  );
  const cases = await casesOf(db, [...new Set(rows.map(({ result }) => result.revision))]);
  const byCase = groupBy(rows, ({ result }) => result.caseId);

  return caseIds.map((caseId) => {
    const repeats = byCase.get(caseId) ?? [];
    const { revision = 0, position = 0 } = repeats[0]?.result ?? {};
    const item = cases.get(revision);
    if (!item) throw new UserError(`Run ${run.number} was deleted while it was being re-scored.`);
    const pending = { case: item, revision, position, repeats: repeats.map(({ result }) => result.repeat) };
    const answers = repeats.map(({ result, log }): StoredAnswer => {
      const outputs = outputsOf(log, pending);
      return { result, log, outputs, turns: outputs.length, scores: scores.get(log.id) ?? [] };
    });
    return { pending, answers };
  });
}

export const readAnswers = operation(
  "read",
  "read-answers",
  async (place, { run, caseIds }: OfRun & { caseIds: string[] }) =>
    answersOf(place.db, await runAt(place, run), caseIds),
);

/** A run's answers, read a few at a time, and an app that gives each of them again. */
export class StoredAnswers {
  readonly #store: Store;
  readonly #run: StoredRun;
  readonly #held = new Map<string, StoredAnswer>();

  readonly app: App = {
    name: "stored answers",
    definition: {},
    concurrency: undefined,
    answer: async ({ id }, call) => replay(this.#find(id, call.repeat), call),
  };

  constructor(store: Store, run: StoredRun) {
    this.#store = store;
    this.#run = run;
  }

  #find(caseId: string, repeat: number): StoredAnswer {
    const answer = this.#held.get(`${repeat} ${caseId}`);
    if (!answer) throw new Error(`The answer to case ${caseId} has not been read.`);
    return answer;
  }

  /** Gives an answer for the last time. */
  take(caseId: string, repeat: number): StoredAnswer {
    const answer = this.#find(caseId, repeat);
    this.#held.delete(`${repeat} ${caseId}`);
    return answer;
  }

  /** Every case, with those of `first` ahead of the others. */
  async *cases(first: Set<string> = new Set()): AsyncGenerator<PendingCase> {
    const { id: run, repeats } = this.#run;
    const ids = await this.#store.call(listAnswered, { run });
    ids.sort((a, b) => Number(first.has(b)) - Number(first.has(a)));
    for (const caseIds of chunksOf(ids, Math.ceil(RESULTS_PER_READ / repeats))) {
      for (const { pending, answers } of await this.#store.call(readAnswers, { run, caseIds })) {
        for (const answer of answers) this.#held.set(`${answer.result.repeat} ${pending.case.id}`, answer);
        yield pending;
      }
    }
  }
}
