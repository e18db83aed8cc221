import type { Role, Scope } from "../../shared/access/roles.ts";
import { CASCADE, defineTables } from "../db/kit.ts";
import { projectColumn, projectTables } from "../projects/tables.ts";

/** Users, sessions and logins have the fields that better-auth expects. It calls a login an account. */
export const accessTables = defineTables((kit) => {
  const times = () => ({ createdAt: kit.date().notNull(), updatedAt: kit.date().notNull() });
  const users = kit.table("users", {
    id: kit.text().primaryKey(),
    email: kit.text().notNull().unique(),
    /** False where only the admin of a project has vouched for it. */
    emailVerified: kit.bool().notNull(),
    name: kit.text().notNull().unique(),
    admin: kit.bool().notNull(),
    ...times(),
  });
  const userColumn = () => kit.text().references(() => users.id, CASCADE);
  return {
    users,
    /** Its one row comes with the first account and outlasts the last, and makes sign-in required. */
    signInSettings: kit.table("sign_in_settings", {
      id: kit.serial(),
      /** Seals the cookie of a single sign-on that is under way. No session can be made with it. */
      cookieKey: kit.text().notNull(),
    }),
    sessions: kit.table(
      "sessions",
      {
        id: kit.text().primaryKey(),
        /** A hash of the one in the cookie. */
        token: kit.text().notNull().unique(),
        userId: userColumn().notNull(),
        expiresAt: kit.date().notNull(),
        ...times(),
      },
      (table) => [kit.index("sessions_by_user").on(table.userId)],
    ),
    logins: kit.table(
      "logins",
      {
        id: kit.text().primaryKey(),
        userId: userColumn().notNull(),
        providerId: kit.text().notNull(),
        accountId: kit.text().notNull(),
        /** A scrypt hash. */
        password: kit.text(),
        ...times(),
      },
      (table) => [
        kit.uniqueIndex("logins_by_provider").on(table.providerId, table.accountId),
        kit.index("logins_by_user").on(table.userId),
      ],
    ),
    signInAttempts: kit.table("sign_in_attempts", {
      /** A hash of an email or of a network address. */
      source: kit.text().primaryKey(),
      count: kit.int().notNull(),
      expiresAt: kit.date().notNull(),
    }),
    members: kit.table(
      "members",
      {
        projectId: projectColumn(kit),
        userId: userColumn().notNull(),
        role: kit.text().$type<Role>().notNull(),
      },
      (table) => [kit.primaryKey({ columns: [table.userId, table.projectId] })],
    ),
    /** One either gives a role in a project, or sets a user's password. */
    invitations: kit.table("invitations", {
      id: kit.text().primaryKey(),
      hash: kit.text().notNull().unique(),
      email: kit.text().notNull(),
      projectId: kit.int().references(() => projectTables(kit).projects.id, CASCADE),
      role: kit.text().$type<Role>(),
      userId: userColumn(),
      expiresAt: kit.date().notNull(),
    }),
    apiKeys: kit.table("api_keys", {
      id: kit.text().primaryKey(),
      hash: kit.text().notNull().unique(),
      projectId: projectColumn(kit),
      name: kit.text().notNull(),
      scope: kit.text().$type<Scope>().notNull(),
      createdBy: kit.text().notNull(),
      createdAt: kit.date().notNull(),
      revokedAt: kit.date(),
    }),
  };
});
