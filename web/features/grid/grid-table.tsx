import { defaultRangeExtractor, type Range, useVirtualizer } from "@tanstack/react-virtual";
import { type CSSProperties, memo, type ReactNode, useCallback, useEffect, useRef } from "react";
import { leadPage } from "../../../shared/datasets/attachment-types.ts";
import type { RunDetail } from "../../../shared/runs/run.ts";
import { CaseCell } from "./case-cell.tsx";
import { RowContext, type RowState } from "./contexts.ts";
import styles from "./grid-table.module.css";
import { RunCell } from "./run-cell.tsx";
import { RunHeader } from "./run-header.tsx";
import type { GridState } from "./use-grid-controls.ts";
import type { Row } from "./use-grid-rows.ts";

const ONE_LINE_ROW_PX = 56;

export type RowRange = [first: number, last: number];

interface RowCellsProps extends RowState {
  row: Row;
  runs: RunDetail[];
}

const RowCells = memo(function RowCells({ row, runs, ...state }: RowCellsProps): ReactNode {
  return (
    <RowContext value={state}>
      <th scope="row">
        <CaseCell row={row} />
      </th>
      {runs.map((run) => (
        <td key={run.id}>
          <RunCell row={row} run={run} />
        </td>
      ))}
    </RowContext>
  );
});

interface GridTableProps {
  state: GridState;
  runs: RunDetail[];
  rows: Row[];
  total: number;
  onRangeChange: (range: RowRange) => void;
  /** Shown below the rows. */
  children: ReactNode;
}

export function GridTable({ state, runs, rows, total, onRangeChange, children }: GridTableProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const { cursor, place, isDrawerOpen, expandedCases } = state;
  const cursorRow = place?.row;

  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.caseId ?? index, [rows]),
    estimateSize: () => ONE_LINE_ROW_PX,
    overscan: 6,
    useFlushSync: false,
    // The cursor's row stays mounted, so that scrolling loses neither the focus nor a half-written comment.
    rangeExtractor: useCallback(
      (range: Range) => {
        const indexes = new Set([...defaultRangeExtractor(range), cursorRow ?? range.startIndex]);
        return [...indexes].sort((a, b) => a - b);
      },
      [cursorRow],
    ),
  });
  const items = virtualizer.getVirtualItems();
  const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
  useEffect(() => onRangeChange([startIndex, endIndex]), [onRangeChange, startIndex, endIndex]);

  return (
    <div
      ref={scroller}
      className={styles.scroller}
      data-beside-drawer={isDrawerOpen}
      data-pages={rows.some((row) => leadPage(row.attachments))}
      style={{ "--runs": runs.length } as CSSProperties}
    >
      <table aria-label="Answers by case and run" aria-rowcount={total + 1} className={styles.table}>
        <thead>
          <tr aria-rowindex={1} className={styles.row}>
            <th scope="col">Case</th>
            {runs.map((run) => (
              <th key={run.id} scope="col">
                <RunHeader run={run} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody style={{ height: virtualizer.getTotalSize() }}>
          {items.map(({ key, index, start }) => {
            const row = rows[index];
            return (
              <tr
                key={key}
                ref={virtualizer.measureElement}
                data-index={index}
                aria-rowindex={index + 2}
                className={styles.row}
                style={{ top: start }}
              >
                {row && (
                  <RowCells
                    row={row}
                    runs={runs}
                    cursorLogId={index === cursorRow ? cursor?.logId : undefined}
                    expanded={expandedCases.includes(row.caseId)}
                    isDrawerOpen={isDrawerOpen}
                  />
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
      <div className={styles.below}>{children}</div>
    </div>
  );
}
