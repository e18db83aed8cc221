import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { CreatedKey, Key } from "../../../../shared/access/access.ts";
import { SCOPE_WORDS, type Scope } from "../../../../shared/access/roles.ts";
import { plural } from "../../../../shared/format.ts";
import { createKey, revokeKey, useKeys } from "../../../api/access.ts";
import { useProject } from "../../../paths.ts";
import { Button } from "../../../ui/button.tsx";
import { FormDialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Badge, Time } from "../../../ui/text.tsx";
import { useSession } from "../../access/session.tsx";
import { Choices } from "../choices.tsx";
import { Row, Rows } from "../rows.tsx";
import styles from "../settings.module.css";
import { SettingsSection } from "../settings-section.tsx";
import { SecretDialog } from "./secret-dialog.tsx";

const isActive = ({ revokedAt }: Key): boolean => revokedAt === null;

function KeyRow({ item, onRevoke }: { item: Key; onRevoke?: () => void }): ReactNode {
  const { id, name, scope, createdBy, createdAt, revokedAt } = item;
  const history = revokedAt ? (
    <>
      Revoked <Time value={revokedAt} />
    </>
  ) : (
    <>
      Made <Time value={createdAt} /> by {createdBy}
    </>
  );
  return (
    <Row
      lead={<KeyRound />}
      title={
        <>
          {name} <Badge>{scope}</Badge>
        </>
      }
      detail={
        <>
          <code>{id}…</code> · {history}
        </>
      }
    >
      {onRevoke && (
        <Button small aria-label={`Revoke ${name}`} onClick={onRevoke}>
          Revoke
        </Button>
      )}
    </Row>
  );
}

export function KeysSummary(): ReactNode {
  const project = useProject();
  const active = useKeys(project).data?.filter(isActive).length;
  if (!useSession().required) return "While sign-in is off, programs on this machine need no key.";
  if (active === undefined) return "\u00a0";
  return `${active === 0 ? "No key" : plural(active, "key")} can reach ${project}.`;
}

export function Keys(): ReactNode {
  const project = useProject();
  const query = useKeys(project);
  const [isMaking, setMaking] = useState(false);
  const [made, setMade] = useState<CreatedKey>();
  const [revoking, setRevoking] = useState<Key>();
  const revoked = query.data?.filter((key) => !isActive(key)) ?? [];

  async function make(form: FormData): Promise<void> {
    setMade(await createKey(project, { name: String(form.get("name")), scope: form.get("scope") as Scope }));
  }

  return (
    <>
      <SettingsSection
        title="API keys"
        description="For your apps and for CI. Give each its own, with the narrowest scope that it needs."
      >
        <Rows label="Keys" query={{ ...query, data: query.data?.filter(isActive) }} empty="No key is in use.">
          {(key) => <KeyRow key={key.id} item={key} onRevoke={() => setRevoking(key)} />}
        </Rows>
        <div>
          <Button variant="primary" onClick={() => setMaking(true)}>
            <Plus /> New key
          </Button>
        </div>
      </SettingsSection>
      {revoked.length > 0 && (
        <SettingsSection title="Revoked" description="These are refused, and cannot be brought back.">
          <Rows label="Revoked keys" query={{ ...query, data: revoked }} empty="">
            {(key) => <KeyRow key={key.id} item={key} />}
          </Rows>
        </SettingsSection>
      )}
      {isMaking && !made && (
        <FormDialog
          title="New API key"
          description={`It reaches ${project}, and no other project.`}
          action="Make the key"
          onSubmit={make}
          onClose={() => setMaking(false)}
        >
          <TextField required label="Name" name="name" placeholder="production-backend" maxLength={40} />
          <Choices label="Scope" name="scope" words={SCOPE_WORDS} start="ingest" />
        </FormDialog>
      )}
      {made && (
        <SecretDialog
          title="Copy your key now"
          description="Only its hash is stored, so it cannot be shown again."
          label="API key"
          value={made.key}
          onDone={() => setMade(undefined)}
        >
          <p className={styles.soft}>
            The SDKs and the command line read it from <code>THUMBWHEEL_API_KEY</code>, beside{" "}
            <code>THUMBWHEEL_URL={location.origin}</code>
          </p>
        </SecretDialog>
      )}
      {revoking && (
        <FormDialog
          danger
          title={`Revoke ${revoking.name}?`}
          description={`Whatever uses the key ${revoking.id}… is refused from then on. It cannot be undone.`}
          action="Revoke key"
          onSubmit={() => revokeKey(project, revoking.id)}
          onClose={() => setRevoking(undefined)}
        />
      )}
    </>
  );
}
