import { UserRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/fields.tsx";
import { createPreference, usePreference } from "../../ui/preference.ts";
import { Faint } from "../../ui/text.tsx";
import { useSession } from "../access/session.tsx";
import styles from "./reviewer.module.css";

/** The API's default too. Importing that would bring zod into the bundle, so its type holds the two together. */
const ANONYMOUS: typeof import("../../../shared/review/review.ts").DEFAULT_REVIEWER = "anonymous";

const reviewer = createPreference("reviewer", ANONYMOUS);

/** The account, or without sign-in the name that this browser remembers. */
export function useReviewer(): string {
  const remembered = usePreference(reviewer);
  return useSession().user?.name ?? remembered;
}

export function ReviewerButton(): ReactNode {
  const name = useReviewer();
  const [editing, setEditing] = useState(false);
  return (
    <>
      <Button
        variant="quiet"
        aria-label={`Reviewing as ${name}`}
        className={styles.button}
        onClick={() => setEditing(true)}
      >
        <UserRound />
        <span>
          <Faint>Reviewing as</Faint> {name}
        </span>
      </Button>
      {editing && (
        <FormDialog
          title="Who is reviewing?"
          description="Your next verdicts are saved under this name, and this browser remembers it. Earlier ones keep the name they had."
          action="Save"
          onSubmit={async (form) => reviewer.set(String(form.get("name")).trim() || ANONYMOUS)}
          onClose={() => setEditing(false)}
        >
          <TextField
            label="Name"
            name="name"
            defaultValue={name === ANONYMOUS ? "" : name}
            placeholder={ANONYMOUS}
            maxLength={100}
          />
        </FormDialog>
      )}
    </>
  );
}
