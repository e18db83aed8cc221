import { ChevronDown } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { LIMITS } from "../../../shared/limits.ts";
import type { QueueCounts, QueueRun } from "../../../shared/review/queue.ts";
import { useRuns } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { Menu, MenuChoice, MenuItem, MenuLabel, MenuSeparator } from "../../ui/menu.tsx";
import { type Segment, Segments } from "../../ui/segments.tsx";
import { Faint, Time } from "../../ui/text.tsx";
import { describeRun, titleOf } from "./naming.ts";
import styles from "./toolbar.module.css";
import { type Mode, useReviewView } from "./use-review-view.ts";

function modesOf({ waiting, second, disputed, rejected }: QueueCounts): Segment<Mode>[] {
  return [
    { value: "queue", label: "Queue", count: waiting, hint: "Answers that nobody has reviewed" },
    {
      value: "failures",
      label: "Failures",
      count: rejected + disputed,
      hint: "Rejected answers, counted by tag",
    },
    {
      value: "second",
      label: "Second opinion",
      count: second,
      hint: "Answers that only others have reviewed",
    },
    { value: "disagreements", label: "Disagreements", count: disputed, hint: "Answers with a split verdict" },
    { value: "audit", label: "Audit", hint: "A random sample of one run" },
    {
      value: "ab",
      label: "Blind A/B",
      hint: "Choose between two runs' answers, without knowing whose they are",
    },
  ];
}

function RunChoices({ shown }: { shown: QueueRun[] }): ReactNode {
  const { data: choices, error, hasNextPage, fetchNextPage } = useRuns(useProject());
  const [{ mode, runs }, changeView] = useReviewView();
  const isSingle = mode === "audit";
  const chosen = runs || isSingle ? shown.map(({ id }) => id) : [];

  function toggle(id: string): void {
    const ids = chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id];
    changeView({ runs: isSingle ? id : ids.join(",") });
  }

  if (!choices) return <MenuLabel>{error?.message ?? "Loading runs…"}</MenuLabel>;
  return (
    <>
      {!isSingle && (
        <>
          <MenuChoice checked={!runs} onSelect={() => changeView({ runs: undefined })}>
            The latest runs of each suite
          </MenuChoice>
          <MenuSeparator />
        </>
      )}
      {choices.map((run) => (
        <MenuChoice
          key={run.id}
          staysOpen={!isSingle}
          checked={chosen.includes(run.id)}
          disabled={!chosen.includes(run.id) && chosen.length >= LIMITS.runsInGrid}
          onSelect={() => toggle(run.id)}
        >
          <span className={styles.choice}>
            {titleOf(run)}
            <small>
              Run {run.number} · {run.dataset} · <Time value={run.createdAt} />
            </small>
          </span>
        </MenuChoice>
      ))}
      {hasNextPage && (
        <MenuItem staysOpen onSelect={() => fetchNextPage()}>
          Show older runs
        </MenuItem>
      )}
    </>
  );
}

function RunMenu({ shown }: { shown: QueueRun[] }): ReactNode {
  const [{ mode, runs }] = useReviewView();
  const [only] = shown;
  const named =
    only && shown.length === 1 ? describeRun(only) : `Runs ${shown.map(({ number }) => number).join(", ")}`;
  return (
    <Menu
      trigger={
        <Button variant="quiet" className={styles.runs}>
          <span>
            <Faint>From</Faint> {runs || mode === "audit" ? named : "the latest runs"}
          </span>
          <ChevronDown />
        </Button>
      }
    >
      <RunChoices shown={shown} />
    </Menu>
  );
}

export function Toolbar({ counts, shown }: { counts: QueueCounts; shown: QueueRun[] }): ReactNode {
  const [{ mode, runs }, changeView] = useReviewView();
  const toolbar = useRef<HTMLDivElement>(null);
  // On a phone the row scrolls, and a link may open a mode at its far end.
  useEffect(() => {
    toolbar.current
      ?.querySelector("[aria-checked=true]")
      ?.scrollIntoView({ block: "nearest", inline: "center" });
  }, []);
  return (
    <div ref={toolbar} className={styles.toolbar}>
      <Segments
        label="Way of reviewing"
        options={modesOf(counts)}
        value={mode}
        onChange={(mode) => changeView({ mode })}
      />
      {mode !== "ab" && <RunMenu shown={shown} />}
      {mode === "ab" && runs && (
        <Button variant="quiet" onClick={() => changeView({ runs: undefined })}>
          Choose other runs
        </Button>
      )}
    </div>
  );
}
