import { and, eq } from "drizzle-orm";
import type { Member, User } from "../../shared/access/access.ts";
import type { Role } from "../../shared/access/roles.ts";
import { UserError } from "../../shared/errors.ts";
import type { Reader, Tx } from "../db/types.ts";
import { audit } from "../projects/audit.ts";
import { projectTables } from "../projects/tables.ts";
import { accessTables } from "./tables.ts";

export interface HeldRole {
  userId: string;
  projectId: number;
  project: string;
  role: Role;
}

/** Those of one user, or of all. */
export function rolesOf(db: Reader, userId?: string): Promise<HeldRole[]> {
  const { members } = accessTables(db);
  const { projects } = projectTables(db);
  return db
    .select({
      userId: members.userId,
      projectId: members.projectId,
      project: projects.name,
      role: members.role,
    })
    .from(members)
    .innerJoin(projects, eq(projects.id, members.projectId))
    .where(userId === undefined ? undefined : eq(members.userId, userId))
    .orderBy(projects.name);
}

export function listMembers(db: Reader, projectId: number): Promise<Member[]> {
  const { members, users } = accessTables(db);
  return db
    .select({ id: users.id, email: users.email, name: users.name, role: members.role })
    .from(members)
    .innerJoin(users, eq(users.id, members.userId))
    .where(eq(members.projectId, projectId))
    .orderBy(users.email);
}

export async function getMember(db: Reader, projectId: number, idOrEmail: string): Promise<Member> {
  const member = (await listMembers(db, projectId)).find(({ id, email }) => [id, email].includes(idOrEmail));
  if (!member) throw new UserError(`This project has no member "${idOrEmail}". Invite them.`, "not_found");
  return member;
}

/** With null, the user is no longer a member. */
export async function setRole(
  tx: Tx,
  projectId: number,
  { id: userId, email }: Pick<User, "id" | "email">,
  role: Role | null,
): Promise<void> {
  const { members, invitations } = accessTables(tx);
  await tx.lock(`members ${projectId}`);
  // A link that was kept would undo this change.
  await tx.delete(invitations).where(and(eq(invitations.projectId, projectId), eq(invitations.email, email)));
  const [before] = await tx
    .delete(members)
    .where(and(eq(members.projectId, projectId), eq(members.userId, userId)))
    .returning();
  if (role) await tx.insert(members).values({ projectId, userId, role });
  if (!before && role) await audit(tx, projectId, "member.add", email, { role });
  if (before && !role) await audit(tx, projectId, "member.remove", email, { role: before.role });
  if (before && role && before.role !== role)
    await audit(tx, projectId, "member.change", email, { role, was: before.role });
}
