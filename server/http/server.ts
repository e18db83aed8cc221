import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { codeOf, messageOf, UserError } from "../../shared/errors.ts";
import { createGate, FIRST_ACCOUNT, type Gate } from "../access/gate.ts";
import { accessSettingsOf } from "../access/settings.ts";
import { hasAccounts } from "../access/users.ts";
import { backlogOf } from "../capture/gateway/backlog.ts";
import type { Db } from "../db/types.ts";
import type { Operator } from "../operator/operator.ts";
import { servedLogsStored } from "../serving/served-logs.ts";
import { createApp } from "./app.ts";
import { isLoopback } from "./guards.ts";
import { startWork } from "./work.ts";

export interface RunningServer {
  url: string;
  warnings: string[];
  /** Lets the requests under way finish first. */
  close(): Promise<void>;
}

const GRACE_MS = 5000;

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
  const jobs = startWork(db, operator);
  const server = createServer(getRequestListener(createApp({ db, operator, jobs, gate }).fetch));
  await once(server.listen(port, host), "listening").catch(async (error: unknown) => {
    await jobs.stop();
    const cause =
      codeOf(error) === "EADDRINUSE" ? "it is in use, perhaps by Thumbwheel itself" : messageOf(error);
    throw new UserError(`Cannot listen on port ${port}: ${cause}. Choose another with --port.`);
  });
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    warnings,
    async close() {
      const impatience = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await once(server.close(), "close");
      clearTimeout(impatience);
      await servedLogsStored();
      await backlogOf(db, operator).drain();
      await jobs.stop();
    },
  };
}
