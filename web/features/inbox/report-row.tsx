import type { ReactNode } from "react";
import type { InboxItem } from "../../../shared/feedback/inbox.ts";
import { clip } from "../../../shared/values.ts";
import { Checkbox } from "../../ui/fields.tsx";
import { Time } from "../../ui/text.tsx";
import { May } from "../access/session.tsx";
import { PowerBadge } from "../feedback/marks.tsx";
import styles from "./inbox.module.css";
import { Row } from "./panes.tsx";
import { ReportMark } from "./report-card.tsx";

function gistOf({ reports, output }: InboxItem): string {
  if (reports[0]?.source === "check") return `${reports[0].by}: ${reports[0].comment}`;
  const correction = reports.find((report) => report.correction)?.correction;
  return (
    reports.find(({ comment }) => comment)?.comment ?? (correction ? `Should be: ${correction}` : output)
  );
}

interface ReportRowProps {
  item: InboxItem;
  isCurrent: boolean;
  isTicked: boolean;
  onTick: () => void;
  onOpen: () => void;
}

export function ReportRow({ item, isCurrent, isTicked, onTick, onOpen }: ReportRowProps): ReactNode {
  const checkbox = (
    <May to="review">
      <Checkbox
        label={`Select ${clip(item.input, 60)}`}
        checked={isTicked}
        onChange={({ target }) => {
          onTick();
          // A field with the focus would keep the keys to itself.
          target.closest("li")?.querySelector("button")?.focus();
        }}
      />
    </May>
  );
  return (
    <Row
      title={item.input}
      aside={<Time value={item.reportedAt} />}
      isCurrent={isCurrent}
      lead={checkbox}
      onOpen={onOpen}
    >
      <ReportMark report={item.reports[0]} />
      <span className={styles.gist}>{gistOf(item)}</span>
      {item.powerUser && <PowerBadge />}
    </Row>
  );
}
