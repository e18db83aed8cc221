import { FlexRender, type Row as TableRow, useTable } from "@tanstack/react-table";
import { defaultRangeExtractor, type Range, useVirtualizer } from "@tanstack/react-virtual";
import { type CSSProperties, memo, type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { leadPage } from "../../../shared/datasets/attachment-types.ts";
import type { RunDetail } from "../../../shared/runs/run.ts";
import { columnsFor, features, RunsContext } from "./columns.tsx";
import { RowContext, type RowState } from "./contexts.ts";
import styles from "./grid-table.module.css";
import type { GridState } from "./use-grid-controls.ts";
import type { Row } from "./use-grid-rows.ts";

const ONE_LINE_ROW_PX = 56;
/** More than the height that a phone then folds away, or the room gained would scroll the rows back to the top. */
const SCROLLED_PX = 280;

export type RowRange = [first: number, last: number];

const RowCells = memo(function RowCells({
  row,
  ...state
}: RowState & { row: TableRow<typeof features, Row> }): ReactNode {
  return (
    <RowContext value={state}>
      {row.getAllCells().map((cell, column) =>
        column === 0 ? (
          <th key={cell.id} scope="row">
            <FlexRender cell={cell} />
          </th>
        ) : (
          <td key={cell.id}>
            <FlexRender cell={cell} />
          </td>
        ),
      )}
    </RowContext>
  );
});

interface GridTableProps {
  state: GridState;
  /** The same runs for as long as it is mounted. */
  runs: RunDetail[];
  rows: Row[];
  total: number;
  onRangeChange: (range: RowRange) => void;
  /** Shown below the rows. */
  children: ReactNode;
}

export function GridTable({ state, runs, rows, total, onRangeChange, children }: GridTableProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [columns] = useState(() => columnsFor(runs.map(({ id }) => id)));
  const table = useTable({ features, columns, data: rows, getRowId: (row) => row.caseId });
  const tableRows = table.getRowModel().rows;
  const { cursor, place, isDrawerOpen, expandedCases } = state;
  const cursorRow = place?.row;
  const [isScrolled, setScrolled] = useState(false);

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
    <RunsContext value={runs}>
      <div
        ref={scroller}
        className={styles.scroller}
        data-beside-drawer={isDrawerOpen}
        data-scrolled={isScrolled}
        onScroll={({ currentTarget }) =>
          setScrolled(currentTarget.scrollTop > (isScrolled ? 0 : SCROLLED_PX))
        }
        data-pages={rows.some((row) => leadPage(row.attachments))}
        style={{ "--runs": runs.length } as CSSProperties}
      >
        <table aria-label="Answers by case and run" aria-rowcount={total + 1} className={styles.table}>
          <thead>
            {table.getHeaderGroups().map((group) => (
              <tr key={group.id} aria-rowindex={1} className={styles.row}>
                {group.headers.map((header) => (
                  <th key={header.id} scope="col">
                    <FlexRender header={header} />
                  </th>
                ))}
              </tr>
            ))}
          </thead>
          <tbody style={{ height: virtualizer.getTotalSize() }}>
            {items.map(({ key, index, start }) => {
              const row = tableRows[index];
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
                      cursorLogId={index === cursorRow ? cursor?.logId : undefined}
                      expanded={expandedCases.includes(row.id)}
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
    </RunsContext>
  );
}
