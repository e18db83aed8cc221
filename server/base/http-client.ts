import { Agent, type Dispatcher, EnvHttpProxyAgent, type FormData, request } from "undici";
import { codeOf, messageOf } from "../../shared/errors.ts";
import { LIMITS, MB } from "../../shared/limits.ts";
import { CallError, UnreachableError } from "./calls.ts";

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

// Callers set their own time-outs, which may be longer than undici's.
const options = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: LIMITS.logBytes };
const direct = new Agent(options);
let proxied: Dispatcher | undefined;

function dispatcherFor(url: URL): Dispatcher {
  const { HTTPS_PROXY, https_proxy, HTTP_PROXY, http_proxy } = process.env;
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname);
  if (isLocal || !(HTTPS_PROXY || https_proxy || HTTP_PROXY || http_proxy)) return direct;
  proxied ??= new EnvHttpProxyAgent(options);
  return proxied;
}

const NO_SERVER = [
  "ECONNREFUSED",
  "ENOTFOUND",
  "EAI_AGAIN",
  "EHOSTUNREACH",
  "ENETUNREACH",
  "UND_ERR_CONNECT_TIMEOUT",
];

/** One whole request and reply. It costs about half the processor time of the built-in `fetch`. */
export async function send(address: string, init: HttpRequest): Promise<HttpReply> {
  const url = new URL(address);
  try {
    const reply = await request(url, { ...init, dispatcher: dispatcherFor(url) });
    const headers: Record<string, string> = {};
    for (const [name, value] of Object.entries(reply.headers)) headers[name] = String(value);
    return { status: reply.statusCode, headers, text: await reply.body.text() };
  } catch (error) {
    if (init.signal?.aborted) throw error;
    const code = codeOf(error) ?? "";
    if (code === "UND_ERR_RES_EXCEEDED_MAX_SIZE") {
      throw new CallError(`The reply is larger than the limit of ${LIMITS.logBytes / MB} MB a log.`);
    }
    if (code === "UND_ERR_INVALID_ARG")
      throw new CallError(`The request could not be sent: ${messageOf(error)}.`);
    if (NO_SERVER.includes(code)) {
      throw new UnreachableError(`Nothing answers at ${url.origin} (${code}).`, { transient: true });
    }
    throw new CallError(`The connection to ${url.origin} failed: ${messageOf(error)}.`, { transient: true });
  }
}
