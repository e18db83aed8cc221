import { ArrowUpRight, Flag, ScanEye, ThumbsDown } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { InboxItem, Report } from "../../../shared/feedback/inbox.ts";
import { plural } from "../../../shared/format.ts";
import type { Log } from "../../../shared/logs/log.ts";
import { isMessages } from "../../../shared/messages.ts";
import { usePromotionPreview } from "../../api/inbox.ts";
import { useLogs } from "../../api/log-list.ts";
import { useLog } from "../../api/logs.ts";
import { useProject } from "../../paths.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { ModelText, PlainText } from "../../ui/model-text.tsx";
import { Notice, Pending } from "../../ui/states.tsx";
import { Badge, Mark, Time } from "../../ui/text.tsx";
import { May, useMay } from "../access/session.tsx";
import { BLANK_CASE } from "../datasets/editor/draft.ts";
import { Correction, PowerBadge } from "../feedback/marks.tsx";
import { answerText } from "../logs/answer-text.ts";
import { originOf } from "../logs/naming.ts";
import { Steps } from "../logs/steps/steps.tsx";
import card from "../queue/card.module.css";
import { Earlier, Part, Question } from "../queue/question.tsx";
import styles from "./inbox.module.css";
import { logPath } from "./paths.ts";
import { FIRST_DATASET } from "./promotion/use-promotion.ts";

export function ReportMark({ report }: { report: Report | undefined }): ReactNode {
  if (report?.source === "flag") return <Mark icon={Flag} tone="warn" label="Flagged" />;
  if (report?.source === "check") return <Mark icon={ScanEye} tone="bad" label="Failed a live check" />;
  return <Mark icon={ThumbsDown} tone="bad" label="Thumbs down" />;
}

function ReportView({ report }: { report: Report }): ReactNode {
  const { source, by, powerUser, comment, correction, createdAt } = report;
  return (
    <li className={styles.report}>
      <div className={styles.reporter}>
        <ReportMark report={report} />
        <strong>{by ?? (source === "flag" ? "Flagged" : "A user")}</strong>
        {powerUser && <PowerBadge />}
        {source === "review" && <Badge>Reviewer</Badge>}
        {source === "check" && <Badge>Live check</Badge>}
        <Time value={createdAt} />
      </div>
      {comment && <PlainText text={comment} />}
      {correction && <Correction text={correction} />}
    </li>
  );
}

/** What the user saw: no system prompt, and no call of a tool that was answered on the way. */
function asSeen(log: Log): Log {
  const steps = log.steps.filter(({ output }) => output === undefined);
  if (!isMessages(log.input)) return { ...log, steps };
  const asked = log.input.slice(0, log.input.findLastIndex(({ role }) => role === "user") + 1);
  const input = asked.filter(({ role }) => role !== "system" && role !== "developer");
  const last = log.input.at(-1);
  const output = log.output ?? (last?.role === "assistant" ? last.content : null);
  return { ...log, steps, output, input: input.length > 0 ? input : null };
}

/** The turns before a log that does not hold them itself, as its case would. */
function EarlierLogs({ log: { id, app, conversationId, createdAt } }: { log: Log }): ReactNode {
  const filter = [
    `conversationId = ${JSON.stringify(conversationId)}`,
    `app = ${JSON.stringify(app)}`,
    `createdAt <= "${createdAt}"`,
  ].join(" and ");
  const { data: newestFirst = [] } = useLogs(useProject(), { filter });
  const place = newestFirst.findIndex((one) => one.id === id);
  const earlier = place < 0 ? [] : newestFirst.slice(place + 1).filter(({ error }) => error === null);
  const messages = earlier.toReversed().flatMap(({ input, output }) => [
    { role: "user", content: input },
    { role: "assistant", content: output },
  ]);
  return messages.length > 0 && <Earlier messages={messages} />;
}

/** A reviewer may not search logs, so they get these turns from the case that the log would make. */
function EarlierInCase({ log }: { log: Log }): ReactNode {
  const key = { project: useProject(), dataset: FIRST_DATASET };
  const { data, isPlaceholderData } = usePromotionPreview(key, { logIds: [log.id] });
  const input = isPlaceholderData ? undefined : data?.[0]?.case.input;
  return isMessages(input) && input.length > 1 && <Earlier messages={input.slice(0, -1)} />;
}

/** The chat, and under it what was said of it. */
export function ReportCard({ item }: { item: InboxItem }): ReactNode {
  const project = useProject();
  const { data: log, error, refetch } = useLog(project, item.logId);
  const History = useMay("read") ? EarlierLogs : EarlierInCase;
  if (!log) return <Pending error={error} onRetry={refetch} />;
  const seen = asSeen(log);
  return (
    <article className={card.card}>
      <header className={card.about}>
        {log.app !== null && <span>{originOf(log)} ·</span>}
        <Time value={log.createdAt} />
        <May to="read">
          <Link to={logPath(project, log.id)} className={styles.link}>
            Open the log <ArrowUpRight />
          </Link>
        </May>
      </header>
      {log.conversationId !== null && !(isMessages(seen.input) && seen.input.length > 1) && (
        <History log={log} />
      )}
      <Question log={seen} item={{ id: log.id, ...BLANK_CASE }} />
      <Part label="Answer">
        {log.error === null ? (
          <div className={card.answer}>
            <ModelText text={answerText(seen)} />
          </div>
        ) : (
          <Notice tone="warn">{log.error}</Notice>
        )}
      </Part>
      <Part label="What was wrong">
        <ul className={styles.reports}>
          {item.reports.map((report, index) => (
            <ReportView key={index} report={report} />
          ))}
        </ul>
      </Part>
      {log.steps.length > 0 && (
        <Disclosure summary={`How it got there: ${plural(log.steps.length, "step")}`}>
          <Steps steps={log.steps} />
        </Disclosure>
      )}
    </article>
  );
}
