import type { InboxItem } from "../../shared/feedback/inbox.ts";
import type { ThemeBasis } from "../../shared/live/theme.ts";
import { clip } from "../../shared/values.ts";
import { mapGivingWay } from "../base/pace.ts";
import { groupBy } from "../db/queries.ts";
import type { Entry } from "./grouping/grouping.ts";
import { stemsOf, withoutNumbers, wordsIn } from "./grouping/terms.ts";

export const PROBLEM_LENGTH = 400;

/** A comment of these alone says that something is wrong, and not what. */
const GRUMBLES = new Set(
  stemsOf(
    wordsIn(`answer awful bad bot correct false good helpful inaccurate incorrect nonsense poor question reply
      response right rubbish stupid terrible true unhelpful useful useless work wrong`),
  ),
);
/** A problem that this many items have word for word comes from a button or a check, whatever the topic. */
export const RECURRING = 3;

export function problemOf({ reports }: InboxItem): string | null {
  const comments = new Set(reports.flatMap(({ comment }) => comment?.trim() || []));
  return clip([...comments].join("\n"), PROBLEM_LENGTH) || null;
}

/** The answer is never part of the text: an app's answers share their manner, whatever went wrong. */
export function entriesOf(items: InboxItem[], by: ThemeBasis): Promise<Entry[]> {
  const wording = (item: InboxItem): string => withoutNumbers(problemOf(item) ?? "").toLowerCase();
  const uses = groupBy(items, wording);
  return mapGivingWay(items, (item) => {
    const { logId, input } = item;
    const problem = problemOf(item) ?? "";
    if (by === "problem") return { logId, text: problem };
    const isStock = (uses.get(wording(item))?.length ?? 0) >= RECURRING;
    const addsTopic = !isStock && stemsOf(wordsIn(problem)).some((stem) => !GRUMBLES.has(stem));
    return { logId, text: addsTopic || input.trim() === "" ? `${input}\n${problem}`.trim() : input };
  });
}
