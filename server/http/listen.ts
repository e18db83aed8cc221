import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { codeOf, messageOf, UserError } from "../../shared/errors.ts";
import { tell } from "../base/output.ts";

export interface Listener {
  url: string;
  /** Takes no new connection, and gives the requests under way this long to finish. */
  close(graceSeconds: number): Promise<void>;
}

const SWEEP_MS = 100;
/** Longer than proxies keep an idle connection, or one would send on it just as it closes, and give a 502. */
const KEEP_ALIVE_MS = 130_000;

/** After a stall, timers run before sockets are read. To close at once would reset a request that came meanwhile. */
function closeIfStillIdle(socket: Socket): void {
  const { bytesRead } = socket;
  setImmediate(() => socket.bytesRead === bytesRead && socket.destroy());
}

export async function listen(
  fetch: Parameters<typeof getRequestListener>[0],
  host: string,
  port: number,
): Promise<Listener> {
  const answer = getRequestListener(fetch);
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (incoming, outgoing) => {
    // A busy client would otherwise keep sending on its connection until it is cut in mid-request.
    if (!server.listening) outgoing.shouldKeepAlive = false;
    void answer(incoming, outgoing);
  });
  server.on("timeout", closeIfStillIdle);
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    const cause =
      codeOf(error) === "EADDRINUSE" ? "it is in use, perhaps by Thumbwheel itself" : messageOf(error);
    throw new UserError(`Cannot listen on port ${port}: ${cause}. Choose another with --port.`);
  });
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close(graceSeconds) {
      const sweep = setInterval(() => server.closeIdleConnections(), SWEEP_MS);
      const impatience = setTimeout(() => {
        tell("warn", `Closing the connections that are still open after ${graceSeconds} s.`);
        server.closeAllConnections();
      }, graceSeconds * 1000);
      await once(server.close(), "close");
      clearInterval(sweep);
      clearTimeout(impatience);
    },
  };
}
