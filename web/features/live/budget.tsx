import { type ReactNode, useState } from "react";
import { formatCost, formatCount, plural } from "../../../shared/format.ts";
import type { LiveStatus } from "../../../shared/live/live.ts";
import { saveLiveSettings } from "../../api/live.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/fields.tsx";
import { SelectField } from "../../ui/select.tsx";
import { Section } from "./section.tsx";
import { isSpent } from "./words.ts";

function spendingWords(status: LiveStatus): string {
  const { today, settings } = status;
  const limit = settings.dailyCost === null ? "" : ` of ${formatCost(settings.dailyCost)}`;
  return [
    `Today: ${formatCount(today.calls)} of ${plural(settings.dailyCalls, "call")}, and ${formatCost(today.cost)}${limit}.`,
    today.unpriced > 0 && `${plural(today.unpriced, "call")} had no known price.`,
    isSpent(status)
      ? `Judges skip logs until midnight in ${settings.timeZone}.`
      : `The day ends at midnight in ${settings.timeZone}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function Budget({ status }: { status: LiveStatus }): ReactNode {
  const project = useProject();
  const [isEditing, setEditing] = useState(false);
  const { dailyCalls, dailyCost, timeZone } = status.settings;
  const save = (form: FormData): Promise<void> =>
    saveLiveSettings(project, {
      dailyCalls: Number(form.get("calls")),
      dailyCost: form.get("cost") === "" ? null : Number(form.get("cost")),
      timeZone: String(form.get("zone")),
    });
  return (
    <Section
      title="Budget for judges"
      description={spendingWords(status)}
      actions={<Button onClick={() => setEditing(true)}>Change budget</Button>}
    >
      {isEditing && (
        <FormDialog
          title="Daily budget for judges"
          description="Once either limit is reached, judges skip logs and count them. Rules go on."
          action="Save"
          onClose={() => setEditing(false)}
          onSubmit={save}
        >
          <TextField label="Calls" name="calls" type="number" min={0} required defaultValue={dailyCalls} />
          <TextField
            label="US dollars, where the model's price is known"
            name="cost"
            type="number"
            min={0}
            step="any"
            placeholder="No limit"
            defaultValue={dailyCost ?? ""}
          />
          <SelectField label="Time zone" name="zone" defaultValue={timeZone}>
            {[...new Set(["UTC", timeZone, ...Intl.supportedValuesOf("timeZone")])].map((zone) => (
              <option key={zone}>{zone}</option>
            ))}
          </SelectField>
        </FormDialog>
      )}
    </Section>
  );
}
