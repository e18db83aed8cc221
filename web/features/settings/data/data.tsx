import type { ReactNode } from "react";
import { plural } from "../../../../shared/format.ts";
import { useDataSettings } from "../../../api/upkeep.ts";
import { useProject } from "../../../paths.ts";
import { Pending } from "../../../ui/states.tsx";
import { May } from "../../access/session.tsx";
import { SettingsSection } from "../settings-section.tsx";
import { ErasureForm } from "./erasure-form.tsx";
import { MASKED, MaskingForm } from "./masking-form.tsx";
import { RetentionForm } from "./retention-form.tsx";

export function DataSummary(): ReactNode {
  const { data: settings } = useDataSettings(useProject());
  if (!settings) return "\u00a0";
  const { retentionDays: days, mask } = settings;
  const masked = new Intl.ListFormat("en-GB").format(mask.map((kind) => MASKED[kind])) || "nothing";
  return `Production logs are kept ${days === null ? "indefinitely" : `for ${plural(days, "day")}`}, with ${masked} masked.`;
}

export function Data(): ReactNode {
  const { data: settings, error, refetch } = useDataSettings(useProject());
  if (!settings) return <Pending error={error} onRetry={refetch} />;
  return (
    <>
      <SettingsSection
        title="Retention"
        description="Older logs are deleted with their feedback. Those that a review or a case refers to stay, and so do runs."
      >
        <RetentionForm saved={settings.retentionDays} />
      </SettingsSection>
      <SettingsSection
        title="Masking"
        description="Replaced in new logs and feedback before they are stored. It goes by patterns, so names and street addresses get through."
      >
        <MaskingForm saved={settings.mask} />
      </SettingsSection>
      <May to="write">
        <SettingsSection
          title="Erase an end user"
          description="Deletes one person's logs and feedback, from search too. You first see what would go."
        >
          <ErasureForm />
        </SettingsSection>
      </May>
    </>
  );
}
