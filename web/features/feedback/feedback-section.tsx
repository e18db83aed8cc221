import { useMutation } from "@tanstack/react-query";
import { Flag as FlagIcon, ThumbsDown, ThumbsUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { v7 as uuid } from "uuid";
import type { Feedback, Flag } from "../../../shared/feedback/feedback.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { flagChat, useLogFeedback } from "../../api/feedback.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { DrawerSection } from "../../ui/drawer.tsx";
import { TextField } from "../../ui/fields.tsx";
import layout from "../../ui/layout.module.css";
import { Notice } from "../../ui/states.tsx";
import { Faint, Mark, Time } from "../../ui/text.tsx";
import { May } from "../access/session.tsx";
import { Remark } from "../logs/remark.tsx";
import { Correction, PowerBadge } from "./marks.tsx";

const THUMBS = {
  up: { icon: ThumbsUp, tone: "good", label: "Thumbs up" },
  down: { icon: ThumbsDown, tone: "bad", label: "Thumbs down" },
} as const;

function FeedbackEntry({ verdict, userId, powerUser, comment, correction, createdAt }: Feedback): ReactNode {
  const aside = (
    <>
      {powerUser && <PowerBadge />}
      <Faint>
        <Time value={createdAt} />
      </Faint>
    </>
  );
  return (
    <Remark mark={<Mark {...THUMBS[verdict]} />} by={userId ?? "A user"} aside={aside} text={comment}>
      {correction && <Correction text={correction} />}
    </Remark>
  );
}

function FlagEntry({ reason, createdAt }: Flag): ReactNode {
  const aside = (
    <Faint>
      <Time value={createdAt} />
    </Faint>
  );
  return (
    <Remark
      mark={<Mark icon={FlagIcon} tone="warn" label="Flag" />}
      by="Flagged"
      aside={aside}
      text={reason}
    />
  );
}

function FlagForm({ logId, onDone }: { logId: string; onDone: () => void }): ReactNode {
  const project = useProject();
  // With an id of its own, a flag that repeats an old one still counts as news.
  const [id] = useState(() => uuid());
  const [reason, setReason] = useState("");
  const flag = useMutation({ mutationFn: () => flagChat(project, { id, logId, reason }), onSuccess: onDone });
  return (
    <form
      className={layout.stack}
      onSubmit={(event) => {
        event.preventDefault();
        flag.mutate();
      }}
    >
      <TextField
        autoFocus
        label="What is wrong with it?"
        placeholder="Optional"
        maxLength={LIMITS.commentLength}
        value={reason}
        onChange={(event) => setReason(event.target.value)}
      />
      {flag.error && <Notice tone="bad">{flag.error.message}</Notice>}
      <div className={layout.row}>
        <Button small type="submit" variant="primary" disabled={flag.isPending}>
          Flag for the inbox
        </Button>
        <Button small variant="quiet" onClick={onDone}>
          Cancel
        </Button>
      </div>
    </form>
  );
}

/** What end users made of a log, and the way to flag it. */
export function FeedbackSection({ logId }: { logId: string }): ReactNode {
  const { data, error } = useLogFeedback(useProject(), logId);
  const [flagging, setFlagging] = useState<string>();
  const isFlagging = flagging === logId;
  return (
    <DrawerSection
      title="Feedback"
      actions={
        <May to="send">
          <Button
            small
            variant="quiet"
            aria-expanded={isFlagging}
            onClick={() => setFlagging(isFlagging ? undefined : logId)}
          >
            <FlagIcon />
            Flag this chat
          </Button>
        </May>
      }
    >
      {isFlagging && <FlagForm logId={logId} onDone={() => setFlagging(undefined)} />}
      {data?.feedback.map((feedback) => (
        <FeedbackEntry key={feedback.id} {...feedback} />
      ))}
      {data?.flags.map((flag) => (
        <FlagEntry key={flag.id} {...flag} />
      ))}
      {data?.feedback.length === 0 && data.flags.length === 0 && (
        <Faint>No user has rated this answer.</Faint>
      )}
      {!data && (error ? <Notice tone="bad">{error.message}</Notice> : <Faint>Loading…</Faint>)}
    </DrawerSection>
  );
}
