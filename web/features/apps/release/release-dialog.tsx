import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import type { AppDetail, AppVersionSummary } from "../../../../shared/apps/app-editor.ts";
import { setLabel } from "../../../api/apps.ts";
import { FormDialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Hinted } from "../../../ui/hinted.tsx";
import { SelectField } from "../../../ui/select.tsx";
import { PRODUCTION, useAppKey } from "../paths.ts";
import { describeStanding, Standing } from "../versions/standing.tsx";

interface ReleaseProps {
  app: AppDetail;
  versions: AppVersionSummary[];
  start: { version?: number; label?: string };
  onClose: () => void;
}

export function ReleaseDialog({ app, versions, start, onClose }: ReleaseProps): ReactNode {
  const key = useAppKey();
  const [number, setNumber] = useState(start.version ?? versions[0]?.number ?? 1);
  const [typed, setTyped] = useState(start.label ?? PRODUCTION);
  const label = typed.trim().toLowerCase();
  const version = versions.find((one) => one.number === number);
  const before = app.labels.find((one) => one.label === label)?.version;
  const isBroken = Boolean(version?.gate?.broken.length);
  return (
    <FormDialog
      title="Release a version"
      description="Whoever calls the app by this label gets the version from their next message on. You can roll back in one step."
      action={isBroken ? `Release v${number} anyway` : `Release v${number}`}
      danger={isBroken}
      onSubmit={async () => {
        await setLabel(key, label, number);
        toast(`${label} is now v${number}.`);
      }}
      onClose={onClose}
    >
      <SelectField label="Version" value={number} onChange={({ target }) => setNumber(Number(target.value))}>
        {versions.map((one) => (
          <option key={one.number} value={one.number}>
            v{one.number}: {describeStanding(one)}
          </option>
        ))}
      </SelectField>
      {version && <Standing version={version} />}
      <Hinted
        hint={before ? `It is v${before} now.` : "Use production for real users, or a name such as staging."}
      >
        <TextField
          label="Label"
          required
          maxLength={50}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </Hinted>
    </FormDialog>
  );
}
