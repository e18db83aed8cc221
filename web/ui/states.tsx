import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import { CircleAlert, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button.tsx";
import styles from "./states.module.css";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  description: ReactNode;
  /** The next step: a command to copy, or a button. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, description, children }: EmptyStateProps): ReactNode {
  return (
    <div className={styles.empty}>
      <span className={styles.emblem}>
        <Icon />
      </span>
      <h2>{title}</h2>
      <p>{description}</p>
      {children && <div className={styles.next}>{children}</div>}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: Error; onRetry: () => unknown }): ReactNode {
  return (
    <div role="alert">
      <EmptyState icon={CircleAlert} title="This could not be loaded" description={error.message}>
        <Button onClick={() => onRetry()}>Try again</Button>
      </EmptyState>
    </div>
  );
}

/** Grey rows in place of a list. They appear after a moment, so that a quick load does not flash. */
export function LoadingState({ rows = 6 }: { rows?: number }): ReactNode {
  return (
    <div role="status" aria-label="Loading" className={styles.loading}>
      {[...Array(rows).keys()].map((row) => (
        <div key={row} />
      ))}
    </div>
  );
}

interface PendingProps {
  error: Error | null | undefined;
  onRetry: () => unknown;
  rows?: number;
}

/** In place of data that has not come: why not, or else that it is on its way. */
export function Pending({ error, onRetry, rows }: PendingProps): ReactNode {
  return error ? <ErrorState error={error} onRetry={onRetry} /> : <LoadingState rows={rows} />;
}

interface ShowMoreProps {
  list: Pick<UseInfiniteQueryResult, "hasNextPage" | "isFetchingNextPage"> & { fetchNextPage: () => unknown };
  children?: ReactNode;
}

/** Under a list that comes in pages. Nothing after the last. */
export function ShowMore({ list, children = "Show more" }: ShowMoreProps): ReactNode {
  return (
    list.hasNextPage && (
      <Button disabled={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
        {children}
      </Button>
    )
  );
}

export function Notice({ tone, children }: { tone: "bad" | "warn"; children: ReactNode }): ReactNode {
  return (
    <div role={tone === "bad" ? "alert" : "note"} className={styles.notice} data-tone={tone}>
      <TriangleAlert />
      <div className={styles.message}>{children}</div>
    </div>
  );
}

export function Progress({ label, value, max }: { label: string; value: number; max: number }): ReactNode {
  return <progress aria-label={label} className={styles.progress} value={value} max={Math.max(1, max)} />;
}
