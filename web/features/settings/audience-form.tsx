import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import type { FeedbackSettings } from "../../../shared/feedback/feedback.ts";
import { plural } from "../../../shared/format.ts";
import { saveFeedbackSettings } from "../../api/feedback.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { TextArea, TextField } from "../../ui/fields.tsx";
import { Notice } from "../../ui/states.tsx";
import { Faint } from "../../ui/text.tsx";
import { useMay } from "../access/session.tsx";
import styles from "./settings.module.css";

const CHOICES = [
  { value: "everyone", label: "Everyone", hint: "Also users whom your app does not name." },
  { value: "list", label: "Power users only", hint: "The people listed below." },
  {
    value: "percentage",
    label: "A percentage of users",
    hint: "Always the same people, and your power users too. Raising it only adds people.",
  },
] as const;

export function describeAudience({ ask, percentage, powerUsers: { length } }: FeedbackSettings): string {
  const listed = plural(length, "power user");
  if (ask === "everyone") return "Everyone is asked for feedback.";
  if (ask === "percentage" && percentage > 0)
    return `${percentage}% of users are asked for feedback${length > 0 ? `, and ${listed}` : ""}.`;
  if (length === 0) return "Nobody is asked for feedback.";
  return `Only ${listed} ${length === 1 ? "is" : "are"} asked for feedback.`;
}

/** As typed or pasted: a column, a row, or a list of addresses. */
function userIdsIn(text: string): string[] {
  return text.split(/[\n\t,;]/).flatMap((id) => id.trim() || []);
}

interface Draft {
  ask?: FeedbackSettings["ask"];
  percentage?: string;
  powerUsers?: string;
}

export function AudienceForm({ saved }: { saved: FeedbackSettings }): ReactNode {
  const project = useProject();
  // It holds only what was edited, so that saving leaves another person's changes to the rest alone.
  const [draft, setDraft] = useState<Draft>({});
  const mayWrite = useMay("write");
  const ask = draft.ask ?? saved.ask;
  const save = useMutation({
    mutationFn: () =>
      saveFeedbackSettings(project, {
        ask: draft.ask,
        percentage: ask === "percentage" && draft.percentage ? Number(draft.percentage) : undefined,
        powerUsers: draft.powerUsers === undefined ? undefined : userIdsIn(draft.powerUsers),
      }),
    onSuccess() {
      setDraft({});
      toast("Saved. It applies at once.");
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
      <fieldset disabled={!mayWrite} aria-label="Who is asked" className={styles.choices}>
        {CHOICES.map(({ value, label, hint }) => (
          <label key={value}>
            <input
              type="radio"
              name="ask"
              checked={ask === value}
              onChange={() => setDraft({ ...draft, ask: value })}
            />
            <strong>{label}</strong>
            <Faint>{hint}</Faint>
          </label>
        ))}
      </fieldset>
      {ask === "percentage" && (
        <div className={styles.narrow}>
          <TextField
            required
            readOnly={!mayWrite}
            label="Percentage"
            type="number"
            min={0}
            max={100}
            step="any"
            value={draft.percentage ?? saved.percentage}
            onChange={(event) => setDraft({ ...draft, percentage: event.target.value })}
          />
        </div>
      )}
      <div className={styles.field}>
        <strong aria-hidden>Power users</strong>
        <TextArea
          label="Power users"
          rows={5}
          readOnly={!mayWrite}
          spellCheck={false}
          placeholder="One id a line"
          value={draft.powerUsers ?? saved.powerUsers.join("\n")}
          onChange={(event) => setDraft({ ...draft, powerUsers: event.target.value })}
        />
        <Faint>
          Exactly as your app gives them in userId. They are always asked, and their feedback is marked and
          sorted first.
        </Faint>
      </div>
      {save.error && <Notice tone="bad">{save.error.message}</Notice>}
      {mayWrite && (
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
    </form>
  );
}
