import { KeyRound, LogOut, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useNavigate, useParams } from "react-router";
import { toast } from "sonner";
import type { Session } from "../../../shared/access/access.ts";
import { SIGN_IN_PAGE } from "../../../shared/access/roles.ts";
import { messageOf } from "../../../shared/errors.ts";
import { capitalised } from "../../../shared/format.ts";
import { changePassword, signOut } from "../../api/session.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../../ui/menu.tsx";
import styles from "./access.module.css";
import { Avatar } from "./avatar.tsx";
import { USERS_PATH } from "./paths.ts";
import { roleIn, useSession } from "./session.tsx";
import { EmailField, PasswordField } from "./sign-in-form.tsx";
import { ADMINISTRATOR } from "./words.ts";

/** A new page, so that nothing of this person's stays in memory for the next. */
function leave(): void {
  signOut().then(
    () => location.assign(SIGN_IN_PAGE),
    (error) => toast.error("You are still signed in", { description: messageOf(error) }),
  );
}

async function change(form: FormData): Promise<void> {
  await changePassword(String(form.get("current")), String(form.get("password")));
  toast("Your password is changed.");
}

export function AccountMenu({ user }: { user: NonNullable<Session["user"]> }): ReactNode {
  const navigate = useNavigate();
  const role = roleIn(useSession(), useParams().project);
  const [isChanging, setChanging] = useState(false);
  return (
    <>
      <Menu
        trigger={
          <Button variant="quiet" aria-label={`Account: ${user.name}`} className={styles.account}>
            <Avatar name={user.name} />
          </Button>
        }
      >
        <MenuLabel>
          <span className={styles.who}>
            <strong>{user.name}</strong>
            {user.email !== user.name && <span>{user.email}</span>}
            <span>{user.admin ? ADMINISTRATOR : role && `${capitalised(role)} in this project`}</span>
          </span>
        </MenuLabel>
        <MenuSeparator />
        {user.admin && (
          <MenuItem icon={Users} onSelect={() => navigate(USERS_PATH)}>
            Users
          </MenuItem>
        )}
        {user.hasPassword && (
          <MenuItem icon={KeyRound} onSelect={() => setChanging(true)}>
            Change password
          </MenuItem>
        )}
        <MenuItem icon={LogOut} onSelect={leave}>
          Sign out
        </MenuItem>
      </Menu>
      {isChanging && (
        <FormDialog
          title="Change your password"
          description="You stay signed in here, and are signed out everywhere else."
          action="Change password"
          onSubmit={change}
          onClose={() => setChanging(false)}
        >
          <div hidden>
            <EmailField known={user.email} />
          </div>
          <PasswordField label="Current password" name="current" />
          <PasswordField label="New password" isNew />
        </FormDialog>
      )}
    </>
  );
}
