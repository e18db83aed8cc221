import { type ReactNode, useEffect } from "react";
import type { Session } from "../../../shared/access/access.ts";
import { signInPath } from "../../../shared/access/roles.ts";
import { endLapse } from "../../api/lapse.ts";
import { queryClient, SESSION_KEY } from "../../api/query-client.ts";
import { isSamePerson, mustSignIn, startSingleSignOn, useWatchedSession } from "../../api/session.ts";
import { Dialog } from "../../ui/dialog.tsx";
import styles from "./access.module.css";
import { SIGNED_IN_PATH } from "./paths.ts";
import { SignInForm, SingleSignOn } from "./sign-in-form.tsx";

/** Leaving for the provider would lose what the page holds. The tab opens first, while the click still counts. */
async function signOnInNewTab(): Promise<void> {
  const tab = open();
  if (!tab) throw new Error("The browser did not open a tab. Allow pop-ups for this site, and try again.");
  tab.opener = null;
  try {
    tab.location.href = new URL(await startSingleSignOn(SIGNED_IN_PATH), location.href).href;
  } catch (error) {
    tab.close();
    throw error;
  }
}

/**
 * Lies over the page, which stays as it was. It is not loaded lazily: a tab that is old enough to lose its
 * session may have outlived an upgrade too, and with it the script.
 */
export function LapseDialog({ before }: { before: Session }): ReactNode {
  const { data: now, refetch } = useWatchedSession();
  const { user } = before;
  const { oidc } = now ?? before;
  const hasPassword = !oidc || user?.hasPassword !== false;

  useEffect(() => {
    if (!now || mustSignIn(now)) return;
    // What is waiting to be sent must not be signed by someone else.
    if (!isSamePerson(before, now)) return location.reload();
    queryClient.setQueryData(SESSION_KEY, now);
    endLapse();
  }, [before, now]);

  return (
    <Dialog
      title={user ? "Your session has ended" : "This server now needs sign-in"}
      description="Sign in to carry on where you were. What you have typed is kept."
    >
      <div className={styles.stack}>
        {oidc && <SingleSignOn label={oidc.label} orElse={hasPassword} onStart={signOnInNewTab} />}
        {hasPassword && <SignInForm email={user?.email} onDone={refetch} />}
        {user && (
          <p className={styles.aside}>
            <a href={signInPath(location.pathname + location.search)}>Use another account</a>
          </p>
        )}
      </div>
    </Dialog>
  );
}
