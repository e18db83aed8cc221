import { and, countDistinct, eq, inArray, min, not, or, sql } from "drizzle-orm";
import type { FailedCase, RunThemeDetail, ThemeBasis, Themes } from "../../shared/live/theme.ts";
import { PREVIEW_LENGTH } from "../../shared/messages.ts";
import { clip } from "../../shared/values.ts";
import { titleOfColumns } from "../analysis/runs/results.ts";
import { giveWay } from "../base/pace.ts";
import { chunksOf, groupBy } from "../db/queries.ts";
import { only, type Reader } from "../db/types.ts";
import { logTables } from "../logs/tables.ts";
import { runTables, type StoredRun } from "../runs/tables.ts";
import { type Found, findThemes, MOST_ITEMS } from "./find.ts";
import type { Entry } from "./grouping/grouping.ts";
import { withoutNumbers } from "./grouping/terms.ts";
import { PROBLEM_LENGTH, RECURRING } from "./inbox-texts.ts";
import type { ThemeSetup } from "./models.ts";
import { groupWith, largestFirst, themeOf } from "./themes.ts";

async function failedChecks(db: Reader, projectId: number, logIds: string[]): Promise<Map<string, string>> {
  const { scores } = logTables(db);
  const problems = new Map<string, string>();
  for (const some of chunksOf(logIds, 500)) {
    const rows = await db
      .select({ logId: scores.logId, name: scores.name, reason: scores.reason })
      .from(scores)
      .where(
        and(
          eq(scores.projectId, projectId),
          inArray(scores.logId, some),
          eq(scores.source, "check"),
          not(scores.informational),
          or(scores.error, eq(scores.passed, false)),
        ),
      )
      .orderBy(scores.seq);
    for (const [logId, own] of groupBy(rows, (row) => row.logId)) {
      const lines = own.map(({ name, reason }) => (reason ? `${name}: ${reason}` : name));
      problems.set(logId, clip(lines.join("\n"), PROBLEM_LENGTH));
    }
    await giveWay();
  }
  return problems;
}

/** A case counts once, by the first of its repeats that did not pass. */
async function failedCases(db: Reader, run: StoredRun): Promise<{ total: number; items: FailedCase[] }> {
  const { results } = runTables(db);
  const { logs } = logTables(db);
  const isFailure = and(eq(results.runId, run.id), inArray(results.status, ["failed", "error"]));
  const firsts = db
    .select({ caseId: results.caseId, repeat: min(results.repeat).as("first_repeat") })
    .from(results)
    .where(isFailure)
    .groupBy(results.caseId)
    .as("firsts");
  const rows = await db
    .select({
      logId: results.logId,
      caseId: results.caseId,
      status: results.status,
      input: logs.inputPreview,
      columns: sql`case when ${logs.inputPreview} = '' then ${logs.variables} end`.mapWith(logs.variables),
      output: logs.outputPreview,
      reason: results.reason,
    })
    .from(results)
    .innerJoin(firsts, and(eq(firsts.caseId, results.caseId), eq(firsts.repeat, results.repeat)))
    .innerJoin(logs, and(eq(logs.projectId, run.projectId), eq(logs.id, results.logId)))
    .where(isFailure)
    .orderBy(results.position)
    .limit(MOST_ITEMS);
  const { total } = only(
    await db
      .select({ total: countDistinct(results.caseId) })
      .from(results)
      .where(isFailure),
  );
  const logIds = rows.map(({ logId }) => logId);
  const problems = await failedChecks(db, run.projectId, logIds);
  const items = rows.map(({ reason, status, columns, ...row }): FailedCase => {
    const problem = problems.get(row.logId) ?? reason;
    const input = row.input || clip(titleOfColumns(columns ?? {}), PREVIEW_LENGTH);
    return { ...row, input, status: status === "error" ? status : "failed", problem };
  });
  return { total, items };
}

/** What a reason quotes of the answer or the case counts only where it recurs, as `does not contain "refund"` may. */
function problemEntries(items: FailedCase[]): Entry[] {
  const uses = groupBy(items, ({ problem }) => problem);
  return items.map(({ logId, problem }) => {
    const recurs = (uses.get(problem)?.length ?? 0) >= RECURRING;
    return { logId, text: (recurs ? problem : problem?.replace(/"(?:[^"\\]|\\.)*"/g, '"…"')) ?? "" };
  });
}

async function groupFailures(
  setup: ThemeSetup,
  run: StoredRun,
  chosen: ThemeBasis | undefined,
  { mayRetry = false } = {},
): Promise<{ by: ThemeBasis; total: number; found: Found; shown: Map<string, FailedCase> }> {
  const { total, items } = await failedCases(setup.db, run);
  const problems = problemEntries(items);
  // Where all fail for one reason, such as a wrong number, only the questions can tell them apart.
  const reasons = new Set(problems.map(({ text }) => withoutNumbers(text)));
  const by = chosen ?? (reasons.size > 1 ? "problem" : "topic");
  const entries = by === "problem" ? problems : items.map(({ logId, input }) => ({ logId, text: input }));
  const shown = new Map(items.map((item) => [item.logId, item]));
  return { by, total, found: await findThemes(setup, entries, mayRetry), shown };
}

export async function runThemes(setup: ThemeSetup, run: StoredRun, chosen?: ThemeBasis): Promise<Themes> {
  const { by, total, found, shown } = await groupFailures(setup, run, chosen, { mayRetry: true });
  const themes = largestFirst(found.groups.map((group) => themeOf(group, shown)));
  return { by, total, grouped: shown.size, ...found.method, themes };
}

export async function runTheme(
  setup: ThemeSetup,
  run: StoredRun,
  { id, by }: { id: string; by?: ThemeBasis },
): Promise<RunThemeDetail> {
  const { found, shown } = await groupFailures(setup, run, by);
  const theme = themeOf(groupWith(found, id), shown);
  return { ...theme, cases: theme.logIds.flatMap((logId) => shown.get(logId) ?? []) };
}
