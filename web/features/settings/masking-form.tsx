import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import type { MaskKind } from "../../../shared/feedback/promotion.ts";
import { saveDataSettings } from "../../api/data-care.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/states.tsx";
import { useMay } from "../access/session.tsx";
import { capitalised } from "../access/words.ts";
import styles from "./settings.module.css";

export const MASKED: Record<MaskKind, string> = {
  email: "email addresses",
  phone: "phone numbers",
  card: "card numbers",
  key: "secret keys",
};
const KINDS = Object.keys(MASKED) as MaskKind[];

export function MaskingForm({ saved }: { saved: MaskKind[] }): ReactNode {
  const project = useProject();
  const mayManage = useMay("manage");
  const [draft, setDraft] = useState<MaskKind[]>();
  const mask = draft ?? saved;
  const isChanged = KINDS.some((kind) => mask.includes(kind) !== saved.includes(kind));
  const save = useMutation({
    mutationFn: () => saveDataSettings(project, { mask }),
    onSuccess() {
      setDraft(undefined);
      toast("Saved. It applies from the next log on.");
    },
  });
  return (
    <form
      className={styles.fields}
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate();
      }}
    >
      <fieldset disabled={!mayManage} aria-label="What is masked" className={styles.ticks}>
        {KINDS.map((kind) => (
          <label key={kind}>
            <input
              type="checkbox"
              checked={mask.includes(kind)}
              onChange={({ target }) =>
                setDraft(target.checked ? [...mask, kind] : mask.filter((one) => one !== kind))
              }
            />
            {capitalised(MASKED[kind])}
          </label>
        ))}
      </fieldset>
      {save.error && <Notice tone="bad">{save.error.message}</Notice>}
      {mayManage && (
        <div>
          <Button type="submit" variant="primary" disabled={!isChanged || save.isPending}>
            Save
          </Button>
        </div>
      )}
    </form>
  );
}
