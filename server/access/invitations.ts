import { and, eq, gt, isNotNull, lte } from "drizzle-orm";
import type { Invitation, InvitationPreview, Link } from "../../shared/access/access.ts";
import { INVITATION_PAGE, type Role } from "../../shared/access/roles.ts";
import { UserError } from "../../shared/errors.ts";
import { newShortId } from "../base/identity.ts";
import type { Reader, Tx } from "../db/types.ts";
import { actingAs } from "../projects/actor.ts";
import { audit } from "../projects/audit.ts";
import { projectTables } from "../projects/tables.ts";
import { setRole } from "./members.ts";
import { digestOf, newSecret } from "./secrets.ts";
import { replacePassword } from "./sign-in/passwords.ts";
import { accessTables } from "./tables.ts";
import { createUser, findUser, hasAccounts, type StoredUser } from "./users.ts";

const DAY_MS = 86_400_000;

type Row = ReturnType<typeof accessTables>["invitations"]["$inferSelect"];

async function createLink(
  tx: Tx,
  origin: string,
  days: number,
  purpose: Pick<Row, "email"> & Partial<Row>,
): Promise<Link & { id: string }> {
  const { invitations } = accessTables(tx);
  const [id, token, expiresAt] = [newShortId(), newSecret(), new Date(Date.now() + days * DAY_MS)];
  await tx.delete(invitations).where(lte(invitations.expiresAt, new Date()));
  await tx.insert(invitations).values({ ...purpose, id, hash: digestOf(token), expiresAt });
  return { id, url: `${origin}${INVITATION_PAGE}#${token}`, expiresAt: expiresAt.toISOString() };
}

/** It takes the place of an earlier invitation of that person to the project. */
export async function invite(
  tx: Tx,
  projectId: number,
  { email, role }: { email: string; role: Role },
  origin: string,
): Promise<Invitation & Link> {
  const { invitations } = accessTables(tx);
  if (!(await hasAccounts(tx)))
    throw new UserError(
      "The first account is made on the server: thumbwheel users add EMAIL --admin",
      "conflict",
    );
  await tx.delete(invitations).where(and(eq(invitations.projectId, projectId), eq(invitations.email, email)));
  await audit(tx, projectId, "invitation.create", email, { role });
  return { email, role, ...(await createLink(tx, origin, 7, { email, role, projectId })) };
}

/** Ends the user's password and sessions now, and lets whoever has the link set another. */
export async function passwordLink(tx: Tx, user: StoredUser, origin: string): Promise<Link> {
  await replacePassword(tx, user, null);
  await audit(tx, null, "password.link", user.email);
  const { url, expiresAt } = await createLink(tx, origin, 1, { email: user.email, userId: user.id });
  return { url, expiresAt };
}

export async function listInvitations(db: Reader, projectId: number): Promise<Invitation[]> {
  const { invitations } = accessTables(db);
  const rows = await db
    .select()
    .from(invitations)
    .where(and(eq(invitations.projectId, projectId), gt(invitations.expiresAt, new Date())))
    .orderBy(invitations.email);
  return rows.flatMap(({ id, email, role, expiresAt }) =>
    role ? [{ id, email, role, expiresAt: expiresAt.toISOString() }] : [],
  );
}

export async function revokeInvitation(tx: Tx, projectId: number, id: string): Promise<void> {
  const { invitations } = accessTables(tx);
  const isIt = and(eq(invitations.projectId, projectId), eq(invitations.id, id));
  const [revoked] = await tx.delete(invitations).where(isIt).returning();
  if (!revoked) throw new UserError(`This project has no invitation "${id}".`, "not_found");
  await audit(tx, projectId, "invitation.revoke", revoked.email, { role: revoked.role });
}

function spent(): UserError {
  return new UserError(
    "This link has been used, withdrawn or has expired. Ask an admin for another.",
    "not_found",
  );
}

export async function previewInvitation(db: Reader, token: string): Promise<InvitationPreview> {
  const { invitations } = accessTables(db);
  const { projects } = projectTables(db);
  const [found] = await db
    .select({ email: invitations.email, role: invitations.role, project: projects.name })
    .from(invitations)
    .leftJoin(projects, eq(projects.id, invitations.projectId))
    .where(and(eq(invitations.hash, digestOf(token)), gt(invitations.expiresAt, new Date())));
  if (!found || !(await hasAccounts(db))) throw spent();
  if (found.project === null) return { ...found, kind: "password" };
  return { ...found, kind: (await findUser(db, found.email)) ? "existing" : "new" };
}

/** What the holder of a link brings: an account that they have proved to be theirs, or a new password. */
export type Claim = { user: StoredUser } | { name?: string; passwordHash: string };

async function honour(tx: Tx, { email, projectId, role, userId }: Row, claim: Claim): Promise<void> {
  // An invitation to a project never sets the password of an account that exists: making it again is refused.
  const user =
    "user" in claim
      ? claim.user
      : (userId && (await findUser(tx, email))) ||
        (await createUser(tx, { email, name: claim.name, emailVerified: false }));
  if ("passwordHash" in claim) await replacePassword(tx, user, claim.passwordHash);
  if (projectId === null) await audit(tx, null, "password.change", email);
  else await setRole(tx, projectId, user, role);
}

export async function acceptInvitation(tx: Tx, token: string, claim: Claim): Promise<void> {
  const { invitations } = accessTables(tx);
  const [taken] = await tx
    .delete(invitations)
    .where(eq(invitations.hash, digestOf(token)))
    .returning();
  if (!taken) throw spent();
  await actingAs({ label: taken.email }, () => honour(tx, taken, claim));
}

/** The roles that await an email, for someone who has proved that it is theirs. */
export async function invitedRoles(db: Reader, email: string): Promise<{ projectId: number; role: Role }[]> {
  const { invitations } = accessTables(db);
  const rows = await db
    .select()
    .from(invitations)
    .where(
      and(
        eq(invitations.email, email),
        isNotNull(invitations.projectId),
        gt(invitations.expiresAt, new Date()),
      ),
    );
  return rows.flatMap(({ projectId, role }) => (projectId !== null && role ? [{ projectId, role }] : []));
}
