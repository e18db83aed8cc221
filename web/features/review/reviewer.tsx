import { UserRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { renameReviewer } from "../../api/reviews.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { CheckboxField, TextField } from "../../ui/fields.tsx";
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

  async function save(form: FormData): Promise<void> {
    const given = String(form.get("name")).trim();
    if (form.has("keep")) await renameReviewer(name, given || guestName.get());
    givenName.set(given);
  }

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
          description="Your verdicts are saved under this name, and this browser remembers it."
          action="Save"
          onSubmit={save}
          onClose={() => setEditing(false)}
        >
          <TextField
            label="Name"
            name="name"
            defaultValue={givenName.get()}
            placeholder={guestName.get()}
            maxLength={100}
          />
          {/* Someone who replaces a real name is more likely another person at the same browser. */}
          <CheckboxField name="keep" defaultChecked={!givenName.get()}>
            The verdicts given as {name} are mine
          </CheckboxField>
        </FormDialog>
      )}
    </>
  );
}
