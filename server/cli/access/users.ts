import { emailSchema, personNameSchema } from "../../../shared/access/access.ts";
import type { Role } from "../../../shared/access/roles.ts";
import { nameSchema } from "../../../shared/api.ts";
import { UserError } from "../../../shared/errors.ts";
import { DEFAULT_URL } from "../../../shared/links.ts";
import { FIRST_ACCOUNT } from "../../access/gate.ts";
import { passwordLink } from "../../access/invitations.ts";
import { setRole } from "../../access/members.ts";
import { renameUser } from "../../access/rename.ts";
import { publicOriginOf } from "../../access/settings.ts";
import { hashPassword, replacePassword } from "../../access/sign-in/passwords.ts";
import {
  createUser,
  findUser,
  getUser,
  hasAccounts,
  listUsers,
  removeUser,
  type StoredUser,
  setAdmin,
  turnOffSignIn,
} from "../../access/users.ts";
import type { Db, Tx } from "../../db/types.ts";
import { audit } from "../../projects/audit.ts";
import { ensureProject, getProject } from "../../projects/projects.ts";
import { serverAddressOf } from "../../projects/server-address.ts";
import { checked } from "../common/checked.ts";
import { operatorOf } from "../common/operator.ts";
import { ink, print, printJson, say, table } from "../common/terminal.ts";
import { nameOf, withDatabase } from "../storage/database.ts";
import { readPassword } from "./input.ts";
import { tellingOfNewProject } from "./new-project.ts";

export interface UserFlags {
  name?: string;
  admin?: boolean;
  project?: string;
  role?: Role | "none";
  link?: boolean;

  config?: string;
  json?: boolean;
}

const emailOf = (given: string): string => checked(`"${given}"`, emailSchema, given);

function roleChange({ project, role }: UserFlags): (tx: Tx, user: StoredUser) => Promise<void> {
  if (project === undefined && role === undefined) return async () => {};
  if (project === undefined || role === undefined) throw new UserError("Give --project and --role together.");
  const name = checked("--project", nameSchema, project);
  return async (tx, user) =>
    role === "none"
      ? setRole(tx, (await getProject(tx, name)).id, user, null)
      : setRole(tx, (await ensureProject(tx, name)).id, user, role);
}

/** Gives the user whom `userIn` makes or finds a password, or else gives a link that sets one. */
async function withPassword(
  db: Db,
  flags: UserFlags,
  userIn: (tx: Tx) => Promise<StoredUser>,
): Promise<string | null> {
  if (!flags.link) {
    const hash = await hashPassword(await readPassword());
    await db.tx(async (tx) => replacePassword(tx, await userIn(tx), hash));
    return null;
  }
  const known =
    publicOriginOf(await operatorOf({ config: flags.config }), process.env) ?? (await serverAddressOf(db));
  const { url } = await db.tx(async (tx) => passwordLink(tx, await userIn(tx), known ?? DEFAULT_URL));
  if (!flags.json) print(url);
  say("This link sets the password. It works once, for a day.");
  if (!known)
    say(`No public_url is set. If the server is not at ${DEFAULT_URL}, put its address in that place.`);
  return url;
}

export function add(given: string, flags: UserFlags): Promise<void> {
  const email = emailOf(given);
  const name = checked("--name", personNameSchema.optional(), flags.name);
  const giveRole = roleChange(flags);
  return withDatabase(async (db) => {
    if (await findUser(db, email))
      throw new UserError(`${email} has an account already. See "users set" and "users reset-password".`);
    const isFirst = !(await hasAccounts(db));
    const link = await tellingOfNewProject(db, () =>
      withPassword(db, flags, async (tx) => {
        const user = await createUser(tx, { email, name, admin: flags.admin, emailVerified: true });
        await giveRole(tx, user);
        return user;
      }),
    );
    say(`${email} has an account${flags.admin ? ", as a server administrator" : ""}.`);
    if (isFirst) {
      say(`It is the first in ${nameOf(db)}. Check that this is the one that your server uses.`);
      say("From now on, people need to sign in, and apps need a key: thumbwheel keys create");
    }
    if (!flags.admin && !flags.role)
      say(`It sees no project yet: thumbwheel users set ${email} --project NAME --role editor`);
    if (flags.json) printJson({ email, link });
  });
}

export function set(given: string, flags: UserFlags): Promise<void> {
  const changeRole = roleChange(flags);
  const name = checked("--name", personNameSchema.optional(), flags.name);
  if (flags.admin === undefined && !flags.role && !name)
    throw new UserError("Give --name, --admin, --no-admin, or --project and --role.");
  return withDatabase(async (db) => {
    const user = await getUser(db, emailOf(given));
    await tellingOfNewProject(db, () =>
      db.tx(async (tx) => {
        const named = await renameUser(tx, user, name ?? user.name);
        await changeRole(tx, await setAdmin(tx, named, flags.admin ?? user.admin));
      }),
    );
    say(`${user.email} has been changed.`);
    if (flags.json) printJson({ email: user.email });
  });
}

export function resetPassword(given: string, flags: UserFlags): Promise<void> {
  return withDatabase(async (db) => {
    const user = await getUser(db, emailOf(given));
    const link = await withPassword(db, flags, async (tx) => {
      await audit(tx, null, "password.reset", user.email);
      return user;
    });
    say(`The old password of ${user.email} no longer works, and their sessions have ended.`);
    if (flags.json) printJson({ email: user.email, link });
  });
}

export function remove(given: string, { json }: UserFlags): Promise<void> {
  return withDatabase(async (db) => {
    const user = await getUser(db, emailOf(given));
    await db.tx((tx) => removeUser(tx, user));
    say(`${user.email} no longer has an account.`);
    if (!(await hasAccounts(db)))
      say("That was the last one, and sign-in is still required. To do without: thumbwheel users turn-off");
    if (json) printJson({ email: user.email });
  });
}

export async function turnOff({ json }: UserFlags): Promise<void> {
  await withDatabase((db) => db.tx(turnOffSignIn));
  say(
    "From its next start, a server on loopback with no public_url needs no sign-in. Put no proxy before it.",
  );
  if (json) printJson({});
}

export function list({ json }: UserFlags): Promise<void> {
  return withDatabase(async (db) => {
    const users = await listUsers(db);
    if (json) return printJson({ items: users });
    if (users.length === 0)
      return say(`There are no accounts in ${nameOf(db)}. To add one: ${FIRST_ACCOUNT}`);
    const rows = users.map(({ email, name, admin, roles }) => [
      email,
      name,
      admin ? "server administrator" : roles.map(({ project, role }) => `${role} of ${project}`).join(", "),
    ]);
    print(table([["Email", "Name", "Roles"].map(ink.dim), ...rows], 3));
  });
}
