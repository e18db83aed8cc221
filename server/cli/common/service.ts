import { once } from "node:events";
import { tell, tellingTo } from "../../base/output.ts";
import { withThreads } from "../../base/threads.ts";
import type { Db } from "../../db/types.ts";
import { createLogger } from "../../http/operating/logger.ts";
import type { Operator } from "../../operator/operator.ts";
import { withDatabase } from "../storage/database.ts";
import { interruptSignal } from "./interrupt.ts";

interface Service {
  /** Says that it is ready. */
  announce(): void;
  close(): Promise<void>;
}

/** Keeps a server or a worker going until Ctrl-C or SIGTERM, and stops it in good order. */
export async function keepRunning(operator: Operator, start: (db: Db) => Promise<Service>): Promise<void> {
  await tellingTo(await createLogger(operator.environment), async () => {
    await withThreads(() =>
      withDatabase(async (db) => {
        const service = await start(db);
        const stopped = once(interruptSignal(), "abort");
        service.announce();
        await stopped;
        tell("info", "Stopping, once what is under way has been stored.");
        await service.close();
      }),
    );
    tell("info", "Stopped.");
  });
}
