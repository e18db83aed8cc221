import { Agent, type Dispatcher, EnvHttpProxyAgent, type FormData, request } from "undici";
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

// Callers set their own time-outs, which may be longer than undici's. A stream is never held, so it has no limit.
const stream = { headersTimeout: 0, bodyTimeout: 0 };
const OPTIONS = { stream, whole: { ...stream, maxResponseSize: LIMITS.logBytes } };
type Reading = keyof typeof OPTIONS;
const direct: { [Kind in Reading]?: Dispatcher } = {};
const proxied: typeof direct = {};

export function dispatcherFor(url: URL, reading: Reading = "whole"): Dispatcher {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname);
  const { env } = process;
  if (isLocal || !(env.HTTPS_PROXY || env.https_proxy || env.HTTP_PROXY || env.http_proxy)) {
    direct[reading] ??= new Agent(OPTIONS[reading]);
    return direct[reading];
  }
  proxied[reading] ??= new EnvHttpProxyAgent(OPTIONS[reading]);
  return proxied[reading];
}

const NO_SERVER = [
  "ECONNREFUSED",
  "ENOTFOUND",
  "EAI_AGAIN",
  "EHOSTUNREACH",
  "ENETUNREACH",
  "UND_ERR_CONNECT_TIMEOUT",
];

/** A failed request, in words. */
export function faultOf(error: unknown, url: URL): CallError {
  const code = codeOf(error) ?? "";
  if (code === "UND_ERR_RES_EXCEEDED_MAX_SIZE") {
    return new CallError(`The reply is larger than the limit of ${LIMITS.logBytes / MB} MB a log.`);
  }
  if (code === "UND_ERR_INVALID_ARG")
    return new CallError(`The request could not be sent: ${messageOf(error)}.`);
  if (NO_SERVER.includes(code)) {
    return new UnreachableError(`Nothing answers at ${url.origin} (${code}).`, { transient: true });
  }
  return new CallError(`The connection to ${url.origin} failed: ${messageOf(error)}.`, { transient: true });
}

/** One whole request and reply. It costs about half the processor time of the built-in `fetch`. */
export async function send(address: string, init: HttpRequest): Promise<HttpReply> {
  const { bytes, ...reply } = await download(address, init);
  return { ...reply, text: new TextDecoder().decode(bytes) };
}

/** The same, for a reply that may not be UTF-8 text. */
export async function download(
  address: string,
  init: HttpRequest,
): Promise<Omit<HttpReply, "text"> & { bytes: Buffer }> {
  const url = new URL(address);
  try {
    const reply = await request(url, {
      ...init,
      headers: withTrail(init.headers),
      dispatcher: dispatcherFor(url),
    });
    const headers: Record<string, string> = {};
    for (const [name, value] of Object.entries(reply.headers)) headers[name] = String(value);
    return { status: reply.statusCode, headers, bytes: Buffer.from(await reply.body.arrayBuffer()) };
  } catch (error) {
    if (init.signal?.aborted) throw error;
    throw faultOf(error, url);
  }
}
