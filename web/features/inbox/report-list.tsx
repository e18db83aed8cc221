import { Archive, FlaskConical, Link2, RotateCcw } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { InboxItem } from "../../../shared/feedback/inbox.ts";
import { formatCount, plural } from "../../../shared/format.ts";
import { clip } from "../../../shared/values.ts";
import { dismissLogs, reopenLogs, useInbox } from "../../api/inbox.ts";
import { useProject } from "../../paths.ts";
import { LoadingState, Pending } from "../../ui/states.tsx";
import { useShortcut } from "../../ui/use-shortcut.ts";
import { useMay } from "../access/session.tsx";
import { Action, Actions } from "../queue/desk.tsx";
import styles from "./inbox.module.css";
import { LastDeed } from "./last-deed.tsx";
import { NoReports } from "./no-reports.tsx";
import { Panes } from "./panes.tsx";
import { AttachDialog } from "./promotion/attach-dialog.tsx";
import { PromoteDialog } from "./promotion/promote-dialog.tsx";
import { ReportCard } from "./report-card.tsx";
import { ReportRow } from "./report-row.tsx";
import { useCursor } from "./use-cursor.ts";
import { type Deed, useTriage } from "./use-triage.ts";

interface ReportListProps {
  state: "open" | "dismissed";
  /** Shows these in place of all, and `empty` once none is left. */
  only?: { items: InboxItem[]; empty: ReactNode };
}

/** The open or the dismissed reports. A decision is on the selected ones, or else on the one on screen. */
export function ReportList({ state, only }: ReportListProps): ReactNode {
  const project = useProject();
  const mayTriage = useMay("review");
  const all = useInbox(project, state, { enabled: !only });
  const query = only ? { ...all, data: only.items, hasNextPage: false } : all;
  const triage = useTriage(({ logIds: [first] }) => first && cursor.moveTo(first));
  const items = (query.data ?? []).filter(({ logId }) => !triage.leaving.includes(logId));
  const cursor = useCursor(items, ({ logId }) => logId, "log", query);
  const [ticked, setTicked] = useState<string[]>([]);
  // A dialog keeps the logs that it was opened for, whatever arrives or leaves meanwhile.
  const [dialog, setDialog] = useState<{
    kind: "promote" | "attach";
    logIds: string[];
    app: string | null;
  }>();

  const { current } = cursor;
  const selected = items.filter(({ logId }) => ticked.includes(logId));
  const targets = selected.length > 0 || !current ? selected : [current];
  const logIds = targets.map(({ logId }) => logId);
  const toggle = (logId: string): void =>
    setTicked(ticked.includes(logId) ? ticked.filter((other) => other !== logId) : [...ticked, logId]);
  useShortcut("x", () => mayTriage && current && toggle(current.logId));

  function act(deed: Deed): void {
    cursor.leave(deed.logIds);
    setTicked([]);
    triage.act(deed);
  }
  const what =
    targets.length === 1 ? `“${clip(targets[0]?.input ?? "", 60)}”` : plural(targets.length, "chat");
  const dismiss = (): Promise<void> => dismissLogs(project, logIds);
  const reopen = (): Promise<void> => reopenLogs(project, { logIds });
  const many = selected.length > 0 ? ` ${formatCount(selected.length)}` : "";
  const disabled = targets.length === 0;
  const app = targets[0]?.app ?? null;

  const main = (
    <>
      {state === "open" ? (
        <Action
          tone="neutral"
          icon={Archive}
          keys="d"
          disabled={disabled}
          onPress={() => act({ logIds, words: `Dismissed ${what}`, write: dismiss, undo: reopen })}
        >
          Dismiss{many}
        </Action>
      ) : (
        <Action
          tone="neutral"
          icon={RotateCcw}
          keys="r"
          disabled={disabled}
          onPress={() => act({ logIds, words: `Brought back ${what}`, write: reopen, undo: dismiss })}
        >
          Bring back{many}
        </Action>
      )}
      <Action
        tone="neutral"
        variant="primary"
        icon={FlaskConical}
        keys="p"
        className={styles.promote}
        disabled={disabled}
        onPress={() => setDialog({ kind: "promote", logIds, app })}
      >
        Promote{many}
      </Action>
    </>
  );
  const dock = mayTriage && (
    <Actions main={main}>
      <Action
        icon={Link2}
        keys="a"
        disabled={disabled}
        onPress={() => setDialog({ kind: "attach", logIds, app })}
      >
        Attach{many} to a case
      </Action>
      <Action keys="e" onPress={() => setTicked(selected.length > 0 ? [] : items.map(({ logId }) => logId))}>
        {selected.length > 0 ? "Select none" : "Select all"}
      </Action>
    </Actions>
  );
  const rows = items.map((item) => (
    <ReportRow
      key={item.logId}
      item={item}
      isCurrent={item === current}
      isTicked={ticked.includes(item.logId)}
      onTick={() => toggle(item.logId)}
      onOpen={() => cursor.open(item)}
    />
  ));

  function content(): ReactNode {
    if (!query.data) return <Pending error={query.error} onRetry={query.refetch} />;
    if (items.length === 0)
      return query.hasNextPage ? <LoadingState /> : (only?.empty ?? <NoReports state={state} />);
    return (
      <Panes
        label="Reports"
        isOpen={cursor.isOpen}
        onBack={cursor.close}
        onMore={query.hasNextPage ? () => query.fetchNextPage() : undefined}
        rows={rows}
        item={current && <ReportCard item={current} />}
        itemKey={current?.logId}
        dock={dock}
        keepsDock={selected.length > 0}
      />
    );
  }

  const Dialog = dialog?.kind === "attach" ? AttachDialog : PromoteDialog;
  return (
    <>
      <div className={styles.content}>{content()}</div>
      {mayTriage && (items.length > 0 || triage.last) && <LastDeed triage={triage} />}
      {dialog && (
        <Dialog logIds={dialog.logIds} app={dialog.app} onDone={act} onClose={() => setDialog(undefined)} />
      )}
    </>
  );
}
