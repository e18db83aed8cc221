import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import manifest from "../../../package.json" with { type: "json" };
import { ERROR_STATUS, type ErrorCode, UserError } from "../../../shared/errors.ts";
import { isRecord, valueAt } from "../../../shared/values.ts";
import { CallError, UnreachableError } from "../../base/calls.ts";
import { type OpenReply, open } from "../../base/http-client.ts";
import { note, oneLine, say } from "../common/terminal.ts";

/** Long enough for a server to be restarted. */
const PATIENCE_MS = 120_000;
/** An import of a million cases is one request. */
const TIMEOUT_MS = 30 * 60_000;
/** For the first, so that an address that takes connections and says nothing fails soon. */
const GREETING_MS = 30_000;

export interface Call {
  path: string;
  type?: string;
  /** Made anew for each try. */
  body?: () => string | Readable;
  /** It is sent again only where the server says that it did nothing. */
  isOnce?: boolean;
}

/** The server, or a proxy before it, has asked for another try. */
class Busy extends CallError {}

function addressOf(given: string): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (url?.username || url?.password)
    throw new UserError("THUMBWHEEL_URL cannot hold a password. Put the key in THUMBWHEEL_API_KEY.");
  if (url && /^https?:$/.test(url.protocol)) return url.origin + url.pathname.replace(/\/+$/, "");
  throw new UserError(
    `THUMBWHEEL_URL is "${oneLine(given, 200)}", which is no address of a server, such as https://thumbwheel.example.com.`,
  );
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Calls to the team's server. Each fault is put in words, and one that may pass is waited out. */
export class Connection {
  readonly url: string;
  readonly #key: string | undefined;
  #greeting: Promise<void> | undefined;
  /** When the server was first found busy or away, if it still is. All calls share the patience. */
  #awaySince: number | undefined;
  #hasSaidSo = false;

  constructor(url: string, key: string | undefined) {
    this.url = addressOf(url);
    this.#key = key?.trim() || undefined;
    if (this.#key && /[^\x21-\x7e]/.test(this.#key))
      throw new UserError("THUMBWHEEL_API_KEY holds a space or another character that no key has.");
  }

  /** The reply's JSON, or the stream of its bytes. */
  async send(call: Call): Promise<unknown> {
    this.#greeting ??= this.#greet();
    await this.#greeting;
    for (let tries = 0; ; tries++) {
      try {
        const value = await this.#try(call, TIMEOUT_MS);
        [this.#awaySince, this.#hasSaidSo] = [undefined, false];
        return value;
      } catch (error) {
        if (!(error instanceof CallError)) throw error;
        await this.#waitOut(error, call, tries);
      }
    }
  }

  /** A slip in the address is told at once, and no key is sent to what is not Thumbwheel. */
  async #greet(): Promise<void> {
    for (let tries = 0; ; tries++) {
      const call = { path: "/api/health" };
      try {
        if (valueAt(await this.#try(call, GREETING_MS, {}), "ok") === true) return;
        throw this.#stranger("a health check that is not Thumbwheel's");
      } catch (error) {
        if (!(error instanceof CallError)) throw error;
        if (!(error instanceof Busy))
          throw new UserError(`${error.message} Correct THUMBWHEEL_URL, or start the server.`, "unavailable");
        await this.#waitOut(error, call, tries);
      }
    }
  }

  async #waitOut(error: CallError, { isOnce }: Call, tries: number): Promise<void> {
    if (isOnce && !error.rateLimited && !(error instanceof UnreachableError))
      throw new UserError(
        `${error.message} It may have been done, so look before you try again.`,
        "unavailable",
      );
    this.#awaySince ??= Date.now();
    const wait = Math.max(0, error.retryAfterMs ?? Math.min(250 * 2 ** tries, 5000));
    if (Date.now() + wait - this.#awaySince > PATIENCE_MS) throw new UserError(error.message, "unavailable");
    if (!this.#hasSaidSo)
      say(note.dim(`${error.message} Trying again for up to ${PATIENCE_MS / 60_000} minutes.`));
    this.#hasSaidSo = true;
    await sleep(wait);
  }

  #credentials(): Record<string, string> {
    return this.#key ? { authorization: `Bearer ${this.#key}` } : {};
  }

  async #try(
    { path, type, body }: Call,
    timeoutMs: number,
    credentials = this.#credentials(),
  ): Promise<unknown> {
    const controller = new AbortController();
    const silence = `The server at ${this.url} gave no answer within ${timeoutMs / 1000} s.`;
    const timer = setTimeout(() => controller.abort(new CallError(silence)), timeoutMs);
    const sending = body?.();
    // A fault in reading the user's file is no fault of the connection.
    if (typeof sending === "object")
      sending.once("error", (error) => error instanceof UserError && controller.abort(error));
    try {
      const reply = await open(new URL(this.url + path), {
        method: body ? "POST" : "GET",
        headers: {
          ...credentials,
          ...(type && { "content-type": type }),
          "x-thumbwheel-version": manifest.version,
        },
        body: sending,
        signal: controller.signal,
      });
      if (reply.status === 200 && reply.headers["content-type"] === "application/octet-stream")
        return reply.body;
      const value = parsed(await text(reply.body).catch(reply.rethrow));
      if (reply.status === 200 && isRecord(value)) return value;
      throw this.#refusal(reply, value);
    } finally {
      clearTimeout(timer);
    }
  }

  #stranger(what: string): UserError {
    return new UserError(
      `${this.url} answered with ${what}. Check that THUMBWHEEL_URL is the server's own address.`,
    );
  }

  #refusal({ status, headers }: OpenReply, value: unknown): Error {
    const [code, message] = [valueAt(value, "error.code"), valueAt(value, "error.message")];
    const said = typeof message === "string" ? message : undefined;
    if ([429, 502, 503, 504].includes(status)) {
      const words = `The server at ${this.url} answered ${status}${said ? `: ${said}` : "."}`;
      return new Busy(
        words,
        CallError.fromResponse(words, status, (name) => headers[name]),
      );
    }
    if (status === 401) {
      const cause = this.#key
        ? `refuses THUMBWHEEL_API_KEY. ${said ?? ""}`.trim()
        : "needs a key. Set THUMBWHEEL_API_KEY.";
      return new UserError(`The server at ${this.url} ${cause}`, "unauthorized");
    }
    if (status === 403 && said)
      return new UserError(`The server at ${this.url} refuses this. ${said}`, "forbidden");
    if (said && String(code) in ERROR_STATUS) return new UserError(said, code as ErrorCode);
    if (said) return new UserError(`The server at ${this.url} failed. ${said}`, "unavailable");
    if (status === 413)
      return new UserError(`A proxy at ${this.url} refuses a request of this size.`, "too_large");
    return this.#stranger(
      headers.location
        ? `a redirect to ${oneLine(headers.location, 200)}`
        : `status ${status}, and not as Thumbwheel does`,
    );
  }
}
