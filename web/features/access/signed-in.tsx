import { type ReactNode, useSyncExternalStore } from "react";
import { Navigate, useLocation } from "react-router";
import { signInPath } from "../../../shared/access/roles.ts";
import { isLapsed, onLapse } from "../../api/lapse.ts";
import { mustSignIn, useOwnSession } from "../../api/session.ts";
import { ErrorState } from "../../ui/states.tsx";
import { LapseDialog } from "./lapse-dialog.tsx";
import { SessionContext } from "./session.tsx";

function ToSignIn(): ReactNode {
  const { pathname, search } = useLocation();
  return <Navigate replace to={signInPath(pathname + search)} />;
}

/** Shows nothing, and so asks for nothing, until it is known who is there. */
export function SignedIn({ children }: { children: ReactNode }): ReactNode {
  const { data: session, error, refetch } = useOwnSession();
  const hasLapsed = useSyncExternalStore(onLapse, isLapsed);
  if (!session) return error && <ErrorState error={error} onRetry={refetch} />;
  if (mustSignIn(session)) return <ToSignIn />;
  return (
    <SessionContext value={session}>
      {children}
      {hasLapsed && <LapseDialog before={session} />}
    </SessionContext>
  );
}
