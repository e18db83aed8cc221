import { useCallback, useMemo } from "react";
import { useLocation, useNavigate } from "react-router";
import type { CaseFilter } from "../../../shared/datasets/dataset.ts";

/** What the drawer holds: a case, a new one, or a new one that starts as a copy. Each is a parameter of the URL. */
export interface Opened {
  kind: "case" | "new" | "copy";
  id: string;
}

export const NEW_CASE: Opened = { kind: "new", id: "case" };

/** All that the URL of a dataset's cases holds. */
export interface CaseView extends CaseFilter {
  open: Opened | null;
}

export function readView(search: string): CaseView {
  const params = new URLSearchParams(search);
  const kind = (["case", "new", "copy"] as const).find((name) => params.has(name));
  return {
    q: params.get("q") || undefined,
    tag: params.get("tag") || undefined,
    show: (["archived", "unpulled"] as const).find((show) => show === params.get("show")) ?? "current",
    open: kind ? { kind, id: params.get(kind) ?? "" } : null,
  };
}

export function writeView({ q, tag, show, open }: CaseView): string {
  return `?${new URLSearchParams({
    ...(q && { q }),
    ...(tag && { tag }),
    ...(show !== "current" && { show }),
    ...(open && { [open.kind]: open.id }),
  })}`;
}

export type ChangeView = (change: Partial<CaseView>, options?: { replace: boolean }) => void;

export function useCaseView(): [CaseView, ChangeView] {
  const { search } = useLocation();
  const navigate = useNavigate();
  const view = useMemo(() => readView(search), [search]);
  const change = useCallback<ChangeView>(
    (changed, options) => void navigate(writeView({ ...readView(location.search), ...changed }), options),
    [navigate],
  );
  return [view, change];
}
