import { useMemo } from "react";
import { useLocation, useNavigate } from "react-router";
import type { Measure } from "../../../shared/analysis/comparison.ts";
import type { GridFilter } from "../../../shared/analysis/grid.ts";
import { isFilter } from "./filters.ts";

/** One answer's place in the grid. */
export interface Spot {
  caseId: string;
  logId: string;
}

/** All that the grid's URL holds. */
interface GridView {
  runIds: string[];
  filter: GridFilter;
  q: string;
  /** The base and the new run. Without it, the last two columns. */
  compare: string[];
  by: Measure | undefined;
  /** Marks the words in which the compared answers differ. */
  diff: boolean;
  /** The comparison's figures are in the drawer. */
  details: boolean;
  /** The answer in the drawer. */
  open: Spot | null;
}

export type ChangeView = (change: Partial<GridView>, options?: { replace: boolean }) => void;

const MEASURES: Measure[] = ["checks", "reviews"];

export function readView(search: string): GridView {
  const params = new URLSearchParams(search);
  const [filter, caseId, logId] = [params.get("filter") ?? "", params.get("case"), params.get("log")];
  return {
    runIds: [...new Set(params.get("runs")?.split(",").filter(Boolean))],
    filter: isFilter(filter) ? filter : "all",
    q: params.get("q") ?? "",
    compare: params.get("compare")?.split(",") ?? [],
    by: MEASURES.find((measure) => measure === params.get("by")),
    diff: params.has("diff"),
    details: params.has("details"),
    open: caseId && logId ? { caseId, logId } : null,
  };
}

function writeView({ runIds, filter, q, compare, by, diff, details, open }: GridView): string {
  const params = new URLSearchParams({
    runs: runIds.join(","),
    ...(filter !== "all" && { filter }),
    ...(q !== "" && { q }),
    ...(compare.length > 0 && { compare: compare.join(",") }),
    ...(by && { by }),
    ...(diff && { diff: "words" }),
    ...(details && !open && { details: "comparison" }),
    ...(open && { case: open.caseId, log: open.logId }),
  });
  return `?${params.toString().replaceAll("%2C", ",")}`;
}

export function useGridView(): [GridView, ChangeView] {
  const { search } = useLocation();
  const navigate = useNavigate();
  const view = useMemo(() => readView(search), [search]);
  // Rendered at once, or a quick J then U would give the verdict to the answer that the drawer is leaving.
  const change: ChangeView = (changed, options) =>
    void navigate(writeView({ ...readView(location.search), ...changed }), { ...options, flushSync: true });
  return [view, change];
}
