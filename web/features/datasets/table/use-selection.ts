import { useCallback, useMemo, useState } from "react";
import type { CaseFilter } from "../../../../shared/datasets/dataset.ts";
import type { CaseChoice, CaseList } from "../../../api/cases.ts";

export interface Selection {
  count: number;
  choice: CaseChoice;
  has(id: string): boolean;
  /** With `extend`, all the rows since the one last toggled follow this one. */
  toggle(id: string, extend: boolean): void;
  selectShown(): void;
  /** Takes in the matches that have not been loaded, too. */
  selectAll(): void;
  clear(): void;
}

interface Ticks {
  filterKey: string;
  ticked: Set<string> | "all";
  last: string;
}

function isTicked({ ticked }: Ticks, id: string): boolean {
  return ticked === "all" || ticked.has(id);
}

function toggled(ticks: Ticks, shown: string[], id: string, extend: boolean): Ticks {
  const ends = [id, extend && shown.includes(ticks.last) ? ticks.last : id].map((end) => shown.indexOf(end));
  const range = new Set(shown.slice(Math.min(...ends), Math.max(...ends) + 1));
  const kept = shown.filter((other) => (range.has(other) ? !isTicked(ticks, id) : isTicked(ticks, other)));
  return { ...ticks, ticked: new Set(kept), last: id };
}

/** The ticked rows. They belong to one filter, so that nothing out of sight is changed unawares. */
export function useSelection({ cases, total }: CaseList, filter: CaseFilter): Selection {
  const filterKey = JSON.stringify(filter);
  const nothing: Ticks = { filterKey, ticked: new Set(), last: "" };
  const [state, setState] = useState(nothing);
  if (state.filterKey !== filterKey) setState(nothing);

  const shown = useMemo(() => cases.map(({ id }) => id), [cases]);
  // It stays the same function, so that ticking one row does not redraw a thousand.
  const toggle = useCallback(
    (id: string, extend: boolean) => setState((now) => toggled(now, shown, id, extend)),
    [shown],
  );
  const has = (id: string): boolean => isTicked(state, id);
  const ids = shown.filter(has);
  return {
    count: state.ticked === "all" ? total : ids.length,
    choice: state.ticked === "all" ? { filter } : { ids },
    has,
    toggle,
    selectShown: () => setState({ ...nothing, ticked: new Set(shown) }),
    selectAll: () => setState({ ...nothing, ticked: "all" }),
    clear: () => setState(nothing),
  };
}
