import { once } from "node:events";
import type { Command } from "commander";
import { UserError } from "../../../shared/errors.ts";
import type { OperatorFlags } from "../../operator/operator.ts";
import { wholeNumber } from "../flags.ts";
import { interruptSignal } from "../interrupt.ts";
import { operatorOf, withOperatorFlags } from "../operator.ts";
import { say } from "../terminal.ts";

export function workerCommand(program: Command): void {
  withOperatorFlags(program.command("worker"))
    .description("work on runs and other jobs, beside servers on the same PostgreSQL database")
    .option("--concurrency <number>", "cases that it works on at once (default: 8)", wholeNumber(1, 1000))
    .action(async (flags: OperatorFlags) => {
      const { isPostgres } = await import("../../db/open.ts");
      if (!isPostgres(process.env.THUMBWHEEL_DB ?? "")) {
        throw new UserError(
          'A worker needs THUMBWHEEL_DB to be a postgres:// URL. On SQLite, "thumbwheel serve" does all the work itself.',
        );
      }
      const operator = await operatorOf(flags);
      const { withDatabase } = await import("../database.ts");
      const { startWork } = await import("../../http/work.ts");
      await withDatabase(async (db) => {
        const jobs = startWork(db, operator);
        const stopped = once(interruptSignal(), "abort");
        say(`Thumbwheel is working, on up to ${operator.concurrency} cases at once.`);
        await stopped;
        await jobs.stop();
      });
    });
}
