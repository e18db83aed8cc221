import type { ReactNode } from "react";
import type { FeedbackSettings } from "../../../shared/feedback/feedback.ts";
import { plural } from "../../../shared/format.ts";
import { saveFeedbackSettings } from "../../api/feedback.ts";
import { useProject } from "../../paths.ts";
import { TextField } from "../../ui/fields.tsx";
import { LongField } from "../../ui/hinted.tsx";
import { Choices } from "./choices.tsx";
import styles from "./settings.module.css";
import { SettingsForm } from "./settings-form.tsx";

const AUDIENCES = {
  everyone: "Also users whom your app does not name.",
  list: "The people listed below.",
  percentage: "Always the same people, and your power users too. Raising it only adds people.",
};
const NAMES = { list: "Power users only", percentage: "A percentage of users" };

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
  ask: FeedbackSettings["ask"];
  percentage: string;
  powerUsers: string;
}

export function AudienceForm({ saved }: { saved: FeedbackSettings }): ReactNode {
  const project = useProject();
  const save = ({ ask, percentage, powerUsers }: Partial<Draft>): Promise<void> =>
    saveFeedbackSettings(project, {
      ask,
      percentage: (ask ?? saved.ask) === "percentage" && percentage ? Number(percentage) : undefined,
      powerUsers: powerUsers === undefined ? undefined : userIdsIn(powerUsers),
    });
  return (
    <SettingsForm<Draft> needs="write" applies="at once" onSave={save}>
      {(
        { ask = saved.ask, percentage = saved.percentage, powerUsers = saved.powerUsers.join("\n") },
        edit,
      ) => (
        <>
          <Choices
            key={saved.ask}
            label="Ask"
            name="ask"
            words={AUDIENCES}
            names={NAMES}
            start={ask}
            onChange={(chosen) => edit({ ask: chosen })}
          />
          {ask === "percentage" && (
            <div className={styles.narrow}>
              <TextField
                required
                label="Percentage"
                type="number"
                min={0}
                max={100}
                step="any"
                value={percentage}
                onChange={({ target }) => edit({ percentage: target.value })}
              />
            </div>
          )}
          <LongField
            label="Power users"
            rows={4}
            spellCheck={false}
            placeholder="One id a line"
            hint="Exactly as your app gives them in userId. They are always asked, and their feedback is marked and sorted first."
            value={powerUsers}
            onChange={({ target }) => edit({ powerUsers: target.value })}
          />
        </>
      )}
    </SettingsForm>
  );
}
