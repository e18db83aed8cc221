import type { Command } from "commander";
import { DEFAULT_PORT } from "../../../shared/links.ts";
import { tell } from "../../base/output.ts";
import type { OperatorFlags } from "../../operator/operator.ts";
import { wholeNumber } from "../common/flags.ts";
import { operatorOf, withOperatorFlags } from "../common/operator.ts";

type Flags = OperatorFlags & { host: string; port: number; grace: number; example?: boolean };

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
    .option(
      "--grace <seconds>",
      "how long requests under way get to finish at shutdown",
      wholeNumber(0, 3600),
      5,
    )
    .option("--example", "add the example project, unless this database has had it")
    .action(async ({ host, port, grace, example, ...flags }: Flags) => {
      const operator = await operatorOf(flags);
      const { keepRunning } = await import("../common/service.ts");
      const { startServer } = await import("../../http/server.ts");
      await keepRunning(operator, async (db) => {
        const added = example && (await (await import("../../example/example.ts")).addExampleOnce(db));
        if (added) tell("info", `Added the example project, ${added.name}.`);
        const { url, warnings, close } = await startServer(db, operator, host, port);
        return {
          announce() {
            for (const warning of warnings) tell("warn", warning);
            tell("info", `Thumbwheel is at ${url}`, { url });
          },
          close: () => close(grace),
        };
      });
    });
}
