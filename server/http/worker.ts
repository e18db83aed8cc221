import { Hono } from "hono";
import { UserError } from "../../shared/errors.ts";
import type { Db } from "../db/types.ts";
import type { Operator } from "../operator/operator.ts";
import { errorReplies } from "./error-reply.ts";
import { listen } from "./listen.ts";
import { METRICS_TOKEN, Metrics } from "./operating/metrics.ts";
import { startWork } from "./work.ts";

export interface RunningWorker {
  url: string | undefined;
  close(): Promise<void>;
}

/** With a port, it also answers at /api/health and /metrics, as a server does. */
export async function startWorker(
  db: Db,
  operator: Operator,
  { host, port }: { host: string; port?: number },
): Promise<RunningWorker> {
  const metrics = new Metrics(operator.environment.get(METRICS_TOKEN));
  const app = new Hono()
    .get("/api/health", (c) => c.json({ ok: true }))
    .get("/metrics", (c) => metrics.reply(c, { needsToken: true }))
    .all("*", () => {
      throw new UserError("A worker answers only at /api/health and /metrics.", "not_found");
    })
    .onError(errorReplies(db.dialect));
  const listener = port === undefined ? undefined : await listen(app.fetch, host, port);
  const jobs = startWork(db, operator, metrics.onJobEnd);
  return {
    url: listener?.url,
    async close() {
      await Promise.all([jobs.stop(), listener?.close(1)]);
    },
  };
}
