import { eq } from "drizzle-orm";
import { type OidcSettings, personNameSchema } from "../../../shared/access/access.ts";
import type { Tx } from "../../db/types.ts";
import { audit } from "../../projects/audit.ts";
import { findProject } from "../../projects/projects.ts";
import { invitedRoles } from "../invitations.ts";
import { setRole } from "../members.ts";
import { accessTables } from "../tables.ts";
import { createUser, findUser, hasAccounts, type StoredUser, userNamed } from "../users.ts";
import { replacePassword } from "./passwords.ts";

/** Anyone who had the invitation could have made the account, so their way in ends when the real owner comes. */
async function handOver(tx: Tx, user: StoredUser): Promise<void> {
  const { users } = accessTables(tx);
  await replacePassword(tx, user, null);
  await tx.update(users).set({ emailVerified: true }).where(eq(users.id, user.id));
  await audit(tx, null, "password.remove", user.email);
}

/** Gives an account to someone whose provider has verified their email, if they were invited or the rule admits them. */
export async function admit(
  tx: Tx,
  email: string,
  givenName: unknown,
  rule: OidcSettings["admit"],
): Promise<void> {
  await tx.lock("users");
  if (!(await hasAccounts(tx))) return;
  const invited = await invitedRoles(tx, email);
  let user = await findUser(tx, email);
  if (user && !user.emailVerified) await handOver(tx, user);
  if (!user) {
    const isAdmitted = rule.domains.includes(email.slice(email.lastIndexOf("@") + 1));
    if (!isAdmitted && invited.length === 0) return;
    const name = personNameSchema.safeParse(givenName).data;
    const isUsable = name !== undefined && !name.includes("@") && !(await userNamed(tx, name));
    user = await createUser(tx, { email, name: isUsable ? name : email, emailVerified: true });
    for (const [projectName, role] of isAdmitted ? Object.entries(rule.roles) : []) {
      const project = await findProject(tx, projectName);
      if (project) await setRole(tx, project.id, user, role);
    }
  }
  for (const { projectId, role } of invited) await setRole(tx, projectId, user, role);
}
