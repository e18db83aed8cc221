import { UserError } from "../../shared/errors.ts";
import { createGate, FIRST_ACCOUNT, type Gate } from "../access/gate.ts";
import { accessSettingsOf } from "../access/settings.ts";
import { hasAccounts } from "../access/users.ts";
import { createGateway } from "../capture/gateway/gateway.ts";
import type { Db } from "../db/types.ts";
import type { Operator } from "../operator/operator.ts";
import { saveServerAddress } from "../projects/server-address.ts";
import { servedLogsStored } from "../serving/served-logs.ts";
import { createApp } from "./app.ts";
import { isLoopback } from "./guards/sites.ts";
import { listen } from "./listen.ts";
import { METRICS_TOKEN, Metrics } from "./operating/metrics.ts";
import { startWork } from "./work.ts";

export interface RunningServer {
  url: string;
  warnings: string[];
  /** Gives the requests under way this long to finish, then stores the logs that are waiting. */
  close(graceSeconds: number): Promise<void>;
}

async function warningsOf(db: Db, gate: Gate, host: string): Promise<string[]> {
  const isShut = (await gate.needsSignIn(false)) && !(await hasAccounts(db));
  return [
    isShut && `There is no account, so only keys are let in. To make the first: ${FIRST_ACCOUNT}`,
    !isLoopback(host) &&
      !gate.isSecure &&
      "Passwords and keys cross the network unencrypted. Put a TLS proxy in front, and set public_url.",
  ].filter((warning) => warning !== false);
}

export async function startServer(
  db: Db,
  operator: Operator,
  host: string,
  port: number,
): Promise<RunningServer> {
  const gate = createGate(db, accessSettingsOf(operator, process.env), isLoopback(host));
  const warnings = await warningsOf(db, gate, host);
  if (operator.concurrency === 0 && db.dialect === "sqlite")
    throw new UserError("--concurrency 0 leaves runs to workers, which need PostgreSQL. Give 1 or more.");
  const metrics = new Metrics(operator.environment.get(METRICS_TOKEN));
  const gateway = createGateway(db, operator);
  metrics.watchGateway(gateway.backlog);
  const jobs = startWork(db, operator, metrics.onJobEnd);
  const app = createApp({ db, operator, jobs, gate, gateway }, metrics);
  const listener = await listen(app, host, port).catch(async (error: unknown) => {
    await jobs.stop();
    throw error;
  });
  const address = gate.publicOrigin ?? listener.url.replace(/0\.0\.0\.0|\[::\]/, "127.0.0.1");
  // A full disk must not keep the server from starting.
  await saveServerAddress(db, address).catch(() =>
    warnings.push("This address could not be stored, so the links that commands print may lead elsewhere."),
  );
  return {
    url: listener.url,
    warnings,
    async close(graceSeconds) {
      await listener.close(graceSeconds);
      await servedLogsStored();
      await gateway.backlog.drain();
      await jobs.stop();
    },
  };
}
