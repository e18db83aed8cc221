import { type ReactNode, useState } from "react";
import type { Log } from "../../../shared/logs/log.ts";
import type { Standing } from "../../../shared/review/review.ts";
import { DrawerSection } from "../../ui/drawer.tsx";
import { isMarkdown, ModelText, PlainText } from "../../ui/model-text.tsx";
import { Segments } from "../../ui/segments.tsx";
import { Notice } from "../../ui/states.tsx";
import { ReviewList } from "../review/standing.tsx";
import { answerText } from "./answer-text.ts";
import { ChecksSection } from "./checks-section.tsx";
import styles from "./log.module.css";
import { StepsSection } from "./steps/steps.tsx";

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

/** All that a log holds from its answer on. `standing` may be newer than the log's own. */
export function LogSections({ log, standing }: { log: Log; standing: Standing | null }): ReactNode {
  return (
    <>
      <AnswerSection log={log} />
      <ChecksSection scores={log.scores} />
      {log.error === null && (
        <DrawerSection title="Reviews">
          <ReviewList standing={standing} />
        </DrawerSection>
      )}
      <StepsSection log={log} opensFirst />
    </>
  );
}
