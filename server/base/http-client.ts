import { type Agent, type ClientRequest, type IncomingMessage, request } from "node:http";
import { pipeline, Readable } from "node:stream";
import { getProxyForUrl } from "proxy-from-env";
import { codeOf, messageOf } from "../../shared/errors.ts";
import { LIMITS, MB } from "../../shared/limits.ts";
import { CallError, UnreachableError } from "./calls.ts";
import { withTrail } from "./loops.ts";

export interface HttpRequest {
  method: string;
  headers: Record<string, string>;
  body?: string | FormData | Readable;
  signal?: AbortSignal;
}

export interface HttpReply {
  status: number;
  headers: Record<string, string>;
  text: string;
}

export interface OpenReply extends Omit<HttpReply, "text"> {
  body: IncomingMessage;
  /** Puts a fault in reading the body into words. */
  rethrow: (error: unknown) => never;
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

function limitConnecting(sending: ClientRequest): void {
  const timer = setTimeout(() => {
    if (sending.socket?.connecting) sending.destroy(Object.assign(new Error(), { code: "CONNECT_TIMEOUT" }));
  }, CONNECT_MS);
  sending.on("close", () => clearTimeout(timer));
}

async function encode(form: FormData): Promise<{ bytes: Buffer; type: string | null }> {
  const encoded = new Response(form);
  return { type: encoded.headers.get("content-type"), bytes: Buffer.from(await encoded.arrayBuffer()) };
}

/**
 * Sends a request, and gives the reply as it starts to arrive. This is `node:http`, as `fetch` costs several times
 * the processor time, and compiling its parser adds 50 MB and a sixth of a second to every command.
 */
export async function open(url: URL, { method, headers, body, signal }: HttpRequest): Promise<OpenReply> {
  const rethrow = (error: unknown): never => {
    throw signal?.aborted ? signal.reason : faultOf(error, url);
  };
  try {
    const agent = await agentFor(url);
    const { bytes, type } =
      typeof body === "object" && !(body instanceof Readable)
        ? await encode(body)
        : { bytes: body, type: null };
    signal?.throwIfAborted();
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      const sending = request(url, { method, headers: withTrail(headers), agent }, resolve).on(
        "error",
        reject,
      );
      const abort = (): void => void sending.destroy(signal?.reason);
      signal?.addEventListener("abort", abort);
      sending.on("close", () => signal?.removeEventListener("abort", abort));
      if (!sending.reusedSocket) limitConnecting(sending);
      if (type) sending.setHeader("content-type", type);
      if (bytes instanceof Readable) return void pipeline(bytes, sending, (error) => error && reject(error));
      if (bytes !== undefined) sending.setHeader("content-length", Buffer.byteLength(bytes));
      sending.end(bytes);
    });
    const received: Record<string, string> = {};
    for (const name in reply.headers) received[name] = String(reply.headers[name]);
    return { status: reply.statusCode ?? 0, headers: received, body: reply, rethrow };
  } catch (error) {
    return rethrow(error);
  }
}

/** The rest of a reply, up to the size of a log. */
function bytesOfReply({ body, rethrow }: OpenReply): Promise<Buffer> {
  return new Promise<Buffer>((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    if (body.destroyed) reject(body.errored);
    body.on("error", reject).on("end", () => resolve(Buffer.concat(chunks)));
    body.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= LIMITS.logBytes) return;
      body.destroy(new CallError(`The reply is larger than the limit of ${LIMITS.logBytes / MB} MB a log.`));
    });
  }).catch(rethrow);
}

const utf8 = new TextDecoder();

export async function textOfReply(reply: OpenReply): Promise<string> {
  return utf8.decode(await bytesOfReply(reply));
}

/** One whole request and reply. */
export async function send(address: string, init: HttpRequest): Promise<HttpReply> {
  const reply = await open(new URL(address), init);
  return { status: reply.status, headers: reply.headers, text: await textOfReply(reply) };
}

/** The same, for a reply that may not be UTF-8 text. */
export async function download(
  address: string,
  init: HttpRequest,
): Promise<Omit<HttpReply, "text"> & { bytes: Buffer }> {
  const reply = await open(new URL(address), init);
  return { status: reply.status, headers: reply.headers, bytes: await bytesOfReply(reply) };
}
