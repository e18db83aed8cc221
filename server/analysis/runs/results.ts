import { and, desc, eq, gte, inArray, lt, max } from "drizzle-orm";
import type { Score } from "../../../shared/checks/score.ts";
import type { ResultStatus } from "../../../shared/runs/run.ts";
import { isBlank, textOf } from "../../../shared/values.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { only, type Reader } from "../../db/types.ts";
import { scoresOf } from "../../logs/logs.ts";
import { logTables } from "../../logs/tables.ts";
import { operation, type Store } from "../../projects/store.ts";
import { reviewScores, standingsOf } from "../../review/standing.ts";
import { type OfRun, runAt } from "../../runs/operations.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";

/** A line of `export run`. */
export interface RunResult {
  caseId: string;
  repeat: number;
  logId: string;
  input: unknown;
  expected: unknown;
  output: unknown;
  status: ResultStatus;
  scores: Score[];
  error: string | null;
  toolCalls?: { name: string; arguments: unknown }[];
  columns: Record<string, unknown>;
  tags: string[];
  cached: boolean;
  latencyMs: number | null;
  cost: number | null;
  usage: { inputTokens: number | null; outputTokens: number | null };
}

const RESULTS_PER_READ = 100;

/** The whole results of a few cases, from the position `first` on. */
async function resultsFrom(db: Reader, run: StoredRun, first: number) {
  const { results } = runTables(db);
  const { logs } = logTables(db);
  const { caseRevisions } = datasetTables(db);
  const isOfRun = eq(results.runId, run.id);
  const { last } = only(
    await db
      .select({ last: max(results.position) })
      .from(results)
      .where(isOfRun),
  );
  const stride = Math.ceil(RESULTS_PER_READ / run.repeats);

  const items: RunResult[] = [];
  const rows = await db
    .select({ result: results, log: logs, content: caseRevisions.content })
    .from(results)
    .innerJoin(logs, and(eq(logs.projectId, run.projectId), eq(logs.id, results.logId)))
    .innerJoin(caseRevisions, eq(caseRevisions.seq, results.revision))
    .where(and(isOfRun, gte(results.position, first), lt(results.position, first + stride)))
    .orderBy(results.position, results.caseId, results.repeat);
  const scores = await scoresOf(
    db,
    run.projectId,
    rows.map(({ log }) => log.id),
  );
  const standings = await standingsOf(
    db,
    run.projectId,
    rows.map(({ result }) => result),
  );
  for (const { result, log, content } of rows) {
    const { caseId, repeat, logId, status, cached, latencyMs, cost, inputTokens, outputTokens } = result;
    const toolCalls = log.steps
      .filter(({ kind }) => kind === "tool")
      .map(({ name, input }) => ({ name, arguments: input }));
    items.push({
      ...{
        caseId,
        repeat,
        logId,
        input: log.input,
        expected: content.turns.at(-1)?.expected ?? content.expected,
      },
      ...{
        output: log.output,
        status,
        scores: [...(scores.get(logId) ?? []), ...reviewScores(standings.get(logId))],
      },
      ...{
        error: log.error,
        ...(toolCalls.length > 0 && { toolCalls }),
        columns: log.variables,
        tags: content.tags,
      },
      ...{ cached, latencyMs, cost, usage: { inputTokens, outputTokens } },
    });
  }
  return { items, next: first + stride <= (last ?? -1) ? first + stride : null };
}

export const readResults = operation(
  "read",
  "read-results",
  async (place, { run, first }: OfRun & { first: number }) =>
    resultsFrom(place.db, await runAt(place, run), first),
);

/** Every result of a run, whole, in case order. */
export async function* resultsOfRun(store: Store, { id }: StoredRun): AsyncGenerator<RunResult> {
  for (let first: number | null = 0; first !== null; ) {
    const page: Awaited<ReturnType<typeof resultsFrom>> = await store.call(readResults, { run: id, first });
    yield* page.items;
    first = page.next;
  }
}

/** What a case without an input goes by: its description, or else its columns. */
export function titleOfColumns(columns: Record<string, unknown>): string {
  const given = Object.entries(columns).filter(([, value]) => !isBlank(value));
  const described = given.find(([name]) => name.toLowerCase() === "description");
  return described
    ? textOf(described[1])
    : given.map(([name, value]) => `${name}: ${textOf(value)}`).join(", ");
}

function shownInput(input: unknown, preview: string, columns: Record<string, unknown>): string {
  return (input === null && !columns.attachments && titleOfColumns(columns)) || preview;
}

/** Previews of these cases' inputs in a run, each with its case's id. */
export async function inputsOf(db: Reader, run: StoredRun, caseIds: string[]): Promise<[string, string][]> {
  const { results } = runTables(db);
  const { logs } = logTables(db);
  const rows = await db
    .select({ id: results.caseId, input: logs.input, preview: logs.inputPreview, columns: logs.variables })
    .from(results)
    .innerJoin(logs, and(eq(logs.projectId, run.projectId), eq(logs.id, results.logId)))
    .where(and(eq(results.runId, run.id), inArray(results.caseId, caseIds), eq(results.repeat, 0)));
  return rows.map(({ id, input, preview, columns }) => [id, shownInput(input, preview, columns)]);
}

export interface Failure {
  caseId: string;
  input: string;
  output: string;
  status: ResultStatus;
  reason: string | null;
}

/** Previews of a run's first failures and errors, starting with those of the cases in `first`. */
export async function firstFailures(
  db: Reader,
  run: { id: string },
  projectId: number,
  limit: number,
  first: string[] = [],
): Promise<Failure[]> {
  const { results } = runTables(db);
  const { logs } = logTables(db);
  const rows = await db
    .select({
      caseId: results.caseId,
      input: logs.input,
      preview: logs.inputPreview,
      columns: logs.variables,
      output: logs.outputPreview,
      status: results.status,
      reason: results.reason,
    })
    .from(results)
    .innerJoin(logs, and(eq(logs.projectId, projectId), eq(logs.id, results.logId)))
    .where(and(eq(results.runId, run.id), inArray(results.status, ["failed", "error"])))
    .orderBy(
      ...(first.length > 0 ? [desc(inArray(results.caseId, first))] : []),
      results.repeat,
      results.position,
    )
    .limit(limit);
  return rows.map(({ input, preview, columns, ...row }) => ({
    ...row,
    input: shownInput(input, preview, columns),
  }));
}
