import { type Command, Option } from "commander";
import { SCOPES } from "../../../shared/access/roles.ts";
import type { KeyFlags } from "../access/keys.ts";
import { JSON_FLAG, NEW_PROJECT_FLAG, PROJECT_FLAG } from "../common/flags.ts";

const load = () => import("../access/keys.ts");

function withKeyFlags(command: Command): Command {
  return command.option(...PROJECT_FLAG).option(...JSON_FLAG);
}

export function keysCommand(program: Command): void {
  const keys = program.command("keys").description("make and revoke a project's API keys");
  withKeyFlags(keys.command("list"))
    .description("show a project's keys")
    .action(async (flags: KeyFlags) => (await load()).list(flags));
  keys
    .command("create")
    .description("make a key, and print it")
    .addOption(new Option("--scope <scope>", "what it may do").choices(SCOPES).makeOptionMandatory())
    .option("--name <name>", "what it is for, such as ci (default: its scope)")
    .option(...NEW_PROJECT_FLAG)
    .option(...JSON_FLAG)
    .action(async (flags: KeyFlags) => (await load()).create(flags));
  withKeyFlags(keys.command("revoke"))
    .description("stop a key from working, at once")
    .argument("<id>", "the key's id, or the key itself")
    .action(async (id: string, flags: KeyFlags) => (await load()).revoke(id, flags));
}
