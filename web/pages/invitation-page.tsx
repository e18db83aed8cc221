import type { ReactNode } from "react";
import { useLocation } from "react-router";
import type { InvitationPreview, Session } from "../../shared/access/access.ts";
import { ApiError } from "../api/client.ts";
import { acceptInvitation, startSingleSignOn, useInvitation, useWatchedSession } from "../api/session.ts";
import styles from "../features/access/access.module.css";
import { Door } from "../features/access/door.tsx";
import { AccessForm, EmailField, PasswordField, SingleSignOn } from "../features/access/sign-in-form.tsx";
import { withArticle } from "../features/access/words.ts";
import { projectPath } from "../paths.ts";
import { Button } from "../ui/button.tsx";
import { TextField } from "../ui/fields.tsx";
import { ErrorState, Notice } from "../ui/states.tsx";

interface InvitationProps {
  token: string;
  invitation: InvitationPreview;
  session: Session;
}

function Invitation({ token, invitation, session: { user, oidc } }: InvitationProps): ReactNode {
  const { kind, email, project, role } = invitation;
  const next = project === null ? "/" : projectPath(project);
  const isSignedIn = kind === "existing" && user?.email === email;

  async function accept(form: FormData): Promise<void> {
    const [name, password] = ["name", "password"].map((field) => form.get(field)?.toString());
    await acceptInvitation({ token, name, password });
    location.replace(next);
  }

  return (
    <Door
      title={project === null ? "Choose your password" : `Join ${project}`}
      description={role ? `You are invited as ${withArticle(role)}.` : "You will then be signed in."}
    >
      {user && user.email !== email && (
        <Notice tone="warn">
          This link is for {email}. Using it here signs {user.email} out.
        </Notice>
      )}
      {oidc && kind !== "password" && !isSignedIn && (
        <SingleSignOn
          orElse
          label={oidc.label}
          onStart={async () => location.assign(await startSingleSignOn(next))}
        />
      )}
      <AccessForm action={project === null ? "Set password" : "Join"} onSubmit={accept}>
        <EmailField known={email} />
        {kind === "new" && (
          <TextField
            required
            autoFocus
            label="Your name"
            name="name"
            autoComplete="name"
            placeholder="Shown beside your reviews"
            maxLength={100}
          />
        )}
        {!isSignedIn && <PasswordField isNew={kind !== "existing"} autoFocus={kind !== "new"} />}
      </AccessForm>
      {kind === "existing" && !isSignedIn && (
        <p className={styles.aside}>You have an account here already. Use its password.</p>
      )}
    </Door>
  );
}

export function InvitationPage(): ReactNode {
  const token = useLocation().hash.slice(1);
  const invitation = useInvitation(token);
  const session = useWatchedSession();
  if (invitation.data && session.data)
    return <Invitation key={token} token={token} invitation={invitation.data} session={session.data} />;

  const { error, refetch } = invitation.error ? invitation : session;
  if (!(error instanceof ApiError && [400, 404].includes(error.status)))
    return error && <ErrorState error={error} onRetry={refetch} />;
  return (
    <Door
      title="This link does not work"
      description={
        token && error.status === 404
          ? error.message
          : "Part of it is missing or changed. Copy all of it again."
      }
    >
      <Button asChild>
        <a href="/">{session.data?.user ? "Open Thumbwheel" : "Sign in"}</a>
      </Button>
    </Door>
  );
}
