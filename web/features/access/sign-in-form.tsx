import { useMutation } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { PASSWORD_LENGTH } from "../../../shared/access/roles.ts";
import { signIn } from "../../api/session.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/fields.tsx";
import { Notice } from "../../ui/states.tsx";
import styles from "./access.module.css";

interface SingleSignOnProps {
  label: string;
  /** Whether a form follows. */
  orElse: boolean;
  onStart: () => Promise<unknown>;
}

export function SingleSignOn({ label, orElse, onStart }: SingleSignOnProps): ReactNode {
  const start = useMutation({ mutationFn: onStart });
  return (
    <>
      <Button className={styles.wide} disabled={start.isPending} onClick={() => start.mutate()}>
        <KeyRound /> Continue with {label}
      </Button>
      {start.error && <Notice tone="bad">{start.error.message}</Notice>}
      {orElse && <p className={styles.or}>or</p>}
    </>
  );
}

interface AccessFormProps {
  action: string;
  onSubmit: (form: FormData) => Promise<unknown>;
  children?: ReactNode;
}

export function AccessForm({ action, onSubmit, children }: AccessFormProps): ReactNode {
  const submit = useMutation({ mutationFn: onSubmit, gcTime: 0 });
  return (
    <form
      className={styles.stack}
      onSubmit={(event) => {
        event.preventDefault();
        if (!submit.isPending) submit.mutate(new FormData(event.currentTarget));
      }}
    >
      {children}
      {submit.error && <Notice tone="bad">{submit.error.message}</Notice>}
      <Button type="submit" variant="primary" className={styles.wide} aria-busy={submit.isPending}>
        {action}
      </Button>
    </form>
  );
}

/** With `known`, it cannot be changed, and is there for password managers as much as for people. */
export function EmailField({ known }: { known?: string }): ReactNode {
  return (
    <TextField
      required
      label="Email"
      name="email"
      type="email"
      autoComplete="username"
      autoFocus={known === undefined}
      readOnly={known !== undefined}
      defaultValue={known}
    />
  );
}

interface PasswordFieldProps {
  label?: string;
  name?: string;
  isNew?: boolean;
  autoFocus?: boolean;
}

export function PasswordField(props: PasswordFieldProps): ReactNode {
  const { label = "Password", name = "password", isNew, autoFocus } = props;
  return (
    <TextField
      required
      label={label}
      name={name}
      type="password"
      autoFocus={autoFocus}
      autoComplete={isNew ? "new-password" : "current-password"}
      placeholder={isNew ? `At least ${PASSWORD_LENGTH.least} characters` : undefined}
      minLength={isNew ? PASSWORD_LENGTH.least : undefined}
    />
  );
}

export function SignInForm({ email, onDone }: { email?: string; onDone: () => unknown }): ReactNode {
  async function submit(form: FormData): Promise<void> {
    await signIn(String(form.get("email")), String(form.get("password")));
    await onDone();
  }
  return (
    <AccessForm action="Sign in" onSubmit={submit}>
      <EmailField known={email} />
      <PasswordField autoFocus={email !== undefined} />
    </AccessForm>
  );
}
