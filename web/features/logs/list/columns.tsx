import { Flag, ThumbsDown, ThumbsUp } from "lucide-react";
import type { ReactNode } from "react";
import { formatCost, formatDuration } from "../../../../shared/format.ts";
import { fieldName } from "../../../../shared/logs/log-fields.ts";
import type { LogFields, LogPreview } from "../../../../shared/logs/log-list.ts";
import { textOf } from "../../../../shared/values.ts";
import { Mark } from "../../../ui/text.tsx";
import { originOf } from "../naming.ts";
import { StatusMark } from "../status-mark.tsx";

export interface Column {
  /** Its name in a filter, a sort or a grouping. */
  field: string;
  label: string;
  kind: "own" | "scores" | "metadata";
  /** Set where it holds numbers, to word one of them or a mean. */
  format?: (value: number) => string;
  /** Null where the log has nothing to show. */
  cell: (log: LogPreview) => ReactNode;
}

const MOST_BY_DEFAULT = { scores: 4, metadata: 4 };

/** Fractions get two places, so that they line up, unless that would turn one into 0. */
function formatNumber(value: number): string {
  if (Math.abs(value) < 0.01) return value.toLocaleString("en-US", { maximumSignificantDigits: 2 });
  const places = Number.isInteger(value) ? 0 : 2;
  return value.toLocaleString("en-US", { minimumFractionDigits: places, maximumFractionDigits: places });
}

function numeric(
  field: string,
  label: string,
  format: (value: number) => string,
  read: (log: LogPreview) => number | null,
): Column {
  const cell = (log: LogPreview): string | null => {
    const value = read(log);
    return value === null ? null : format(value);
  };
  return { field, label, kind: "own", format, cell };
}

function feedbackCell({ feedback, flagged }: LogPreview): ReactNode {
  if (!feedback && !flagged) return null;
  return (
    <>
      {feedback === "up" && <Mark icon={ThumbsUp} tone="good" label="Thumbs up" />}
      {feedback === "down" && <Mark icon={ThumbsDown} tone="bad" label="Thumbs down" />}
      {flagged && <Mark icon={Flag} tone="warn" label="Flagged" />}
    </>
  );
}

function scoreColumn(name: string): Column {
  function cell({ scores }: LogPreview): ReactNode {
    const score = scores.find((other) => other.name === name);
    if (!score) return null;
    const { value, passed } = score;
    if (value === null) return <StatusMark status="error" />;
    return (
      <>
        {(passed === null || value !== Number(passed)) && formatNumber(value)}
        {passed !== null && <StatusMark status={passed ? "passed" : "failed"} />}
      </>
    );
  }
  return { field: fieldName("scores", name), label: name, kind: "scores", format: formatNumber, cell };
}

function metadataColumn(key: string, logs: LogPreview[]): Column {
  const read = ({ metadata }: LogPreview): unknown => (Object.hasOwn(metadata, key) ? metadata[key] : null);
  const values = logs.map(read).filter((value) => value !== null);
  const isNumeric = values.length > 0 && values.every((value) => typeof value === "number");
  return {
    field: fieldName("metadata", key),
    label: key,
    kind: "metadata",
    ...(isNumeric && { format: formatNumber }),
    cell: (log) => textOf(read(log)) || null,
  };
}

/** Every column that can stand beside the time, the input and the output. */
export function columnsFor(fields: LogFields | undefined, logs: LogPreview[]): Column[] {
  return [
    { field: "feedback", label: "Feedback", kind: "own", cell: feedbackCell },
    ...(fields?.scores ?? []).map(scoreColumn),
    ...(fields?.metadata ?? []).map((key) => metadataColumn(key, logs)),
    { field: "app", label: "App", kind: "own", cell: originOf },
    { field: "userId", label: "User", kind: "own", cell: (log) => log.userId },
    { field: "conversationId", label: "Conversation", kind: "own", cell: (log) => log.conversationId },
    numeric("latencyMs", "Latency", formatDuration, (log) => log.latencyMs),
    numeric("tokens", "Tokens", formatNumber, ({ usage: { inputTokens, outputTokens } }) =>
      inputTokens === null ? outputTokens : inputTokens + (outputTokens ?? 0),
    ),
    numeric("cost", "Cost", formatCost, (log) => log.cost),
  ];
}

/** The chosen columns, or else the first few of each kind that these logs fill. */
export function shownColumns(all: Column[], chosen: string[] | undefined, logs: LogPreview[]): Column[] {
  if (chosen) return all.filter(({ field }) => chosen.includes(field));
  const filled = all.filter(
    ({ field, cell }) =>
      !["conversationId", "tokens", "metadata.resources"].includes(field) &&
      logs.some((log) => cell(log) !== null),
  );
  return filled.filter(
    (column) =>
      column.kind === "own" ||
      filled.filter(({ kind }) => kind === column.kind).indexOf(column) < MOST_BY_DEFAULT[column.kind],
  );
}
