// A pass-through proxy that does as little as it can: no framework, no parsing, no log. Argument: the origin.
import { Agent, createServer, request } from "node:http";

const agent = new Agent({ keepAlive: true });

const server = createServer((incoming, outgoing) => {
  const { method, headers, url } = incoming;
  const upstream = request(process.argv[2] + url, { method, headers, agent }, (reply) => {
    reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
  });
  incoming.pipe(upstream);
});
server.listen(0, "127.0.0.1", () => console.error(`http://127.0.0.1:${server.address().port}`));
process.on("SIGTERM", () => process.exit());
