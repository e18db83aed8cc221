import { once } from "node:events";
import { request as plainRequest } from "node:http";
import { createServer, request as tlsRequest } from "node:https";
import { text } from "node:stream/consumers";
import { generate } from "selfsigned";
import { cleanUp } from "../support/cleanup.ts";

/** Ends TLS as nginx does, and passes requests on to `proxy.target`. `proxy.client` is the address it reports. */
export async function startTlsProxy() {
  const { cert, private: key } = await generate([{ name: "commonName", value: "127.0.0.1" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [{ name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] }],
  });
  const server = createServer({ cert, key }, (incoming, outgoing) => {
    const hops = [incoming.headers["x-forwarded-for"], proxy.client].filter(Boolean).join(", ");
    const headers = { ...incoming.headers, "x-forwarded-for": hops, "x-forwarded-proto": "https" };
    const onward = plainRequest(proxy.target + incoming.url, { method: incoming.method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(onward);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanUp(() => server.close().closeAllConnections());
  const proxy = { url: `https://127.0.0.1:${server.address().port}`, cert, client: "192.0.2.1", target: "" };
  return proxy;
}

/** Keeps cookies by origin, and trusts the proxy's certificate. A path is on the proxy. */
export function visitorOf(proxy) {
  const jars = new Map();
  return async function visit(method, address, body, headers) {
    const url = new URL(address, proxy.url);
    const jar = jars.get(url.origin) ?? jars.set(url.origin, new Map()).get(url.origin);
    const sent = (url.protocol === "https:" ? tlsRequest : plainRequest)(url, {
      method,
      ca: proxy.cert,
      headers: {
        cookie: [...jar.values()].join("; "),
        ...(body && { "content-type": "application/json", origin: proxy.url }),
        ...headers,
      },
    });
    const [reply] = await once(sent.end(JSON.stringify(body)), "response");
    for (const cookie of reply.headers["set-cookie"] ?? [])
      jar.set(cookie.split("=")[0], cookie.split(";")[0]);
    const content = await text(reply);
    const isJson = reply.headers["content-type"]?.includes("json");
    return { status: reply.statusCode, headers: reply.headers, body: isJson ? JSON.parse(content) : content };
  };
}
