import { type ReactNode, useState } from "react";
import { formatCost, formatDuration } from "../../../shared/format.ts";
import type { Log } from "../../../shared/log.ts";
import type { Standing } from "../../../shared/review.ts";
import type { ResultStatus } from "../../../shared/run.ts";
import type { Score } from "../../../shared/score.ts";
import { DrawerSection } from "../../ui/drawer.tsx";
import { isMarkdown, ModelText, PlainText } from "../../ui/model-text.tsx";
import { Segments } from "../../ui/segments.tsx";
import { Notice } from "../../ui/states.tsx";
import { Facts, Faint } from "../../ui/text.tsx";
import { ReviewList } from "../review/standing.tsx";
import { answerText } from "./answer-text.ts";
import styles from "./log.module.css";
import { StatusMark } from "./status-mark.tsx";
import { Steps } from "./steps.tsx";
import { describeUsage } from "./usage.ts";

const VIEWS = [
  { value: "formatted", label: "Formatted" },
  { value: "exact", label: "Exact" },
];

function AnswerSection({ log }: { log: Log }): ReactNode {
  const [view, setView] = useState("formatted");
  const text = answerText(log);
  const choice = isMarkdown(text) && (
    <Segments small label="View" options={VIEWS} value={view} onChange={setView} />
  );
  return (
    <DrawerSection title="Answer" actions={choice}>
      {log.error === null ? (
        <div className={styles.answer}>
          {view === "exact" ? <PlainText text={text} /> : <ModelText text={text} />}
        </div>
      ) : (
        <Notice tone="warn">{log.error}</Notice>
      )}
    </DrawerSection>
  );
}

function statusOf({ error, passed }: Score): ResultStatus {
  if (error) return "error";
  if (passed === null) return "unscored";
  return passed ? "passed" : "failed";
}

function ChecksSection({ log }: { log: Log }): ReactNode {
  const scores = log.scores.filter(({ source }) => source === "check" || source === "api");
  return (
    <DrawerSection title="Checks">
      {scores.length === 0 && <Faint>No check scored this answer.</Faint>}
      {scores.map((score) => (
        <div key={`${score.source} ${score.name}`} className={styles.score}>
          <StatusMark status={statusOf(score)} />
          <p>
            <strong>{score.name}</strong> {score.ofCase && <Faint>(this case's own) </Faint>}
            {score.reason ?? score.value}
          </p>
        </div>
      ))}
    </DrawerSection>
  );
}

/** All that a log holds from its answer on. `standing` may be newer than the log's own. */
export function LogSections({ log, standing }: { log: Log; standing: Standing | null }): ReactNode {
  const tokens = describeUsage(log.usage);
  return (
    <>
      <AnswerSection log={log} />
      <ChecksSection log={log} />
      {log.error === null && (
        <DrawerSection title="Reviews">
          <ReviewList standing={standing} />
        </DrawerSection>
      )}
      <DrawerSection title="Usage">
        <Facts
          facts={[
            ["Tokens", tokens ?? <Faint>Not counted</Faint>],
            ["Cost", log.cost === null ? <Faint key="cost">Unknown</Faint> : formatCost(log.cost)],
            ["Latency", log.latencyMs !== null && formatDuration(log.latencyMs)],
            ["Reply", log.cached && "From the cache or a recording"],
          ]}
        />
      </DrawerSection>
      {log.steps.length > 0 && (
        <DrawerSection title="Steps">
          <Steps steps={log.steps} />
        </DrawerSection>
      )}
    </>
  );
}
