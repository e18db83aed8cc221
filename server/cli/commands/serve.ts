import { once } from "node:events";
import type { Command } from "commander";
import { DEFAULT_PORT } from "../../../shared/links.ts";
import type { OperatorFlags } from "../../operator/operator.ts";
import { wholeNumber } from "../flags.ts";
import { interruptSignal } from "../interrupt.ts";
import { note, say } from "../terminal.ts";

export function serveCommand(program: Command): void {
  program
    .command("serve")
    .description("serve the dashboard and the API")
    .option("--port <number>", "the port, or 0 for any free one", wholeNumber(0, 65_535), DEFAULT_PORT)
    .option("--host <address>", "a loopback address", "127.0.0.1")
    .option("--config <file>", "providers, hosts and secrets (default: thumbwheel.yaml, if there is one)")
    .option("--suite <files...>", "suites whose code may run")
    .action(async ({ host, port, ...flags }: OperatorFlags & { host: string; port: number }) => {
      const { readOperator } = await import("../../operator/operator.ts");
      const operator = await readOperator(flags, process.env, async (path) =>
        (await import("../../suites/suite-file.ts")).readSuites(path),
      );
      const { withDatabase } = await import("../database.ts");
      const { startServer } = await import("../../http/server.ts");
      await withDatabase(async (db) => {
        const server = await startServer(db, operator, host, port);
        const stopped = once(interruptSignal(), "abort");
        say(`Thumbwheel is at ${note.bold(server.url)}`);
        await stopped;
        await server.close();
      });
    });
}
