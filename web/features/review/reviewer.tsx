import { UserRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/fields.tsx";
import { createPreference, usePreference } from "../../ui/preference.ts";
import { Faint } from "../../ui/text.tsx";
import { useSession } from "../access/session.tsx";
import styles from "./reviewer.module.css";

const givenName = createPreference("reviewer", "");

// Under one shared name, two people would overwrite each other's verdicts.
const guestName = createPreference("guest", "");
if (!guestName.get()) guestName.set(`guest ${1000 + Math.floor(Math.random() * 9000)}`);

/** The account, or without sign-in the name that this browser remembers. */
export function useReviewer(): string {
  const remembered = usePreference(givenName) || guestName.get();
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
          onSubmit={async (form) => givenName.set(String(form.get("name")).trim())}
          onClose={() => setEditing(false)}
        >
          <TextField
            label="Name"
            name="name"
            defaultValue={givenName.get()}
            placeholder={guestName.get()}
            maxLength={100}
          />
        </FormDialog>
      )}
    </>
  );
}
