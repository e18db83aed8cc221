import type { ReactNode } from "react";
import type { MaskKind } from "../../../../shared/feedback/promotion.ts";
import { capitalised } from "../../../../shared/format.ts";
import { saveDataSettings } from "../../../api/upkeep.ts";
import { useProject } from "../../../paths.ts";
import { CheckboxField } from "../../../ui/fields.tsx";
import styles from "../settings.module.css";
import { SettingsForm } from "../settings-form.tsx";

export const MASKED: Record<MaskKind, string> = {
  email: "email addresses",
  phone: "phone numbers",
  card: "card numbers",
  key: "secret keys",
};
const KINDS = Object.keys(MASKED) as MaskKind[];

export function MaskingForm({ saved }: { saved: MaskKind[] }): ReactNode {
  const project = useProject();
  return (
    <SettingsForm<{ mask: MaskKind[] }>
      needs="manage"
      applies="from the next log on"
      onSave={(draft) => saveDataSettings(project, draft)}
    >
      {({ mask = saved }, edit) => (
        <fieldset aria-label="What is masked" className={styles.ticks}>
          {KINDS.map((kind) => (
            <CheckboxField
              key={kind}
              checked={mask.includes(kind)}
              onChange={({ target }) =>
                edit({ mask: target.checked ? [...mask, kind] : mask.filter((one) => one !== kind) })
              }
            >
              {capitalised(MASKED[kind])}
            </CheckboxField>
          ))}
        </fieldset>
      )}
    </SettingsForm>
  );
}
