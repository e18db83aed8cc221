import { ChevronDown } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { QueueCounts, QueueRun } from "../../../shared/review/queue.ts";
import { Button } from "../../ui/button.tsx";
import { Menu, MenuChoice, MenuSeparator } from "../../ui/menu.tsx";
import { type Segment, Segments } from "../../ui/segments.tsx";
import { Faint } from "../../ui/text.tsx";
import { describeRun } from "../runs/naming.ts";
import { RunChoices } from "../runs/run-choices.tsx";
import styles from "./desk.module.css";
import type { Mode } from "./paths.ts";
import { useReviewView } from "./use-review-view.ts";
import { WriteCaseButton } from "./write-case.tsx";

/** Those in which a reviewer gives verdicts, without seeing anyone else's. */
function givingModes({ waiting, second }: QueueCounts): Segment<Mode>[] {
  return [
    { value: "queue", label: "Queue", count: waiting, hint: "Answers that nobody has reviewed" },
    {
      value: "second",
      label: "Second opinion",
      count: second,
      hint: "Answers that only others have reviewed",
    },
    { value: "audit", label: "Audit", hint: "A random sample of one run" },
    {
      value: "ab",
      label: "Blind A/B",
      hint: "Choose between two runs' answers, without knowing whose they are",
    },
  ];
}

/** Those that show everyone's verdicts. */
function readingModes({ disputed, rejected }: QueueCounts): Segment<Mode>[] {
  return [
    {
      value: "failures",
      label: "Failures",
      count: rejected + disputed,
      hint: "Rejected answers, counted by tag",
      startsGroup: true,
    },
    { value: "disagreements", label: "Disagreements", count: disputed, hint: "Answers with a split verdict" },
  ];
}

function SourceMenu({ shown }: { shown: QueueRun[] }): ReactNode {
  const [{ mode, runs }, changeView] = useReviewView();
  const single = mode === "audit";
  const chosenIds = runs || single ? shown.map(({ id }) => id) : [];
  const [only] = shown;
  const named =
    only && shown.length === 1 ? describeRun(only) : `runs ${shown.map(({ number }) => number).join(", ")}`;

  function toggle({ id }: { id: string }): void {
    const ids = chosenIds.includes(id) ? chosenIds.filter((other) => other !== id) : [...chosenIds, id];
    changeView({ runs: single ? id : ids.join() || undefined });
  }

  return (
    <Menu
      trigger={
        <Button variant="quiet" className={styles.runs}>
          <span>
            <Faint>From</Faint> {chosenIds.length > 0 ? named : "the latest runs"}
          </span>
          <ChevronDown />
        </Button>
      }
    >
      {!single && (
        <>
          <MenuChoice checked={!runs} onSelect={() => changeView({ runs: undefined })}>
            The latest runs of each suite
          </MenuChoice>
          <MenuSeparator />
        </>
      )}
      <RunChoices chosenIds={chosenIds} single={single} onToggle={toggle} />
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
        options={[...givingModes(counts), ...readingModes(counts)]}
        value={mode}
        onChange={(mode) => changeView({ mode })}
      />
      <div className={styles.write}>
        <WriteCaseButton variant="quiet" />
      </div>
      {mode !== "ab" && <SourceMenu shown={shown} />}
      {mode === "ab" && runs && (
        <Button variant="quiet" onClick={() => changeView({ runs: undefined })}>
          Choose other runs
        </Button>
      )}
    </div>
  );
}
