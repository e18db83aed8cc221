import { Archive, FlaskConical, Inbox, Link2, RotateCcw, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import type { InboxItem } from "../../../shared/feedback/inbox.ts";
import { formatCount, plural } from "../../../shared/format.ts";
import { clip } from "../../../shared/values.ts";
import { dismissLogs, reopenLogs, useInbox } from "../../api/inbox.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { Command } from "../../ui/code.tsx";
import { Checkbox } from "../../ui/fields.tsx";
import { EmptyState, LoadingState, Pending } from "../../ui/states.tsx";
import { Key, Time } from "../../ui/text.tsx";
import { useShortcut } from "../../ui/use-shortcut.ts";
import { May, useKeyFlag, useMay } from "../access/session.tsx";
import { Action, Actions, Hint } from "../queue/desk.tsx";
import { AttachDialog } from "./attach-dialog.tsx";
import styles from "./inbox.module.css";
import { Panes, Row } from "./panes.tsx";
import { PromoteDialog } from "./promote-dialog.tsx";
import { PowerBadge, ReportCard, ReportMark } from "./report-card.tsx";
import { useCursor } from "./use-cursor.ts";
import { type Deed, type Triage, useTriage } from "./use-triage.ts";

function Nothing({ state }: { state: "open" | "dismissed" }): ReactNode {
  const address = `${location.origin}/api/projects/${encodeURIComponent(useProject())}/feedback`;
  const keyFlag = useKeyFlag();
  const maySend = useMay("send");
  if (state === "dismissed")
    return (
      <EmptyState
        icon={Archive}
        title="Nothing is dismissed"
        description="What you dismiss waits here, in case you want it back."
      />
    );
  return (
    <EmptyState
      icon={Inbox}
      title="Nothing to triage"
      description={`Thumbs-downs, flagged chats and failures of live checks arrive here.${maySend ? " Add the feedback component to your app, or send one:" : ""}`}
    >
      {maySend && (
        <Command>{`curl "${address}"${keyFlag} --json '{"logId": "LOG_ID", "verdict": "down"}'`}</Command>
      )}
    </EmptyState>
  );
}

function LastDeed({ triage: { last, undo } }: { triage: Triage }): ReactNode {
  useShortcut("z", undo);
  return (
    <div className={styles.last}>
      <p role="status">{last?.words}</p>
      {!last && (
        <p className={styles.tip}>
          <Key>J</Key> <Key>K</Key> to move, <Key>X</Key> to select several
        </p>
      )}
      {last?.link && (
        <May to="read">
          <Link to={last.link.to} className={styles.link}>
            {last.link.label}
          </Link>
        </May>
      )}
      {last && (
        <Button small variant="quiet" onClick={undo}>
          <Undo2 /> Undo <Hint>Z</Hint>
        </Button>
      )}
    </div>
  );
}

function gistOf({ reports, output }: InboxItem): string {
  if (reports[0]?.source === "check") return `${reports[0].by}: ${reports[0].comment}`;
  const correction = reports.find((report) => report.correction)?.correction;
  return (
    reports.find(({ comment }) => comment)?.comment ?? (correction ? `Should be: ${correction}` : output)
  );
}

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
    <Row
      key={item.logId}
      title={item.input}
      aside={<Time value={item.reportedAt} />}
      isCurrent={item === current}
      lead={
        mayTriage && (
          <Checkbox
            label={`Select ${clip(item.input, 60)}`}
            checked={ticked.includes(item.logId)}
            onChange={({ target }) => {
              toggle(item.logId);
              // A field with the focus would keep the keys to itself.
              target.closest("li")?.querySelector("button")?.focus();
            }}
          />
        )
      }
      onOpen={() => cursor.open(item)}
    >
      <ReportMark report={item.reports[0]} />
      <span className={styles.gist}>{gistOf(item)}</span>
      {item.powerUser && <PowerBadge />}
    </Row>
  ));

  function content(): ReactNode {
    if (!query.data) return <Pending error={query.error} onRetry={query.refetch} />;
    if (items.length === 0)
      return query.hasNextPage ? <LoadingState /> : (only?.empty ?? <Nothing state={state} />);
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
      {mayTriage && <LastDeed triage={triage} />}
      {dialog && (
        <Dialog logIds={dialog.logIds} app={dialog.app} onDone={act} onClose={() => setDialog(undefined)} />
      )}
    </>
  );
}
