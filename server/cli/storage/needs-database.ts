import type { Command } from "commander";
import { UserError } from "../../../shared/errors.ts";
import { note, say } from "../common/terminal.ts";

/** No key may do these, so they never go through a server. */
const ON_THE_DATABASE = ["backup", "example", "users", "keys"];

/** Keeps a command that was meant for the team's server from quietly making a database of its own. */
export function requireNamedDatabase(_: Command, command: Command): void {
  const name = command.name();
  if (!process.env.THUMBWHEEL_URL || !ON_THE_DATABASE.includes(name)) return;
  if (!process.env.THUMBWHEEL_DB) {
    throw new UserError(
      `"${name}" opens the database itself, so it cannot go through THUMBWHEEL_URL. ` +
        "Run it on the server's machine, with THUMBWHEEL_DB set or THUMBWHEEL_URL unset.",
    );
  }
  say(note.dim(`"${name}" works on THUMBWHEEL_DB, and not through THUMBWHEEL_URL.`));
}
