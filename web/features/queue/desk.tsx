import { clsx } from "clsx";
import { type LucideIcon, Redo2, SkipForward, Undo2 } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useRef } from "react";
import { formatCount, plural } from "../../../shared/format.ts";
import { Button } from "../../ui/button.tsx";
import { EmptyState, ErrorState, LoadingState, Progress } from "../../ui/states.tsx";
import { Key } from "../../ui/text.tsx";
import { useShortcut } from "../../ui/use-shortcut.ts";
import styles from "./desk.module.css";
import type { Sitting } from "./use-sitting.ts";

interface DeskProps<Item, Choice> {
  sitting: Sitting<Item, Choice>;
  /** Where things stand, in a sentence. */
  summary: ReactNode;
  /** What the last choice was. */
  last: ReactNode;
  /** Shown once nothing is left. */
  done: ReactNode;
  /** The item on screen, as a `Stage` and a `Dock`. */
  children: ReactNode;
}

function Ending<Item, Choice>({
  sitting,
  done,
}: Pick<DeskProps<Item, Choice>, "sitting" | "done">): ReactNode {
  const { deck, error, hasMore, skipped } = sitting;
  if (error) return <ErrorState error={error} onRetry={() => deck.topUp()} />;
  if (hasMore) return <LoadingState />;
  if (skipped === 0) return done;
  return (
    <EmptyState
      icon={SkipForward}
      title={`You skipped ${formatCount(skipped)}`}
      description="Everything else is done. What you skip stays in the queue, for you or for someone else."
    >
      <Button variant="primary" onClick={() => deck.returnToSkipped()}>
        <Redo2 /> Go back to {skipped === 1 ? "it" : "them"}
      </Button>
    </EmptyState>
  );
}

/** The frame of a sitting: progress above, and below it one item whose buttons never move. */
export function Desk<Item, Choice>({
  sitting,
  summary,
  last,
  done,
  children,
}: DeskProps<Item, Choice>): ReactNode {
  const { deck, upcoming, past, given, skipped, waiting } = sitting;
  useShortcut("z", () => deck.undo());
  const tally = [
    given > 0 && `${formatCount(given)} done`,
    skipped > 0 && plural(skipped, "skipped", "skipped"),
  ];
  return (
    <div className={styles.desk}>
      <div className={styles.status}>
        <p>{waiting !== undefined && summary}</p>
        <span>{tally.filter(Boolean).join(" · ")}</span>
      </div>
      <Progress label="Done in this sitting" value={given} max={given + (waiting ?? 0)} />
      {upcoming.length > 0 ? (
        children
      ) : (
        <div className={styles.stage}>
          <Ending sitting={sitting} done={done} />
        </div>
      )}
      <div className={styles.last}>
        <div role="status">{last}</div>
        {past.length > 0 && (
          <Button small variant="quiet" onClick={() => deck.undo()}>
            <Undo2 /> Undo <Hint>Z</Hint>
          </Button>
        )}
      </div>
    </div>
  );
}

/** It takes the focus, so that arrows and the space bar scroll it and never press the last button again. */
export function Stage({ hasFocus = true, children }: { hasFocus?: boolean; children: ReactNode }): ReactNode {
  const stage = useRef<HTMLElement>(null);
  useEffect(() => {
    if (hasFocus && !document.activeElement?.closest("[role=menu], [role=dialog]")) stage.current?.focus();
  }, [hasFocus]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section ref={stage} tabIndex={0} aria-label="Under review" className={styles.stage}>
      {children}
    </section>
  );
}

export function Dock({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className={styles.dock}>
      <div>{children}</div>
    </div>
  );
}

export function Actions({ main, children }: { main: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className={styles.actions}>
      <div className={styles.minor}>{children}</div>
      <div className={styles.main}>{main}</div>
    </div>
  );
}

/** A key beside a button's name, and no part of that name. */
export function Hint({ children }: { children: string }): ReactNode {
  return (
    <span aria-hidden className={styles.hint}>
      <Key>{children}</Key>
    </span>
  );
}

interface ActionProps extends Omit<ComponentProps<typeof Button>, "onClick" | "tone"> {
  icon?: LucideIcon;
  /** With commas between them. The first is shown. */
  keys: string;
  /** One of the choices that the screen is there for. */
  tone?: "good" | "bad" | "neutral";
  onPress: () => void;
}

/** A button with its key. */
export function Action({
  icon: Icon,
  keys,
  tone,
  onPress,
  className,
  children,
  ...props
}: ActionProps): ReactNode {
  useShortcut(keys, () => props.disabled || onPress());
  const key = keys.charAt(0).toUpperCase();
  return (
    <Button
      variant={tone ? "plain" : "quiet"}
      aria-keyshortcuts={key}
      tone={tone === "neutral" ? undefined : tone}
      className={clsx(tone && styles.choice, className)}
      // The second click of a double click would land on an answer that nobody has read.
      onClick={({ detail }) => detail > 1 || onPress()}
      {...props}
    >
      {Icon && <Icon />}
      {children}
      <Hint>{key}</Hint>
    </Button>
  );
}
