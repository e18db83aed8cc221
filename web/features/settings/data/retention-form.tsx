import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { plural } from "../../../../shared/format.ts";
import { previewRetention, saveDataSettings } from "../../../api/upkeep.ts";
import { useProject } from "../../../paths.ts";
import { Button } from "../../../ui/button.tsx";
import { FormDialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Notice } from "../../../ui/states.tsx";
import { useMay } from "../../access/session.tsx";
import styles from "../settings.module.css";

export function RetentionForm({ saved }: { saved: number | null }): ReactNode {
  const project = useProject();
  const mayManage = useMay("manage");
  const [draft, setDraft] = useState<string>();
  const text = draft ?? String(saved ?? "");
  const wanted = text === "" ? null : Number(text);

  async function save(retentionDays: number | null): Promise<void> {
    await saveDataSettings(project, { retentionDays });
    setDraft(undefined);
    toast(
      retentionDays === null
        ? "Logs are kept indefinitely."
        : `Logs are kept for ${plural(retentionDays, "day")}.`,
    );
  }
  // A limit deletes at once, so it is confirmed with the count of what will go.
  const ask = useMutation({
    mutationFn: async (days: number | null) =>
      days === null ? save(null) : { days, ...(await previewRetention(project, days)) },
  });
  const preview = ask.data;

  return (
    <>
      <form
        className={styles.fields}
        onSubmit={(event) => {
          event.preventDefault();
          ask.mutate(wanted);
        }}
      >
        <div className={styles.inline}>
          <TextField
            label="Days to keep production logs"
            type="number"
            min={1}
            max={36_500}
            placeholder="No limit"
            readOnly={!mayManage}
            value={text}
            onChange={({ target }) => setDraft(target.value)}
          />
          {mayManage && (
            <Button type="submit" variant="primary" disabled={wanted === saved || ask.isPending}>
              Save
            </Button>
          )}
        </div>
        {ask.error && <Notice tone="bad">{ask.error.message}</Notice>}
      </form>
      {preview && (
        <FormDialog
          danger={preview.expired > 0}
          title={`Keep logs for ${plural(preview.days, "day")}?`}
          description={[
            preview.expired > 0
              ? `${plural(preview.expired, "log is", "logs are")} deleted now, and others as they reach that age. It cannot be undone.`
              : "No log is deleted now. Each goes when it reaches that age.",
            preview.spared > 0 &&
              `${plural(preview.spared, "older log stays", "older logs stay")} for a review or a case.`,
          ]
            .filter(Boolean)
            .join(" ")}
          action={preview.expired > 0 ? `Delete ${plural(preview.expired, "log")}` : "Set the limit"}
          onSubmit={() => save(preview.days)}
          onClose={ask.reset}
        />
      )}
    </>
  );
}
