import { createContext, type ReactNode, use } from "react";
import { Link, useParams } from "react-router";
import type { Session } from "../../../shared/access/access.ts";
import { may, type Permission, type Role } from "../../../shared/access/roles.ts";

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error("useSession was called outside SignedIn.");
  return session;
}

/** Without sign-in, whoever is at the machine is one. */
export function isAdministrator({ required, user }: Session): boolean {
  return !required || user?.admin === true;
}

export function roleIn(session: Session, project: string | undefined): Role | undefined {
  if (isAdministrator(session)) return "admin";
  return session.user?.roles.find((held) => held.project === project)?.role;
}

export function mayIn(session: Session, project: string | undefined, permission: Permission): boolean {
  const role = roleIn(session, project);
  return role !== undefined && may(role, permission);
}

/**
 * Whether the server would allow it in the page's project. A control that it would refuse is left out.
 * server/http/policy.ts says what each request needs.
 */
export function useMay(permission: Permission): boolean {
  return mayIn(useSession(), useParams().project, permission);
}

/** `useMay` around a control: `<May to="write"><Button /></May>`. */
export function May({ to, children }: { to: Permission; children: ReactNode }): ReactNode {
  return useMay(to) && children;
}

interface LinkIfProps {
  may: Permission;
  to: string;
  target?: string;
  title?: string;
  className?: string;
  children: ReactNode;
}

/** For text that is worth reading by itself. It is a link only for those who may open where it leads. */
export function LinkIf({ may: need, to, target, title, ...props }: LinkIfProps): ReactNode {
  return useMay(need) ? (
    <Link to={to} target={target} title={title} {...props} />
  ) : (
    <span style={{ textDecoration: "none" }} {...props} />
  );
}

/** What a `curl` command needs on a server with sign-in. */
export function useKeyFlag(): string {
  return useSession().required ? ' -H "authorization: Bearer $THUMBWHEEL_API_KEY"' : "";
}
