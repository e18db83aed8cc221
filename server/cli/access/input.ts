import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { passwordSchema } from "../../../shared/access/access.ts";
import { UserError } from "../../../shared/errors.ts";
import { checked } from "../common/checked.ts";
import { say } from "../common/terminal.ts";

async function typedTwice(): Promise<string> {
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output: unseen, terminal: true, historySize: 0 });
  const lines = terminal[Symbol.asyncIterator]();
  async function ask(prompt: string): Promise<string> {
    process.stderr.write(prompt);
    const { value, done } = await lines.next();
    say("");
    if (done) throw new UserError("No password was given, so nothing has changed.");
    return value;
  }
  try {
    const password = checked("The password", passwordSchema, await ask("Password: "));
    if ((await ask("Again: ")) !== password) throw new UserError("The two passwords differ.");
    return password;
  } finally {
    terminal.close();
  }
}

/** Never from a flag, which other users of the machine could read. */
export async function readPassword(): Promise<string> {
  if (process.stdin.isTTY) return typedTwice();
  const piped = (await text(process.stdin)).replace(/\r?\n$/, "");
  if (!piped) throw new UserError("Pipe a password in, or add --link to print a link that sets one.");
  return checked("The password", passwordSchema, piped);
}
