import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { plural } from "../../../shared/format.ts";
import type { Alert, LiveOffer, LiveStatus } from "../../../shared/live/live.ts";
import { saveLiveSettings, testWebhook } from "../../api/live.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { CodeBlock } from "../../ui/code.tsx";
import { Dialog, FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/fields.tsx";
import layout from "../../ui/layout.module.css";
import { SelectField } from "../../ui/select.tsx";
import { Badge, Time } from "../../ui/text.tsx";
import { toastFault } from "../../ui/toasts.tsx";
import styles from "./live.module.css";
import { Section } from "./section.tsx";

const LISTS = "hosts: [https://hooks.example.com]\nsecrets: [WEBHOOK_SECRET]";
const DELIVERIES = {
  delivered: <Badge>Sent</Badge>,
  waiting: <Badge tone="warn">Sending</Badge>,
  failed: <Badge tone="bad">Not delivered</Badge>,
};

function AlertRow({ alert: { text, createdAt, delivery, tries, error } }: { alert: Alert }): ReactNode {
  return (
    <li className={styles.alert}>
      <div className={styles.about}>
        <p>{text}</p>
        <p className={layout.caption}>
          <Time value={createdAt} />
          {error && ` · The webhook was tried ${plural(tries, "time")}. ${error}`}
        </p>
      </div>
      {delivery && DELIVERIES[delivery]}
    </li>
  );
}

export function Alerts({ status, offer }: { status: LiveStatus; offer: LiveOffer }): ReactNode {
  const project = useProject();
  const [isEditing, setEditing] = useState(false);
  const { webhook } = status.settings;
  // One that is already set can still be taken away.
  const canSet = webhook !== null || (offer.hosts.length > 0 && offer.secrets.length > 0);
  const test = useMutation({
    mutationFn: () => testWebhook(project),
    onSuccess: (error) =>
      error ? toast.error(`The test was not taken. ${error}`) : toast("The test was delivered."),
    onError: toastFault,
  });
  function save(form: FormData): Promise<void> {
    const url = String(form.get("url")).trim();
    return saveLiveSettings(project, {
      webhook: url ? { url, secret: String(form.get("secret") ?? "") } : null,
    });
  }
  return (
    <Section
      title="Alerts"
      description={`For a fall beyond noise, a check that stays down, or a scheduled run that is worse. ${
        webhook
          ? `They are signed and sent to ${new URL(webhook.url).host}.`
          : "With no webhook, they show only here."
      }`}
      actions={
        <>
          {webhook && (
            <Button disabled={test.isPending} onClick={() => test.mutate()}>
              Send a test
            </Button>
          )}
          <Button onClick={() => setEditing(true)}>{webhook ? "Change webhook" : "Add a webhook"}</Button>
        </>
      }
    >
      {status.alerts.length > 0 && (
        <ul className={styles.list}>
          {status.alerts.map((alert) => (
            <AlertRow key={alert.id} alert={alert} />
          ))}
        </ul>
      )}
      {isEditing && !canSet && (
        <Dialog
          title="This server allows no webhook yet"
          description="Whoever runs it needs to list the host and the name of a signing secret, put that secret in its environment, and start it again."
          onClose={() => setEditing(false)}
        >
          <CodeBlock label="In thumbwheel.yaml" value={LISTS} />
        </Dialog>
      )}
      {isEditing && canSet && (
        <FormDialog
          title="Webhook"
          description="Each alert is signed and posted here. The host and the secret's name must be listed in thumbwheel.yaml."
          action="Save"
          onClose={() => setEditing(false)}
          onSubmit={save}
        >
          <TextField
            label={webhook ? "Address, or blank for none" : "Address"}
            name="url"
            type="url"
            defaultValue={webhook?.url}
            placeholder={offer.hosts[0]}
          />
          <SelectField label="Signing secret" name="secret" defaultValue={webhook?.secret}>
            {offer.secrets.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </SelectField>
        </FormDialog>
      )}
    </Section>
  );
}
