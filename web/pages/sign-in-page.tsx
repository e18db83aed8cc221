import { type ReactNode, useEffect } from "react";
import { useSearchParams } from "react-router";
import { signInProblem } from "../../shared/access/roles.ts";
import { mustSignIn, startSingleSignOn, useWatchedSession } from "../api/session.ts";
import styles from "../features/access/access.module.css";
import { Door } from "../features/access/door.tsx";
import { pathOnThisServer } from "../features/access/paths.ts";
import { SignInForm, SingleSignOn } from "../features/access/sign-in-form.tsx";
import { Command } from "../ui/code.tsx";
import { ErrorState, Notice } from "../ui/states.tsx";

export function SignInPage(): ReactNode {
  const [search] = useSearchParams();
  const { data: session, error, refetch } = useWatchedSession();
  const next = pathOnThisServer(search.get("next"));
  const problem = search.get("error");
  const isIn = session !== undefined && !mustSignIn(session);
  const isSpareTab = search.has("done");

  useEffect(() => {
    if (isIn && isSpareTab) close();
    else if (isIn) location.replace(next);
  }, [isIn, isSpareTab, next]);

  if (!session) return error && <ErrorState error={error} onRetry={refetch} />;
  if (isIn)
    return (
      isSpareTab && (
        <Door title="You are signed in" description="Close this tab, and carry on in the other." />
      )
    );
  if (!session.hasAccounts) {
    return (
      <Door
        title="Make the first account"
        description="It is made on the server itself, so that no stranger can claim it. Run this there, and open the link that it prints."
      >
        <Command>thumbwheel users add EMAIL --admin --link</Command>
      </Door>
    );
  }
  return (
    <Door title="Sign in to Thumbwheel">
      {problem !== null && <Notice tone="bad">{signInProblem(problem)}</Notice>}
      {session.oidc && (
        <SingleSignOn
          orElse
          label={session.oidc.label}
          onStart={async () => location.assign(await startSingleSignOn(next))}
        />
      )}
      <SignInForm onDone={refetch} />
      <details className={styles.aside}>
        <summary>Forgot your password?</summary>
        <p>
          Ask a server administrator for a link that sets a new one. If that is you, run this on the server:
        </p>
        <Command>thumbwheel users reset-password EMAIL</Command>
      </details>
    </Door>
  );
}
