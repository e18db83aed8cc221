import { Handshake, Tags } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { formatCount, formatRate, plural } from "../../../../shared/format.ts";
import type { QueueCounts, TagCounts } from "../../../../shared/review/queue.ts";
import { useTagCounts } from "../../../api/queue.ts";
import { useProject } from "../../../paths.ts";
import { Button } from "../../../ui/button.tsx";
import page from "../../../ui/page.module.css";
import { EmptyState, Pending } from "../../../ui/states.tsx";
import { ReviewingProvider } from "../../review/reviewing.tsx";
import desk from "../desk.module.css";
import { SwayNote } from "../sway-note.tsx";
import { useReviewView } from "../use-review-view.ts";
import styles from "./findings.module.css";
import { ReviewedList, UndoButton } from "./reviewed-list.tsx";

function Findings({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  const [{ runs }] = useReviewView();
  return (
    <ReviewingProvider>
      <div className={desk.scroller}>
        <div className={page.page}>
          <div className={styles.summary}>
            <div>
              <p>{summary}</p>
              {summary && <SwayNote runs={runs} />}
            </div>
            <UndoButton />
          </div>
          {children}
        </div>
      </div>
    </ReviewingProvider>
  );
}

export function Disagreements({ counts: { disputed } }: { counts: QueueCounts }): ReactNode {
  const [{ runs }, changeView] = useReviewView();
  const summary = disputed > 0 && (
    <>
      <strong>Reviewers disagree on {plural(disputed, "answer")}.</strong> Each stays out of every rate until
      one side changes its verdict.
    </>
  );
  return (
    <Findings summary={summary}>
      {disputed > 0 ? (
        <ReviewedList query={{ runs, filter: "disputed" }} />
      ) : (
        <EmptyState
          icon={Handshake}
          title="No disagreements"
          description="An answer appears here when one reviewer approves it and another rejects it."
        >
          <Button onClick={() => changeView({ mode: "second" })}>Give a second opinion</Button>
        </EmptyState>
      )}
    </Findings>
  );
}

function TagBars({ counts: { answers: all, untagged, tags } }: { counts: TagCounts }): ReactNode {
  const [{ tag: chosen }, changeView] = useReviewView();
  const bars = untagged > 0 ? [...tags, { tag: "", answers: untagged }] : tags;
  return (
    <ul aria-label="Failure tags" className={styles.bars}>
      {bars.map(({ tag, answers }) => (
        <li key={tag}>
          <button
            type="button"
            aria-pressed={tag === chosen}
            data-untagged={tag === ""}
            style={{ "--share": `${(100 * answers) / all}%` } as CSSProperties}
            onClick={() => changeView({ tag: tag === chosen ? undefined : tag })}
          >
            <span>{tag || "No tag"}</span>
            <i />
            <strong>{formatCount(answers)}</strong>
            <small>{formatRate(answers / all)}</small>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function Failures({ disputed }: { disputed: number }): ReactNode {
  const [{ runs, tag }, changeView] = useReviewView();
  const { data: counts, error, refetch } = useTagCounts(useProject(), runs);
  if (!counts) return <Pending error={error} onRetry={refetch} />;

  const { answers, tags } = counts;
  const [top] = tags;
  const summary = answers > 0 && (
    <>
      <strong>{plural(answers, "answer")} rejected</strong>
      {disputed > 0 && `, ${formatCount(disputed)} of them disputed`}.{" "}
      {top
        ? `The most common failure is “${top.tag}”, in ${plural(top.answers, "answer")}.`
        : "Tag them to see what goes wrong most."}
    </>
  );
  return (
    <Findings summary={summary}>
      {answers > 0 ? (
        <>
          {top && <TagBars counts={counts} />}
          {tag !== undefined && (
            <div className={styles.summary}>
              <h2>{tag ? `Tagged “${tag}”` : "Without a tag"}</h2>
              <Button small variant="quiet" onClick={() => changeView({ tag: undefined })}>
                Show all
              </Button>
            </div>
          )}
          <ReviewedList
            query={{ runs, filter: tag === "" ? "untagged" : "rejected", tag: tag || undefined }}
          />
        </>
      ) : (
        <EmptyState
          icon={Tags}
          title="No answer has been rejected"
          description="Tag answers as you reject them, and this page counts the kinds of failure."
        >
          <Button onClick={() => changeView({ mode: "queue" })}>Go to the queue</Button>
        </EmptyState>
      )}
    </Findings>
  );
}
