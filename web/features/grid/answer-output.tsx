import { type ReactNode, use } from "react";
import type { GridResult } from "../../../shared/analysis/grid.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { useLog } from "../../api/logs.ts";
import { useProject } from "../../paths.ts";
import { WordDiff } from "../../ui/diff.tsx";
import { ModelText, PlainText } from "../../ui/model-text.tsx";
import { answerText } from "../logs/answer-text.ts";
import styles from "./cells.module.css";
import { PairContext } from "./contexts.ts";
import type { Row } from "./use-grid-rows.ts";

interface TextProps {
  result: GridResult;
  whole: boolean;
  children: (text: string) => ReactNode;
}

function WithWholeText({ result, children }: TextProps): ReactNode {
  const { data: log, error } = useLog(useProject(), result.logId);
  return (
    <>
      {children(log ? answerText(log) : result.output)}
      {error && !log && <p className={styles.fault}>The rest could not be loaded. {error.message}</p>}
    </>
  );
}

function WithText(props: TextProps): ReactNode {
  const { result, whole, children } = props;
  return whole && result.truncated ? <WithWholeText {...props} /> : children(result.output);
}

interface AnswerOutputProps {
  row: Row;
  run: Run;
  result: GridResult;
  expanded: boolean;
}

/** An answer's text. In a diff, it is set against the most frequent answer of the run that it is compared with. */
export function AnswerOutput({ row, run, result, expanded }: AnswerOutputProps): ReactNode {
  const { pair, diff } = use(PairContext);
  if (result.answerKey === null) return <PlainText text={result.reason ?? "No answer"} />;

  const side = diff && pair ? pair.findIndex(({ id }) => id === run.id) : -1;
  const other = row.cells
    .find(({ runId }) => runId === pair?.[1 - side]?.id)
    ?.results.find(({ answerKey }) => answerKey !== null);
  return (
    <WithText result={result} whole={expanded}>
      {(own) =>
        other ? (
          <WithText result={other} whole={expanded}>
            {(theirs) =>
              side === 0 ? (
                <WordDiff before={own} after={theirs} side="before" />
              ) : (
                <WordDiff before={theirs} after={own} side="after" />
              )
            }
          </WithText>
        ) : (
          <ModelText text={own} />
        )
      }
    </WithText>
  );
}
