import type { Command } from "commander";
import { UserError } from "../../../shared/errors.ts";
import { tell } from "../../base/output.ts";
import type { OperatorFlags } from "../../operator/operator.ts";
import { wholeNumber } from "../common/flags.ts";
import { operatorOf, withOperatorFlags } from "../common/operator.ts";

export function workerCommand(program: Command): void {
  withOperatorFlags(program.command("worker"))
    .description("work on runs and other jobs, beside servers on the same PostgreSQL database")
    .option("--concurrency <number>", "cases that it works on at once (default: 8)", wholeNumber(1, 1000))
    .option("--port <number>", "answer at /api/health and /metrics on this port", wholeNumber(0, 65_535))
    .option("--host <address>", "where to listen, with --port", "127.0.0.1")
    .action(async ({ host, port, ...flags }: OperatorFlags & { host: string; port?: number }) => {
      const { isPostgres } = await import("../../db/open.ts");
      if (!isPostgres(process.env.THUMBWHEEL_DB ?? "")) {
        throw new UserError(
          'A worker needs THUMBWHEEL_DB to be a postgres:// URL. On SQLite, "thumbwheel serve" does all the work itself.',
        );
      }
      const operator = await operatorOf(flags);
      const { keepRunning } = await import("../common/service.ts");
      const { startWorker } = await import("../../http/worker.ts");
      await keepRunning(operator, async (db) => {
        const { url, close } = await startWorker(db, operator, { host, port });
        return {
          announce() {
            if (url) tell("info", `Its metrics are at ${url}/metrics`, { url });
            tell("info", `Thumbwheel is working, on up to ${operator.concurrency} cases at once.`);
          },
          close,
        };
      });
    });
}
