import { useMutation, useQueryClient } from "@tanstack/react-query";
import { createContext, type ReactNode, use, useMemo, useRef, useState } from "react";
import { useBeforeUnload } from "react-router";
import { toast } from "sonner";
import { retryOnce } from "../../api/query-client.ts";
import { REFRESH_PAUSE_MS, writeReview } from "../../api/reviews.ts";
import { useProject } from "../../paths.ts";
import {
  type Answer,
  applyEdit,
  type Edit,
  isSameAnswer,
  type Opinion,
  retractionEdit,
  retractsAll,
  reviewEdit,
  undoEdit,
} from "./edits.ts";
import { useReviewer } from "./reviewer.tsx";

interface Reviewing {
  reviewer: string;
  /** An answer as the server gave it at `askedAt`, with every edit that the server may not have had by then. */
  current: (answer: Answer, askedAt: number) => Answer;
  /** Null takes the reviewer's verdict back. */
  give: (answer: Answer, opinion: Opinion | null) => void;
  /** What `undo` would take back. */
  last: Edit | undefined;
  undo: () => void;
}

const ReviewingContext = createContext<Reviewing | null>(null);

export function useReviewing(): Reviewing {
  const reviewing = use(ReviewingContext);
  if (!reviewing) throw new Error("useReviewing was called outside a ReviewingProvider.");
  return reviewing;
}

type Giving = Pick<Reviewing, "reviewer" | "give">;
const GivingContext = createContext<Giving | null>(null);

/** The part that no verdict changes, so that one thumb does not render every other on screen again. */
export function useGiving(): Giving {
  const giving = use(GivingContext);
  if (!giving) throw new Error("useGiving was called outside a ReviewingProvider.");
  return giving;
}

interface Sent {
  edit: Edit;
  /** Absent until the server has answered. */
  savedAt?: number;
}

interface Undoable {
  edit: Edit;
  wiped: boolean;
}

/**
 * Saves verdicts in the order given. Each is laid over the server's replies at once, and never written into
 * them, so a slow reply cannot wipe a verdict from the screen, and a refused one is rolled back by dropping it.
 */
export function ReviewingProvider({ children }: { children: ReactNode }): ReactNode {
  const project = useProject();
  const reviewer = useReviewer();
  const queryClient = useQueryClient();
  const [sent, setSent] = useState<Sent[]>([]);
  const [history, setHistory] = useState<Undoable[]>([]);
  // What was done under another name cannot be taken back under this one.
  if (history.some(({ edit }) => edit.reviewer !== reviewer)) setHistory([]);
  const refresh = useRef<ReturnType<typeof setTimeout>>(undefined);

  const { mutate } = useMutation({
    scope: { id: "reviews" },
    mutationFn: (edit: Edit) => writeReview(project, edit.write),
    retry: retryOnce,
    onSuccess: (_, edit) => {
      const savedAt = performance.now();
      setSent((all) => all.map((entry) => (entry.edit === edit ? { edit, savedAt } : entry)));
    },
    onError: (error, edit) => {
      setSent((all) => all.filter((entry) => entry.edit !== edit));
      setHistory((all) => all.filter((entry) => entry.edit !== edit));
      const comment = "review" in edit.write && edit.write.review.comment;
      const description = comment ? `${error.message} Your comment was: ${comment}` : error.message;
      toast.error("Your review was not saved", { description, duration: comment ? 60_000 : 10_000 });
    },
    onSettled: () => {
      clearTimeout(refresh.current);
      refresh.current = setTimeout(
        () => queryClient.invalidateQueries({ queryKey: ["project", project], predicate: holdsReviews }),
        REFRESH_PAUSE_MS,
      );
    },
  });

  function send(edit: Edit): void {
    setSent((all) => [...all, { edit }]);
    mutate(edit);
  }

  function remember(edit: Edit, isUndoable: boolean): void {
    const wipes = (entry: Undoable): boolean =>
      retractsAll(edit) && isSameAnswer(entry.edit.answer, edit.answer);
    setHistory((all) => {
      const marked = all.map((entry) => (wipes(entry) ? { ...entry, wiped: true } : entry));
      return isUndoable ? [...marked, { edit, wiped: false }] : marked.slice(0, -1);
    });
  }

  // `send` and `remember` read no state, so those of any render will do.
  const giving = useMemo<Giving>(
    () => ({
      reviewer,
      give(answer, opinion) {
        const edit = opinion ? reviewEdit(answer, reviewer, opinion) : retractionEdit(answer, reviewer);
        send(edit);
        remember(edit, true);
      },
    }),
    [reviewer],
  );

  const last = history.at(-1);
  const reviewing: Reviewing = {
    ...giving,
    current: (answer, askedAt) =>
      sent
        .filter(({ edit, savedAt = Infinity }) => savedAt >= askedAt && isSameAnswer(edit.answer, answer))
        .reduce((edited, { edit }) => applyEdit(edited, edit), answer),
    last: last?.edit,
    undo() {
      if (!last) return;
      const edit = undoEdit(last.edit, last.wiped);
      send(edit);
      remember(edit, false);
    },
  };

  useBeforeUnload((event) => {
    if (sent.some(({ savedAt }) => savedAt === undefined)) event.preventDefault();
  });
  return (
    <GivingContext value={giving}>
      <ReviewingContext value={reviewing}>{children}</ReviewingContext>
    </GivingContext>
  );
}

function holdsReviews({ queryKey }: { queryKey: readonly unknown[] }): boolean {
  return queryKey[2] !== "case";
}
