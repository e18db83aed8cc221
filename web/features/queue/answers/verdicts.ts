import { v7 as uuid } from "uuid";
import { messageOf } from "../../../../shared/errors.ts";
import type { QueueItem, QueueMode } from "../../../../shared/review/queue.ts";
import type { CaseEdit, Verdict } from "../../../../shared/review/review.ts";
import { retryOnce } from "../../../api/query-client.ts";
import { fetchQueue, refreshQueuedLog } from "../../../api/queue.ts";
import { editReviewedCase, type ReviewWrite, revertReviewedCase, writeReview } from "../../../api/reviews.ts";
import type { DeckSource } from "../deck.ts";
import { showFailure } from "../use-sitting.ts";
import { tagsIn } from "./tag-field.tsx";

/** What a reviewer has written about an answer, as it stands in the form. */
export interface Note {
  comment: string;
  correction: string;
  /** With commas between them. */
  tags: string;
  commentAsCheck: boolean;
  correctionAsExpected: boolean;
}

export const NO_NOTE: Note = {
  comment: "",
  correction: "",
  tags: "",
  commentAsCheck: false,
  correctionAsExpected: false,
};

export interface Decision extends CaseEdit {
  verdict: Verdict;
  comment: string;
  correction: string;
  tags: string[];
  /** The start of the answer, by which the reviewer knows it afterwards. */
  excerpt: string;
}

/** Of a note, only the comment suits an approval. */
export function decisionOf(verdict: Verdict, note: Note, excerpt: string): Decision {
  const comment = note.comment.trim();
  if (verdict === "up") return { verdict, comment, correction: "", tags: [], excerpt };
  const correction = note.correction.trim();
  return {
    verdict,
    comment,
    correction,
    tags: tagsIn(note.tags),
    excerpt,
    check: note.commentAsCheck && comment !== "",
    expected: note.correctionAsExpected && correction !== "",
  };
}

interface Sitter {
  project: string;
  runs: string | undefined;
  reviewer: string;
  mode: QueueMode;
}

export function verdictSource({ project, runs, reviewer, mode }: Sitter): DeckSource<QueueItem, Decision> {
  async function write(entry: QueueItem, what: ReviewWrite): Promise<void> {
    await writeReview(project, what).catch((error: Error) =>
      retryOnce(0, error) ? writeReview(project, what) : Promise.reject(error),
    );
    void refreshQueuedLog(project, entry.logId);
  }

  async function save(entry: QueueItem, decision: Decision): Promise<() => Promise<void>> {
    const { reviewLogId: logId, own } = entry;
    const { verdict, expected, check } = decision;
    const id = uuid();
    // An audit asks again unprompted, and the same verdict must not wipe what was written the first time.
    const earlier = own?.verdict === verdict ? own : undefined;
    const said = {
      comment: decision.comment || earlier?.comment,
      correction: decision.correction || earlier?.correction,
      tags: decision.tags.length > 0 ? decision.tags : earlier?.tags,
    };
    await write(entry, {
      review: { id, logId, reviewer, verdict, ...said, picked: mode === "audit" ? "audit" : "queue" },
    });

    const edited =
      expected || check
        ? await editReviewedCase(project, id, { expected, check }).catch((error: unknown) => {
            Object.assign(decision, { expected: false, check: false });
            showFailure("Your verdict was saved, but the case was not changed", messageOf(error));
          })
        : undefined;
    return async () => {
      await write(entry, { retraction: { logId, reviewer, reviewId: id } });
      if (!edited?.version) return;
      await revertReviewedCase(project, id, edited.version).catch((error: unknown) =>
        showFailure("Your verdict was taken back, but its change to the case was not", messageOf(error)),
      );
    };
  }

  return {
    keyOf: ({ answerKey }) => answerKey,
    fetchPage: (cursor) => fetchQueue(project, { runs, reviewer, mode, cursor }),
    save,
  };
}
