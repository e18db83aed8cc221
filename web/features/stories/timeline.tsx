import { Flag, FlaskConical, Link2, type LucideIcon, ScanEye, ThumbsDown } from "lucide-react";
import type { ReactNode } from "react";
import type { Permission } from "../../../shared/access/roles.ts";
import type { Story, StoryEvent } from "../../../shared/feedback/case-story.ts";
import { clip } from "../../../shared/values.ts";
import { gridPath, useProject } from "../../paths.ts";
import { Badge, Faint, Time, type Tone } from "../../ui/text.tsx";
import { LinkIf } from "../access/session.tsx";
import { logPath } from "../inbox/paths.ts";
import styles from "./stories.module.css";
import { describeEvent, headlineOf, LOOKS } from "./words.ts";

export function StoryBadge({ story }: { story: Story }): ReactNode {
  const { icon: Icon, tone } = LOOKS[story.state];
  return (
    <Badge tone={tone}>
      <Icon /> {headlineOf(story)}
    </Badge>
  );
}

interface Moment {
  icon: LucideIcon;
  tone: Tone;
  title: string;
  to?: string;
  /** What its page needs, where that is more than the inbox does. */
  needs?: Permission;
  aside?: string | null;
  detail?: string | null;
  time: string;
}

function momentsOfLog(project: string, log: Story["logs"][number]): Moment[] {
  const { logId, attached, author, promotedAt, reports } = log;
  const to = logPath(project, logId);
  const reported = reports.map(
    ({ source, by, powerUser, comment, correction, createdAt }): Moment => ({
      icon: source === "flag" ? Flag : source === "check" ? ScanEye : ThumbsDown,
      tone: "neutral",
      title: source === "flag" ? "Flagged" : "Reported",
      to,
      needs: "read",
      aside:
        by && `by ${source === "check" ? `the live check “${by}”` : by}${powerUser ? ", a power user" : ""}`,
      detail: [comment && `“${comment}”`, correction && `Should have said: ${correction}`]
        .filter(Boolean)
        .join("\n"),
      time: createdAt,
    }),
  );
  const [icon, title] = attached ? ([Link2, "Attached"] as const) : ([FlaskConical, "Promoted"] as const);
  return [
    ...reported,
    { icon, tone: "neutral", title, to, needs: "read", aside: author && `by ${author}`, time: promotedAt },
  ];
}

const NOTES: Partial<Record<StoryEvent["kind"], string>> = {
  unreproduced: "It has never failed, so its checks may not catch what was reported.",
  unreviewed: "No check scores it, so a review decides.",
};

function momentOfEvent(project: string, caseId: string, event: StoryEvent): Moment {
  const { kind, by, runId, runNumber, logId, reason, createdAt } = event;
  return {
    ...LOOKS[kind],
    title: describeEvent(event),
    to: `${gridPath(project, [{ id: runId, number: runNumber }])}&${new URLSearchParams({ case: caseId, log: logId })}`,
    aside: `run ${runNumber}${by === "reviews" && kind !== "unreviewed" ? ", by review" : ""}`,
    detail: reason ?? NOTES[kind],
    time: createdAt,
  };
}

/** From the first complaint to the last run. Each moment leads to its log or its answer. */
export function Timeline({ story }: { story: Story }): ReactNode {
  const project = useProject();
  const moments = [
    ...story.logs.flatMap((log) => momentsOfLog(project, log)),
    ...story.events.map((event) => momentOfEvent(project, story.caseId, event)),
  ].sort((a, b) => a.time.localeCompare(b.time));
  return (
    <ol aria-label="Story" className={styles.timeline}>
      {moments.map(({ icon: Icon, tone, title, to = "", needs = "browse", aside, detail, time }, index) => (
        <li key={index} data-tone={tone}>
          <span className={styles.dot}>
            <Icon />
          </span>
          <p>
            <LinkIf may={needs} to={to} className={styles.moment}>
              {title}
            </LinkIf>{" "}
            <Faint>{aside}</Faint>
          </p>
          <Time value={time} />
          {detail && <p className={styles.detail}>{clip(detail, 400)}</p>}
        </li>
      ))}
      {story.events.length === 0 && (
        <li data-tone="neutral">
          <span className={styles.dot}>
            <LOOKS.waiting.icon />
          </span>
          <Faint>The next run of {story.dataset} includes it.</Faint>
        </li>
      )}
    </ol>
  );
}
