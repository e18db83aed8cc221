import { Ellipsis, Mail, RefreshCw, Trash2, UserPlus, UserRoundCog } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Invitation, Member } from "../../../../shared/access/access.ts";
import { ROLE_WORDS, type Role } from "../../../../shared/access/roles.ts";
import { capitalised, plural } from "../../../../shared/format.ts";
import {
  invite,
  removeMember,
  setRole,
  useInvitations,
  useMembers,
  withdrawInvitation,
} from "../../../api/access.ts";
import { useProject } from "../../../paths.ts";
import { Button, IconButton } from "../../../ui/button.tsx";
import { Command } from "../../../ui/code.tsx";
import { FormDialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { Notice } from "../../../ui/states.tsx";
import { Badge } from "../../../ui/text.tsx";
import { toastFault } from "../../../ui/toasts.tsx";
import { Avatar } from "../../access/avatar.tsx";
import { useSession } from "../../access/session.tsx";
import { withArticle } from "../../access/words.ts";
import { Choices } from "../choices.tsx";
import { Row, Rows } from "../rows.tsx";
import styles from "../settings.module.css";
import { SettingsSection } from "../settings-section.tsx";
import { type Secret, SecretDialog, untilWords } from "./secret-dialog.tsx";

function MemberRow({ member: { id, name, email, role } }: { member: Member }): ReactNode {
  const project = useProject();
  const { user } = useSession();
  const [dialog, setDialog] = useState<"role" | "remove">();
  const close = (): void => setDialog(undefined);
  const isMe = user?.id === id;
  const warning = isMe && !user.admin && (
    <Notice tone="warn">This is your own role. Only another admin can give it back.</Notice>
  );
  return (
    <Row
      lead={<Avatar name={name} />}
      title={
        <>
          {name} {isMe && <Badge>You</Badge>}
        </>
      }
      detail={name === email ? undefined : email}
    >
      <span className={styles.soft}>{capitalised(role)}</span>
      <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${name}`} />}>
        <MenuItem icon={UserRoundCog} onSelect={() => setDialog("role")}>
          Change role
        </MenuItem>
        <MenuItem icon={Trash2} onSelect={() => setDialog("remove")}>
          Remove from project
        </MenuItem>
      </Menu>
      {dialog === "role" && (
        <FormDialog
          title={`Change the role of ${name}`}
          description="It applies at once."
          action="Change role"
          onSubmit={(form) => setRole(project, id, form.get("role") as Role)}
          onClose={close}
        >
          <Choices label="Role" name="role" words={ROLE_WORDS} start={role} />
          {warning}
        </FormDialog>
      )}
      {dialog === "remove" && (
        <FormDialog
          danger
          title={`Remove ${name} from ${project}?`}
          description="Their account and their reviews stay. Keys that they made keep working until you revoke them."
          action="Remove"
          onSubmit={() => removeMember(project, id)}
          onClose={close}
        >
          {warning}
        </FormDialog>
      )}
    </Row>
  );
}

function Invitations(): ReactNode {
  const project = useProject();
  const [isInviting, setInviting] = useState(false);
  const [link, setLink] = useState<Secret>();

  async function makeLink({ email, role }: Pick<Invitation, "email" | "role">): Promise<void> {
    const { url, expiresAt } = await invite(project, { email, role });
    setLink({
      title: `Send this link to ${email}`,
      description: `Thumbwheel sends no email, and shows the link only now. Whoever opens it joins as ${withArticle(role)}. It works once, ${untilWords(expiresAt)}.`,
      label: "Invitation link",
      value: url,
    });
  }

  return (
    <SettingsSection title="Invitations" description="An invitation is a link that you pass on yourself.">
      <Rows label="Invitations" query={useInvitations(project)} empty="No invitation is open.">
        {({ id, email, role, expiresAt }) => (
          <Row key={id} lead={<Mail />} title={email} detail={`Open ${untilWords(expiresAt)}`}>
            <span className={styles.soft}>{capitalised(role)}</span>
            <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${email}`} />}>
              <MenuItem icon={RefreshCw} onSelect={() => makeLink({ email, role }).catch(toastFault)}>
                Replace the link
              </MenuItem>
              <MenuItem icon={Trash2} onSelect={() => withdrawInvitation(project, id).catch(toastFault)}>
                Withdraw
              </MenuItem>
            </Menu>
          </Row>
        )}
      </Rows>
      <div>
        <Button variant="primary" onClick={() => setInviting(true)}>
          <UserPlus /> Invite someone
        </Button>
      </div>
      {isInviting && !link && (
        <FormDialog
          title={`Invite someone to ${project}`}
          description="You get a link to send them."
          action="Make the link"
          onSubmit={(form) => makeLink({ email: String(form.get("email")), role: form.get("role") as Role })}
          onClose={() => setInviting(false)}
        >
          <TextField required label="Email" name="email" type="email" maxLength={254} />
          <Choices label="Role" name="role" words={ROLE_WORDS} start="reviewer" />
        </FormDialog>
      )}
      {link && <SecretDialog {...link} onDone={() => setLink(undefined)} />}
    </SettingsSection>
  );
}

export function MembersSummary(): ReactNode {
  const project = useProject();
  const { data: members } = useMembers(project);
  if (!useSession().required)
    return "Sign-in is off. Anyone at this machine can do everything, and nobody else can connect.";
  if (!members) return "\u00a0";
  return `${members.length === 0 ? "Nobody has" : plural(members.length, "person has", "people have")} a role in ${project}.`;
}

export function Members(): ReactNode {
  const members = useMembers(useProject());
  if (!useSession().required) {
    return (
      <SettingsSection
        title="Work as a team"
        description="The first account turns sign-in on. You can then invite editors, reviewers and viewers."
      >
        <Command>thumbwheel users add EMAIL --admin</Command>
        <p className={styles.soft}>From then on, apps that send logs or call the gateway need an API key.</p>
      </SettingsSection>
    );
  }
  return (
    <>
      <SettingsSection
        title="Members"
        description="Server administrators are admins of every project, without being listed here."
      >
        <Rows label="Members" query={members} empty="No members yet.">
          {(member) => <MemberRow key={member.id} member={member} />}
        </Rows>
      </SettingsSection>
      <Invitations />
    </>
  );
}
