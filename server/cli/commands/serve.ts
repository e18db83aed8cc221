import { once } from "node:events";
import type { Command } from "commander";
import { DEFAULT_PORT } from "../../../shared/links.ts";
import type { OperatorFlags } from "../../operator/operator.ts";
import { wholeNumber } from "../flags.ts";
import { interruptSignal } from "../interrupt.ts";
import { operatorOf, withOperatorFlags } from "../operator.ts";
import { note, say } from "../terminal.ts";

export function serveCommand(program: Command): void {
  withOperatorFlags(program.command("serve"))
    .description("serve the dashboard and the API")
    .option("--port <number>", "the port, or 0 for any free one", wholeNumber(0, 65_535), DEFAULT_PORT)
    .option("--host <address>", "where to listen; any but loopback needs sign-in", "127.0.0.1")
    .option(
      "--concurrency <number>",
      "cases that it works on at once, or 0 to leave runs to workers (default: 8)",
      wholeNumber(0, 1000),
    )
    .action(async ({ host, port, ...flags }: OperatorFlags & { host: string; port: number }) => {
      const operator = await operatorOf(flags);
      const { withDatabase } = await import("../database.ts");
      const { startServer } = await import("../../http/server.ts");
      await withDatabase(async (db) => {
        const server = await startServer(db, operator, host, port);
        const stopped = once(interruptSignal(), "abort");
        for (const warning of server.warnings) say(`${note.yellow("warning:")} ${warning}`);
        say(`Thumbwheel is at ${note.bold(server.url)}`);
        await stopped;
        await server.close();
      });
    });
}
