import { Ellipsis, FolderPlus, KeyRound, Pencil, Shield, ShieldOff, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Link, ListedUser } from "../../../../shared/access/access.ts";
import { ROLE_WORDS, type Role } from "../../../../shared/access/roles.ts";
import { removeUser, renameUser, resetPassword, setAdministrator, setRole } from "../../../api/access.ts";
import { useProjects } from "../../../api/projects.ts";
import { IconButton } from "../../../ui/button.tsx";
import { FormDialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { SelectField } from "../../../ui/select.tsx";
import { Badge } from "../../../ui/text.tsx";
import { Avatar } from "../../access/avatar.tsx";
import { useSession } from "../../access/session.tsx";
import { ADMINISTRATOR } from "../../access/words.ts";
import { Choices } from "../choices.tsx";
import { Row } from "../rows.tsx";
import { SecretDialog, untilWords } from "./secret-dialog.tsx";

function describeRoles({ admin, roles }: ListedUser): string {
  if (admin) return "every project";
  return roles.map(({ role, project }) => `${role} in ${project}`).join(", ") || "no project";
}

export function UserRow({ user }: { user: ListedUser }): ReactNode {
  const { id, name, email, admin, roles } = user;
  const isMe = useSession().user?.id === id;
  const others = (useProjects().data ?? []).filter(
    (one) => !roles.some(({ project }) => project === one.name),
  );
  const [dialog, setDialog] = useState<"name" | "add" | "admin" | "password" | "remove">();
  const [link, setLink] = useState<Link>();
  const close = (): void => setDialog(undefined);
  return (
    <Row
      lead={<Avatar name={name} />}
      title={
        <>
          {name} {isMe && <Badge>You</Badge>} {admin && <Badge>{ADMINISTRATOR}</Badge>}
        </>
      }
      detail={name === email ? describeRoles(user) : `${email} · ${describeRoles(user)}`}
    >
      <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${name}`} />}>
        <MenuItem icon={Pencil} onSelect={() => setDialog("name")}>
          Rename
        </MenuItem>
        {!isMe && (
          <>
            {!admin && others.length > 0 && (
              <MenuItem icon={FolderPlus} onSelect={() => setDialog("add")}>
                Add to a project
              </MenuItem>
            )}
            <MenuItem icon={admin ? ShieldOff : Shield} onSelect={() => setDialog("admin")}>
              {admin ? "End administrator rights" : "Make an administrator"}
            </MenuItem>
            <MenuItem icon={KeyRound} onSelect={() => setDialog("password")}>
              Reset password
            </MenuItem>
            <MenuItem icon={Trash2} onSelect={() => setDialog("remove")}>
              Remove account
            </MenuItem>
          </>
        )}
      </Menu>
      {dialog === "name" && (
        <FormDialog
          title={`Rename ${name}`}
          description="Their reviews take the new name too."
          action="Rename"
          onSubmit={(form) => renameUser(id, String(form.get("name")))}
          onClose={close}
        >
          <TextField required label="Name" name="name" defaultValue={name} maxLength={100} />
        </FormDialog>
      )}
      {dialog === "add" && (
        <FormDialog
          title={`Add ${name} to a project`}
          description="They need no invitation."
          action="Add"
          onSubmit={(form) => setRole(String(form.get("project")), id, form.get("role") as Role)}
          onClose={close}
        >
          <SelectField required label="Project" name="project">
            {others.map((project) => (
              <option key={project.name} value={project.name}>
                {project.name}
              </option>
            ))}
          </SelectField>
          <Choices label="Role" name="role" words={ROLE_WORDS} start="reviewer" />
        </FormDialog>
      )}
      {dialog === "admin" && (
        <FormDialog
          title={admin ? `End the administrator rights of ${name}?` : `Make ${name} a server administrator?`}
          description={
            admin
              ? "They keep only the roles that they were given in projects."
              : "They can then read and delete every project, and manage every account, yours too."
          }
          action={admin ? "End the rights" : "Make an administrator"}
          onSubmit={() => setAdministrator(id, !admin)}
          onClose={close}
        />
      )}
      {dialog === "password" && !link && (
        <FormDialog
          danger
          title={`Reset the password of ${name}?`}
          description="Their password stops working, and they are signed out everywhere. You get a link that sets a new one."
          action="Reset password"
          onSubmit={async () => setLink(await resetPassword(id))}
          onClose={close}
        />
      )}
      {link && (
        <SecretDialog
          title={`Send this link to ${email}`}
          description={`It is shown only now. Whoever opens it can sign in as ${name}. It works once, ${untilWords(link.expiresAt)}.`}
          label="Password link"
          value={link.url}
          onDone={() => setLink(undefined)}
        />
      )}
      {dialog === "remove" && (
        <FormDialog
          danger
          title={`Remove the account of ${name}?`}
          description="They are signed out, and leave every project. Their reviews stay, and keys that they made keep working until they are revoked."
          action="Remove account"
          onSubmit={() => removeUser(id)}
          onClose={close}
        />
      )}
    </Row>
  );
}
