import { type Command, Option } from "commander";
import { ROLES } from "../../../shared/access/roles.ts";
import type { UserFlags } from "../access/users.ts";
import { JSON_FLAG } from "../common/flags.ts";

const load = () => import("../access/users.ts");

function withLinkFlags(command: Command): Command {
  return command
    .option("--link", "print a one-time link that sets the password, instead of asking for one")
    .option("--config <file>", "has the link's public_url (default: thumbwheel.yaml, if there is one)");
}

function withRoleFlags(command: Command, roles: readonly string[]): Command {
  return command
    .option("--admin", "a server administrator, who makes projects and is an admin of them all")
    .option("--project <name>", "the project of --role, which is made if need be")
    .addOption(new Option("--role <role>", "a role in that project").choices(roles));
}

export function usersCommand(program: Command): void {
  const users = program.command("users").description("manage accounts; the first one turns sign-in on");
  users
    .command("list")
    .description("show the accounts and their roles")
    .option(...JSON_FLAG)
    .action(async (flags: UserFlags) => (await load()).list(flags));
  withLinkFlags(withRoleFlags(users.command("add"), ROLES))
    .description("make an account, with a password from a prompt or stdin")
    .argument("<email>", "the account's email address")
    .option("--name <name>", "signs their reviews (default: the email)")
    .option(...JSON_FLAG)
    .action(async (email: string, flags: UserFlags) => (await load()).add(email, flags));
  withRoleFlags(users.command("set"), [...ROLES, "none"])
    .description("rename an account, or change what it may do")
    .argument("<email>", "the account's email address")
    .option("--name <name>", "a new name, which their reviews take too")
    .option("--no-admin", "no longer a server administrator")
    .option(...JSON_FLAG)
    .action(async (email: string, flags: UserFlags) => (await load()).set(email, flags));
  withLinkFlags(users.command("reset-password"))
    .description("set a new password from a prompt or stdin, and end the account's sessions")
    .argument("<email>", "the account's email address")
    .option(...JSON_FLAG)
    .action(async (email: string, flags: UserFlags) => (await load()).resetPassword(email, flags));
  users
    .command("remove")
    .description("remove an account; its reviews stay")
    .argument("<email>", "the account's email address")
    .option(...JSON_FLAG)
    .action(async (email: string, flags: UserFlags) => (await load()).remove(email, flags));
  users
    .command("turn-off")
    .description("with no account left, serve this machine without sign-in again")
    .option(...JSON_FLAG)
    .action(async (flags: UserFlags) => (await load()).turnOff(flags));
}
