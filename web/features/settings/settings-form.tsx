import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import type { Permission } from "../../../shared/access/roles.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/states.tsx";
import { useMay } from "../access/session.tsx";
import styles from "./settings.module.css";

interface SettingsFormProps<Draft> {
  needs: Permission;
  /** When the change takes effect, such as "at once". */
  applies: string;
  onSave: (draft: Partial<Draft>) => Promise<unknown>;
  children: (draft: Partial<Draft>, edit: (fields: Partial<Draft>) => void) => ReactNode;
}

/** The draft holds only what was edited, so that saving leaves another person's changes to the rest alone. */
export function SettingsForm<Draft>({
  needs,
  applies,
  onSave,
  children,
}: SettingsFormProps<Draft>): ReactNode {
  const maySave = useMay(needs);
  const [draft, setDraft] = useState<Partial<Draft>>({});
  const save = useMutation({
    mutationFn: (sent: Partial<Draft>) => onSave(sent),
    onSuccess(_, sent) {
      // What was typed while it was being saved is still a draft.
      setDraft((now) => (now === sent ? {} : now));
      toast(`Saved. It applies ${applies}.`);
    },
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate(draft);
      }}
    >
      <fieldset disabled={!maySave} className={styles.fields}>
        {children(draft, (fields) => setDraft({ ...draft, ...fields }))}
        {save.error && <Notice tone="bad">{save.error.message}</Notice>}
        {maySave && (
          <div>
            <Button
              type="submit"
              variant="primary"
              disabled={Object.keys(draft).length === 0 || save.isPending}
            >
              Save
            </Button>
          </div>
        )}
      </fieldset>
    </form>
  );
}
