import { Radio } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { formatCount, plural } from "../../shared/format.ts";
import type { LogCount, LogPreview } from "../../shared/logs/log-list.ts";
import { ApiError, isNotFound } from "../api/client.ts";
import { cancelReadingLogs, useIsReadingLogs, useLogCount, useLogFields, useLogs } from "../api/log-list.ts";
import { LiveLink } from "../features/live/live-link.tsx";
import { LogDrawer } from "../features/logs/detail/log-drawer.tsx";
import { useLogsAddress } from "../features/logs/list/address.ts";
import { columnsFor, shownColumns } from "../features/logs/list/columns.tsx";
import { FILTER_FAULT_ID, FilterField } from "../features/logs/list/filter-field.tsx";
import { GatewayNotice } from "../features/logs/list/gateway-notice.tsx";
import { GroupTable } from "../features/logs/list/group-table.tsx";
import { LogTable } from "../features/logs/list/log-table.tsx";
import { ColumnMenu, GroupMenu, groupingsOf } from "../features/logs/list/menus.tsx";
import { NoLogs } from "../features/logs/list/no-logs.tsx";
import { SavedViews } from "../features/logs/list/saved-views.tsx";
import styles from "../features/logs/list/screen.module.css";
import table from "../features/logs/list/table.module.css";
import { Cancelled, useSecondsOf, Working } from "../features/logs/list/working.tsx";
import { useProject } from "../paths.ts";
import { Button } from "../ui/button.tsx";
import { SearchField } from "../ui/fields.tsx";
import { DocumentTitle } from "../ui/page.tsx";
import { Segments } from "../ui/segments.tsx";
import { Notice, Pending, ShowMore } from "../ui/states.tsx";
import { useShortcut } from "../ui/use-shortcut.ts";
import { PendingPage } from "./fault-pages.tsx";

const NO_LOGS: LogPreview[] = [];
const SOURCES = [
  { value: "production", label: "Production" },
  { value: "runs", label: "Runs" },
];

function summaryOf({ count, errors, capped }: LogCount, isNarrowed: boolean): string {
  if (count === 0) return "";
  const logs = `${capped ? "Over " : ""}${plural(count, "log")}`;
  const subject = isNarrowed ? `${logs} ${count === 1 ? "matches" : "match"}` : logs;
  if (errors === 0) return `${subject}.`;
  return `${subject}, ${formatCount(errors)}${capped ? ` of the newest ${formatCount(count)}` : ""} with an error.`;
}

export function LogsPage(): ReactNode {
  const project = useProject();
  const addressed = useLogsAddress();
  const { address, change } = addressed;
  const { q, filter, source, sort, group, follow = false } = address;
  const view = JSON.stringify([project, q, filter, source, sort, group]);
  const [cancelled, setCancelled] = useState<string>();
  if (cancelled !== undefined && cancelled !== view) setCancelled(undefined);
  const { data, error, refetch, isPlaceholderData, ...pages } = useLogs(
    project,
    { q, filter, source, sort },
    follow,
    { enabled: !cancelled },
  );
  const logs = data ?? NO_LOGS;
  const seconds = useSecondsOf(useIsReadingLogs(project), view);
  const counted = useLogCount(project, { q, filter, source }, logs[0]?.id, {
    enabled: logs.length > 0 && !isPlaceholderData && !cancelled,
  });
  const fields = useLogFields(project, source, logs[0]?.id);
  const columns = useMemo(() => columnsFor(fields.data, logs), [fields.data, logs]);
  const shown = useMemo(() => shownColumns(columns, address.columns, logs), [columns, address.columns, logs]);

  function step(by: number): void {
    const place = address.log ? logs.findIndex(({ id }) => id === address.log) + by : 0;
    if (place >= logs.length - 1 && pages.hasNextPage && !follow)
      void pages.fetchNextPage({ cancelRefetch: false });
    if (logs[place] && !group) change({ log: logs[place].id }, { replace: address.log !== undefined });
  }
  const toggleFollow = (): void =>
    change({ follow: !follow, ...(!follow && { sort: undefined }) }, { replace: true });
  useShortcut("j", () => step(1), { repeats: true });
  useShortcut("k", () => step(-1), { repeats: true });
  useShortcut("l", toggleFollow);

  if (error && isNotFound(error)) return <PendingPage error={error} onRetry={refetch} />;
  const isRefused = error instanceof ApiError && error.status === 400;

  function cancel(): void {
    cancelReadingLogs(project);
    if (!pages.isFetchingNextPage) setCancelled(view);
  }

  function status(): ReactNode {
    if (isRefused || cancelled) return null;
    if (seconds > 0) return <Working seconds={seconds} onCancel={cancel} />;
    if (isPlaceholderData) return "Looking…";
    if (logs.length === 0) return null;
    return counted.data ? summaryOf(counted.data, Boolean(q || filter)) : counted.isFetching && "Counting…";
  }

  function list(): ReactNode {
    if (cancelled) return <Cancelled onRetry={() => setCancelled(undefined)} />;
    if (isRefused) return null;
    if (!data || fields.isPending) return <Pending error={error} onRetry={refetch} />;
    if (logs.length === 0) return <NoLogs {...addressed} />;
    if (group) {
      const label = groupingsOf(columns).find(({ field }) => field === group)?.label ?? group;
      return <GroupTable key={group} by={group} label={label} columns={shown} address={address} />;
    }
    return (
      <>
        <LogTable logs={logs} columns={shown} isStale={isPlaceholderData} {...addressed} />
        {pages.hasNextPage && (
          <div className={table.footer}>
            {follow ? `A followed list shows the first ${logs.length}.` : <ShowMore list={pages} />}
          </div>
        )}
      </>
    );
  }

  return (
    <div className={styles.screen}>
      <DocumentTitle>Logs</DocumentTitle>
      <div className={styles.top}>
        <div className={styles.heading}>
          <h1>Logs</h1>
          <p role={follow ? undefined : "status"}>{status()}</p>
          <Segments
            label="Source"
            options={SOURCES}
            value={source ?? "production"}
            onChange={(chosen) => change({ source: chosen === "runs" ? "runs" : undefined, log: undefined })}
          />
          <LiveLink />
          <Button
            aria-pressed={follow}
            title="Show new logs as they arrive"
            className={styles.follow}
            onClick={toggleFollow}
          >
            <Radio /> Follow
          </Button>
        </div>
        <div className={styles.tools}>
          <SearchField
            label="Search logs"
            value={q ?? ""}
            onChange={(q) => change({ q }, { replace: true })}
          />
          <FilterField
            value={filter ?? ""}
            names={columns.map(({ field }) => field)}
            isFaulty={isRefused && filter !== undefined}
            onChange={(filter) => change({ filter })}
          />
          <SavedViews address={address} />
          <GroupMenu columns={columns} {...addressed} />
          <ColumnMenu columns={columns} shown={shown} {...addressed} />
        </div>
        <GatewayNotice />
        {isRefused && (
          <div id={FILTER_FAULT_ID}>
            <Notice tone="bad">{error.message}</Notice>
          </div>
        )}
        {error && data && !isRefused && (
          <Notice tone="warn">This list may be out of date. {error.message}</Notice>
        )}
      </div>
      <div className={styles.list}>{list()}</div>
      {address.log !== undefined && <LogDrawer id={address.log} onStep={step} {...addressed} />}
    </div>
  );
}
