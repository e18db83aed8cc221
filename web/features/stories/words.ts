import {
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleX,
  type LucideIcon,
  TrendingDown,
  TriangleAlert,
} from "lucide-react";
import type { Story, StoryEvent, StoryPage, StoryState } from "../../../shared/feedback/case-story.ts";
import { formatCount, plural, versionLabel } from "../../../shared/format.ts";
import type { Tone } from "../../ui/text.tsx";

export const LOOKS: Record<StoryState | StoryEvent["kind"], { label: string; icon: LucideIcon; tone: Tone }> =
  {
    broken: { label: "Broken again", icon: TrendingDown, tone: "bad" },
    failing: { label: "Failing", icon: CircleX, tone: "bad" },
    waiting: { label: "Awaiting a result", icon: CircleDashed, tone: "neutral" },
    unreproduced: { label: "Never failed", icon: CircleHelp, tone: "neutral" },
    fixed: { label: "Fixed", icon: CircleCheck, tone: "good" },
    passing: { label: "Still passing", icon: CircleCheck, tone: "good" },
    error: { label: "Error", icon: TriangleAlert, tone: "warn" },
    unreviewed: { label: "Awaiting review", icon: CircleDashed, tone: "neutral" },
  };

/** `Fixed in tutor v4`. */
export function describeEvent(event: StoryEvent): string {
  const label = event.kind === "unreproduced" ? "Passing" : LOOKS[event.kind].label;
  return `${label} in ${versionLabel(event)}`;
}

/** Where a story stands, with the version that brought it there. */
export function headlineOf({ state, events }: Story): string {
  if (state === "unreproduced") return LOOKS[state].label;
  const event = state === "waiting" ? events.at(-1) : events.findLast(({ kind }) => kind === state);
  return event ? describeEvent(event) : "Awaiting a run";
}

export function totalOf(counts: StoryPage["counts"]): number {
  return Object.values(counts).reduce((sum, count) => sum + count);
}

/** `3 of 5 promoted cases are fixed, and 1 is broken again.` */
export function summaryOf(counts: StoryPage["counts"]): string {
  const { fixed, passing, broken } = counts;
  const verb = (count: number): string => (count === 1 ? "is" : "are");
  const again = broken > 0 ? `, and ${formatCount(broken)} ${verb(broken)} broken again` : "";
  const whole = plural(totalOf(counts), "promoted case");
  return `${formatCount(fixed + passing)} of ${whole} ${verb(totalOf(counts) === 1 ? 1 : fixed + passing)} fixed${again}.`;
}
