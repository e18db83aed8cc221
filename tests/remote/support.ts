import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { cleanUp } from "../support/cleanup.ts";
import { createWorkspace } from "../support/workspace.ts";

export const PROJECT = "maths";
export const P = `/api/projects/${PROJECT}`;

/** A git checkout with no database, whose commands go where `env` says. */
export function checkout(env, files = {}) {
  return createWorkspace({ files: { ".git/HEAD": "", ...files }, env: { THUMBWHEEL_DB: "", ...env } });
}

export async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  cleanUp(close);
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}

/**
 * Stands before a server. `meddle` gets `{ kind, operation, body }`, and may give `{ status, headers }` to answer with,
 * or `{ losesReply: true }` to pass the request on and then cut the connection.
 */
export async function startProxy(target, meddle = () => undefined) {
  const seen = [];
  const proxy = await listen(async (incoming, response) => {
    const { method, url, headers } = incoming;
    const body = await buffer(incoming);
    const [kind, operation] = url.split("/").slice(-2);
    const call = { kind, operation, body };
    seen.push(call);
    const { status, losesReply, ...own } = meddle(call) ?? {};
    if (status) return response.writeHead(status, own.headers).end();
    const [reply] = await once(request(target + url, { method, headers }).end(body), "response");
    if (losesReply) return reply.resume().on("end", () => response.destroy());
    reply.pipe(response.writeHead(reply.statusCode, reply.headers));
  });
  return { ...proxy, seen };
}
