import { Archive, SearchX } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import type { CasePreview, DatasetDetail } from "../../../../shared/datasets/dataset.ts";
import { formatCount, plural } from "../../../../shared/format.ts";
import { useCases } from "../../../api/cases.ts";
import { Button } from "../../../ui/button.tsx";
import { Checkbox } from "../../../ui/fields.tsx";
import shapes from "../../../ui/layout.module.css";
import { EmptyState, Notice, Pending, ShowMore } from "../../../ui/states.tsx";
import { useShortcut } from "../../../ui/use-shortcut.ts";
import { May } from "../../access/session.tsx";
import { useDatasetKey } from "../paths.ts";
import { type CaseView, type ChangeView, writeView } from "../use-case-view.ts";
import { CaseRow, type Layout } from "./case-row.tsx";
import styles from "./case-table.module.css";
import { SelectionBar } from "./selection-bar.tsx";
import { useSelection } from "./use-selection.ts";

function layoutOf(cases: CasePreview[]): Layout {
  return {
    expected: cases.some(({ expected }) => expected !== null),
    columns: Object.keys(cases[0]?.columns ?? {}).filter((name) =>
      cases.some(({ columns }) => columns[name]),
    ),
    tags: cases.some(({ tags }) => tags.length > 0),
  };
}

function NoMatches({ view: { q, tag, show }, change }: Omit<CaseTableProps, "dataset">): ReactNode {
  if (q || tag) {
    return (
      <EmptyState
        icon={SearchX}
        title="No case matches"
        description="The search looks at every part of a case, and at its id."
      >
        <Button onClick={() => change({ q: undefined, tag: undefined })}>Clear the search</Button>
      </EmptyState>
    );
  }
  const [title, description] = {
    current: ["Every case is archived", "Restore some, or add new ones."],
    archived: [
      "No case is archived",
      "An archived case stays out of new runs, and can be restored from here.",
    ],
    unpulled: ["The file is up to date", "It holds every case as it is here."],
  }[show] as [string, string];
  return (
    <EmptyState icon={Archive} title={title} description={description}>
      <Button onClick={() => change({ show: show === "current" ? "archived" : "current" })}>
        Show {show === "current" ? "archived" : "current"} cases
      </Button>
    </EmptyState>
  );
}

interface CaseTableProps {
  dataset: DatasetDetail;
  view: CaseView;
  change: ChangeView;
}

export function CaseTable({ dataset, view, change }: CaseTableProps): ReactNode {
  const { open, ...filter } = view;
  const { data, error, refetch, isPlaceholderData, ...pages } = useCases(useDatasetKey(), filter);
  const { cases, total } = data ?? { cases: [], total: 0 };
  const selection = useSelection({ cases, total }, filter);
  const layout = useMemo(() => layoutOf(cases), [cases]);

  function step(by: number): void {
    const next = cases[open ? cases.findIndex(({ id }) => id === open.id) + by : 0];
    if (next) change({ open: { kind: "case", id: next.id } }, { replace: open !== null });
  }
  useShortcut("j", () => step(1));
  useShortcut("k", () => step(-1));
  const body = useRef<HTMLTableSectionElement>(null);
  useEffect(() => {
    if (open?.id) body.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [open?.id]);

  if (!data) return <Pending error={error} onRetry={refetch} />;
  if (total === 0) return <NoMatches view={view} change={change} />;

  const isAllTicked = selection.count >= cases.length;
  return (
    <>
      {error && <Notice tone="warn">This list may be out of date. {error.message}</Notice>}
      <div className={shapes.frame}>
        <table aria-label="Cases" aria-busy={isPlaceholderData} className={styles.table}>
          <thead>
            <tr>
              <td>
                <May to="write">
                  <Checkbox
                    label="Select the cases shown"
                    checked={isAllTicked}
                    onChange={isAllTicked ? selection.clear : selection.selectShown}
                  />
                </May>
              </td>
              <th className={styles.inputHeader}>Input</th>
              {[
                ...(layout.expected ? ["Expected"] : []),
                ...layout.columns,
                ...(layout.tags ? ["Tags"] : []),
              ].map((name) => (
                <th key={name} className={styles.other}>
                  {name}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody ref={body}>
            {cases.map((item) => (
              <CaseRow
                key={item.id}
                item={item}
                layout={layout}
                link={writeView({ ...filter, open: { kind: "case", id: item.id } })}
                isOpen={open?.kind === "case" && open.id === item.id}
                isSelected={selection.has(item.id)}
                change={change}
                onToggle={selection.toggle}
              />
            ))}
          </tbody>
        </table>
      </div>
      <div className={styles.footer}>
        <span role="status">
          {cases.length < total && `${formatCount(cases.length)} of `}
          {plural(total, "case")}
        </span>
        <ShowMore list={pages} />
      </div>
      {selection.count > 0 && !isPlaceholderData && (
        <SelectionBar selection={selection} total={total} show={filter.show} tags={dataset.tags} />
      )}
    </>
  );
}
