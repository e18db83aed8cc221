import type { ReactNode } from "react";
import type { Standing } from "../../../shared/review/review.ts";
import { Badge, Faint, Time } from "../../ui/text.tsx";
import { useCover } from "./hidden-verdicts.tsx";
import styles from "./review.module.css";
import { Thumb } from "./thumb.tsx";

export const VERDICT_WORDS = { up: "approved", down: "rejected", disputed: "disputed" };

function origin(runNumber: number | null | undefined): string {
  return typeof runNumber === "number" ? `in run ${runNumber}` : "earlier";
}

/** What the reviewer's own thumbs do not show: a verdict carried over, someone else's, or a dispute. */
export function StandingNote({
  standing,
  reviewer,
}: {
  standing: Standing | null;
  reviewer: string;
}): ReactNode {
  const cover = useCover(standing);
  if (cover || !standing) return cover;
  const { verdict, carried, reviews } = standing;
  const title = reviews.map((review) => `${review.reviewer} ${VERDICT_WORDS[review.verdict]}`).join(", ");
  const others = reviews.filter((review) => review.reviewer !== reviewer).map((review) => review.reviewer);
  if (verdict !== "disputed" && !carried && others.length === 0) return null;

  const by = others.length < reviews.length ? ["you", ...others] : others;
  const words = [
    VERDICT_WORDS[verdict],
    verdict !== "disputed" && others.length > 0 && `by ${by.join(", ")}`,
    carried && origin(reviews[0]?.runNumber),
  ]
    .filter(Boolean)
    .join(" ");
  return (
    <span title={title} className={styles.note} data-verdict={verdict}>
      {verdict === "disputed" ? <Badge tone="warn">{words}</Badge> : words}
    </span>
  );
}

export function Comments({ standing }: { standing: Standing | null }): ReactNode {
  if (useCover(standing)) return null;
  return standing?.reviews
    .filter(({ comment }) => comment)
    .map(({ id, reviewer, comment }) => (
      <p key={id} title={comment ?? undefined} className={styles.comment}>
        <Faint>{reviewer}:</Faint> {comment}
      </p>
    ));
}

/** `brief` leaves out what a dispute means, for a list that says so once. */
export function ReviewList({ standing, brief }: { standing: Standing | null; brief?: boolean }): ReactNode {
  const cover = useCover(standing);
  if (cover) return cover;
  if (!standing) return <Faint>Nobody has reviewed this answer yet.</Faint>;
  return (
    <>
      {standing.verdict === "disputed" && !brief && (
        <p>
          <Badge tone="warn">disputed</Badge>{" "}
          <Faint>Reviewers disagree, so it stays out of the approval rate.</Faint>
        </p>
      )}
      {standing.reviews.map(({ id, reviewer, verdict, comment, correction, tags, runNumber, createdAt }) => (
        <div key={id} className={styles.review}>
          <Thumb verdict={verdict} />
          <div>
            {reviewer}{" "}
            <Faint>
              {VERDICT_WORDS[verdict]} {standing.carried ? `the same answer ${origin(runNumber)}` : "this"} ·{" "}
              <Time value={createdAt} />
            </Faint>
            {comment && <p>{comment}</p>}
            {tags.length > 0 && (
              <p className={styles.tags}>
                {tags.map((tag) => (
                  <Badge key={tag}>{tag}</Badge>
                ))}
              </p>
            )}
            {correction && (
              <p>
                <Faint>Should have been:</Faint> {correction}
              </p>
            )}
          </div>
        </div>
      ))}
    </>
  );
}
