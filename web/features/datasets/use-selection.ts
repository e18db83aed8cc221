import { useState } from "react";
import type { CaseFilter } from "../../../shared/dataset.ts";
import type { CaseChoice, CaseList } from "../../api/cases.ts";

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

/** The ticked rows. They belong to one filter, so that nothing out of sight is changed unawares. */
export function useSelection({ cases, total }: CaseList, filter: CaseFilter): Selection {
  const filterKey = JSON.stringify(filter);
  const nothing = { filterKey, ticked: new Set<string>() as Set<string> | "all", last: "" };
  const [state, setState] = useState(nothing);
  if (state.filterKey !== filterKey) setState(nothing);

  const { ticked, last } = state;
  const shown = cases.map(({ id }) => id);
  const has = (id: string): boolean => ticked === "all" || ticked.has(id);
  const ids = shown.filter(has);
  return {
    count: ticked === "all" ? total : ids.length,
    choice: ticked === "all" ? { filter } : { ids },
    has,
    toggle(id, extend) {
      const ends = [id, extend && shown.includes(last) ? last : id].map((end) => shown.indexOf(end));
      const range = new Set(shown.slice(Math.min(...ends), Math.max(...ends) + 1));
      const kept = shown.filter((other) => (range.has(other) ? !has(id) : has(other)));
      setState({ filterKey, ticked: new Set(kept), last: id });
    },
    selectShown: () => setState({ ...nothing, ticked: new Set(shown) }),
    selectAll: () => setState({ ...nothing, ticked: "all" }),
    clear: () => setState(nothing),
  };
}
