import type { StoryEvent, StoryState } from "../../../shared/feedback/case-story.ts";
import { groupBy } from "../../db/queries.ts";

/** How a case fared in one run, over its repeats. */
export type Appearance = Omit<StoryEvent, "kind"> & {
  batchId: string;
  outcome: "pass" | "fail" | "error" | "unreviewed";
};

/**
 * A suite may hold old versions of an app beside the newest. They fail in every batch, and that breaks nothing,
 * so an old version counts only the first time. `appearances` are of one app, oldest first.
 */
function withoutOldVersions(appearances: Appearance[]): Appearance[] {
  let newest = 0;
  return [...groupBy(appearances, ({ batchId }) => batchId).values()].flatMap((batch) => {
    const inOrder = batch.toSorted((a, b) => a.version - b.version);
    const counted = inOrder.filter(({ version }, index) => version > newest || index === inOrder.length - 1);
    newest = Math.max(newest, ...batch.map(({ version }) => version));
    return counted;
  });
}

const AFTER: Record<StoryState, Record<"pass" | "fail", Exclude<StoryState, "waiting">>> = {
  waiting: { pass: "unreproduced", fail: "failing" },
  unreproduced: { pass: "unreproduced", fail: "failing" },
  failing: { pass: "fixed", fail: "failing" },
  fixed: { pass: "passing", fail: "broken" },
  passing: { pass: "passing", fail: "broken" },
  broken: { pass: "fixed", fail: "broken" },
};

/** The story follows the app that was reported, or where that has not run the case, the one that ran it last. */
export function plotOf(
  appearances: Appearance[],
  reportedApp: string | null,
): { state: StoryState; events: StoryEvent[] } {
  const byApp = groupBy(appearances, ({ app }): string | null => app);
  const followed = byApp.get(reportedApp) ?? byApp.get(appearances.at(-1)?.app ?? null) ?? [];
  let state: StoryState = "waiting";
  const events: StoryEvent[] = [];
  let undecided: StoryEvent | undefined;
  for (const { outcome, batchId: _, ...appearance } of withoutOldVersions(followed)) {
    undecided = undefined;
    if (outcome === "error" || outcome === "unreviewed") {
      undecided = { kind: outcome, ...appearance };
      continue;
    }
    const kind: StoryEvent["kind"] & StoryState = AFTER[state][outcome];
    const last = events.at(-1);
    // A break is told by the run that began it. Any other stretch is told by its latest run.
    if (last?.kind === kind && kind !== "broken") events.pop();
    if (last?.kind !== "broken" || kind !== "broken") events.push({ kind, ...appearance });
    state = kind;
  }
  // An error is never a pass, so it is no ground for saying that a case still passes.
  if (undecided?.kind === "error" && state !== "failing" && state !== "broken") state = "waiting";
  return { state, events: undecided ? [...events, undecided] : events };
}
