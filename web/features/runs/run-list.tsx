import { ArrowRight, Columns3, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { plural, stageOf } from "../../../shared/format.ts";
import { LIMITS } from "../../../shared/limits.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { gridPath, useProject } from "../../paths.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import layout from "../../ui/layout.module.css";
import { Faint, Time } from "../../ui/text.tsx";
import styles from "./run-list.module.css";
import { RunRow } from "./run-row.tsx";
import { StoppedNotice } from "./stopped-notice.tsx";

type Batch = [Run, ...Run[]];

/** Newest batch first, each in its suite's order. The last is held back where the next page may add to it. */
export function batchesOf(runs: Run[], morePages: boolean): Batch[] {
  const batches = new Map<string, Batch>();
  for (const run of runs) batches.set(run.batchId, [run, ...(batches.get(run.batchId) ?? [])]);
  return [...batches.values()].slice(0, morePages && batches.size > 1 ? -1 : undefined);
}

function BatchHeader({ batch }: { batch: Batch }): ReactNode {
  const [{ dataset, total, repeats, createdAt, commit, tags }] = batch;
  return (
    <div className={styles.header}>
      <h2>{dataset}</h2>
      <Faint>
        {plural(total / repeats, "case")}
        {tags.length > 0 && ` ${stageOf(tags)}`}
        {repeats > 1 && ` × ${repeats} repeats`} · <Time value={createdAt} />
        {commit && ` · ${commit.slice(0, 7)}`}
      </Faint>
      <Button asChild small>
        <Link to={gridPath(useProject(), batch)}>
          {batch.length > 1 ? "Open side by side" : "Open"}
          <ArrowRight />
        </Link>
      </Button>
    </div>
  );
}

export function RunList({ batches }: { batches: Batch[] }): ReactNode {
  const project = useProject();
  const [selectedIds, setSelectedIds] = useState<string[]>([]);
  const selected = batches.flat().filter(({ id }) => selectedIds.includes(id));
  const dataset = selected[0]?.dataset;
  const hasRoom = selected.length < LIMITS.runsInGrid;

  function toggle({ id }: Run): void {
    setSelectedIds((ids) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]));
  }

  return (
    <>
      {batches.map((batch) => (
        <section key={batch[0].batchId} className={layout.frame}>
          <BatchHeader batch={batch} />
          <ul>
            {batch.map((run) => (
              <RunRow
                key={run.id}
                run={run}
                selected={selected.includes(run)}
                selectable={selected.includes(run) || (hasRoom && (dataset ?? run.dataset) === run.dataset)}
                onToggle={() => toggle(run)}
              />
            ))}
          </ul>
          <StoppedNotice runs={batch} />
        </section>
      ))}
      {dataset !== undefined && (
        <section aria-label="Selected runs" className={styles.selection}>
          <span>
            {plural(selected.length, "run")} of {dataset}
            {!hasRoom && <Faint>, the most that fit</Faint>}
          </span>
          <Button asChild variant="primary">
            <Link to={gridPath(project, selected)}>
              <Columns3 />
              {selected.length > 1 ? "Open side by side" : "Open"}
            </Link>
          </Button>
          <IconButton icon={X} label="Clear selection" onClick={() => setSelectedIds([])} />
        </section>
      )}
    </>
  );
}
