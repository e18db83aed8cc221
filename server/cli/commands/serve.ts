import { once } from "node:events";
import type { Command } from "commander";
import { DEFAULT_PORT } from "../../../shared/links.ts";
import { wholeNumber } from "../flags.ts";
import { interruptSignal } from "../interrupt.ts";
import { note, say } from "../terminal.ts";

export function serveCommand(program: Command): void {
  program
    .command("serve")
    .description("serve the dashboard and the API")
    .option("--port <number>", "the port, or 0 for any free one", wholeNumber(0, 65_535), DEFAULT_PORT)
    .option("--host <address>", "a loopback address", "127.0.0.1")
    .action(async ({ host, port }: { host: string; port: number }) => {
      const { withDatabase } = await import("../database.ts");
      const { startServer } = await import("../../http/server.ts");
      await withDatabase(async (db) => {
        const server = await startServer(db, host, port);
        const stopped = once(interruptSignal(), "abort");
        say(`Thumbwheel is at ${note.bold(server.url)}`);
        await stopped;
        await server.close();
      });
    });
}
