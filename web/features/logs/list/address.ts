import { useCallback, useMemo } from "react";
import { useLocation, useNavigate } from "react-router";
import type { LogView } from "../../../../shared/logs/log-list.ts";

/** All that the URL of the Logs tab holds: a view that can be saved, and what is open on it. */
export interface LogsAddress extends LogView {
  follow?: boolean;
  log?: string;
}

function readAddress(search: string): LogsAddress {
  const params = new URLSearchParams(search);
  const text = (name: string): string | undefined => params.get(name) || undefined;
  return {
    q: text("q"),
    filter: text("filter"),
    source: text("source") === "runs" ? "runs" : undefined,
    sort: text("sort"),
    group: text("group"),
    columns: params.has("column") ? params.getAll("column") : undefined,
    follow: params.has("follow"),
    log: text("log"),
  };
}

export function writeAddress({
  q,
  filter,
  source,
  sort,
  group,
  columns = [],
  follow,
  log,
}: LogsAddress): string {
  const single = Object.entries({
    q,
    filter,
    source: source === "runs" && source,
    sort,
    group,
    follow: follow && "1",
    log,
  });
  return `?${new URLSearchParams([
    ...single.flatMap(([name, value]) => (value ? [[name, value]] : [])),
    ...columns.map((column) => ["column", column]),
  ])}`;
}

type ChangeAddress = (change: LogsAddress, options?: { replace: boolean }) => void;

export interface Addressed {
  address: LogsAddress;
  change: ChangeAddress;
}

export function useLogsAddress(): Addressed {
  const { search } = useLocation();
  const navigate = useNavigate();
  const address = useMemo(() => readAddress(search), [search]);
  const change = useCallback<ChangeAddress>(
    (changed, options) =>
      void navigate(writeAddress({ ...readAddress(location.search), ...changed }), options),
    [navigate],
  );
  return { address, change };
}
