import { type Agent, type IncomingMessage, request } from "node:http";
import { finished } from "node:stream";
import { getProxyForUrl } from "proxy-from-env";
import { codeOf, messageOf } from "../../shared/errors.ts";
import { LIMITS, MB } from "../../shared/limits.ts";
import { CallError, UnreachableError } from "./calls.ts";
import { withTrail } from "./loops.ts";

export interface HttpRequest {
  method: string;
  headers: Record<string, string>;
  body?: string | FormData;
  signal?: AbortSignal;
}

export interface HttpReply {
  status: number;
  headers: Record<string, string>;
  text: string;
}

/** Callers set their own time-outs for all that comes after the connection. */
const CONNECT_MS = 10_000;
/** An idle connection is closed just before most servers would, so that no request meets one that is closing. */
const KEEP_ALIVE = { keepAlive: true, timeout: 4000, maxFreeSockets: 1024 };

const agents = new Map<string, Promise<Agent>>();

/** The proxy that the environment names for this address, or "". */
export function proxyFor(url: URL): string {
  return ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname) ? "" : getProxyForUrl(url.href);
}

async function newAgent(protocol: string, proxy: string): Promise<Agent> {
  if (proxy) {
    const { HttpsProxyAgent } = await import("https-proxy-agent");
    return Object.assign(new HttpsProxyAgent(proxy, KEEP_ALIVE), { protocol });
  }
  return new (await (protocol === "https:" ? import("node:https") : import("node:http"))).Agent(KEEP_ALIVE);
}

function agentFor(url: URL): Promise<Agent> {
  const proxy = proxyFor(url);
  const agent = agents.get(url.protocol + proxy) ?? newAgent(url.protocol, proxy);
  agents.set(url.protocol + proxy, agent);
  return agent;
}

const NO_SERVER = [
  "ECONNREFUSED",
  "ENOTFOUND",
  "EAI_AGAIN",
  "EHOSTUNREACH",
  "ENETUNREACH",
  "CONNECT_TIMEOUT",
  "UND_ERR_CONNECT_TIMEOUT",
];

/** A failed request, in words. */
export function faultOf(error: unknown, url: URL): CallError {
  if (error instanceof CallError) return error;
  const code = codeOf(error) ?? "";
  if (code.includes("_INVALID_")) return new CallError(`The request could not be sent: ${messageOf(error)}.`);
  if (NO_SERVER.includes(code)) {
    return new UnreachableError(`Nothing answers at ${url.origin} (${code}).`, { transient: true });
  }
  return new CallError(`The connection to ${url.origin} failed: ${messageOf(error)}.`, { transient: true });
}

async function encode(form: FormData): Promise<{ bytes: Buffer; type: string | null }> {
  const encoded = new Response(form);
  return { type: encoded.headers.get("content-type"), bytes: Buffer.from(await encoded.arrayBuffer()) };
}

/**
 * Sends a request, and gives the reply as it starts to arrive. This is `node:http`, as `fetch` costs several times
 * the processor time, and compiling its parser adds 50 MB and a sixth of a second to every command.
 */
export async function open(
  url: URL,
  { method, headers, body, signal }: HttpRequest,
): Promise<Omit<HttpReply, "text"> & { body: IncomingMessage }> {
  try {
    const agent = await agentFor(url);
    const { bytes, type } = typeof body === "object" ? await encode(body) : { bytes: body, type: null };
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      const options = { method, headers: withTrail(headers), agent, signal, timeout: CONNECT_MS };
      const sending = request(url, options, resolve).on("error", reject);
      sending.on("timeout", () => {
        if (sending.socket?.connecting)
          sending.destroy(Object.assign(new Error(), { code: "CONNECT_TIMEOUT" }));
      });
      if (type) sending.setHeader("content-type", type);
      if (bytes !== undefined) sending.setHeader("content-length", Buffer.byteLength(bytes));
      sending.end(bytes);
    });
    const received: Record<string, string> = {};
    for (const [name, value] of Object.entries(reply.headers)) received[name] = String(value);
    return { status: reply.statusCode ?? 0, headers: received, body: reply };
  } catch (error) {
    throw signal?.aborted ? signal.reason : faultOf(error, url);
  }
}

/** The rest of a reply, up to the size of a log. */
export function bytesOf(body: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    finished(body, (error) => (error ? reject(error) : resolve(Buffer.concat(chunks))));
    body.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > LIMITS.logBytes)
        body.destroy(
          new CallError(`The reply is larger than the limit of ${LIMITS.logBytes / MB} MB a log.`),
        );
    });
  });
}

/** One whole request and reply, which may not be UTF-8 text. */
export async function download(
  address: string,
  init: HttpRequest,
): Promise<Omit<HttpReply, "text"> & { bytes: Buffer }> {
  const url = new URL(address);
  const { status, headers, body } = await open(url, init);
  try {
    return { status, headers, bytes: await bytesOf(body) };
  } catch (error) {
    throw init.signal?.aborted ? init.signal.reason : faultOf(error, url);
  }
}

const utf8 = new TextDecoder();

export async function send(address: string, init: HttpRequest): Promise<HttpReply> {
  const { status, headers, bytes } = await download(address, init);
  return { status, headers, text: utf8.decode(bytes) };
}
