import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../shared/errors.ts";
import { clip, isRecord, valueAt } from "../../shared/values.ts";
import { parsed, toJson } from "./json.ts";

/** The server refused a request, or could not be reached. */
export class ThumbwheelError extends Error {
  override readonly name = "ThumbwheelError";
  /** Undefined where no reply came. */
  readonly status: number | undefined;
  /** The API's code for the cause, such as `not_found`. */
  readonly code: string | undefined;
  readonly retryAfterMs: number;

  constructor(message: string, reply: { status?: number; code?: string; retryAfterMs?: number } = {}) {
    super(message);
    this.status = reply.status;
    this.code = reply.code;
    this.retryAfterMs = reply.retryAfterMs ?? 0;
  }
}

/** Whether the same request may succeed later. */
export function isTransient(error: unknown): error is ThumbwheelError {
  if (!(error instanceof ThumbwheelError)) return false;
  const { status } = error;
  return status === undefined || status >= 500 || status === 408 || status === 429;
}

/** How long to wait after this many failures in a row. */
export function backOffMs({ retryAfterMs }: ThumbwheelError, failures: number): number {
  return Math.min(Math.max(125 * 2 ** failures * (1 + Math.random() / 2), retryAfterMs), 30_000);
}

interface Patience {
  tries?: number;
  timeoutMs?: number;
}

/** One project's part of the HTTP API. */
export class Api {
  /** Where the project's routes start. */
  readonly root: string;
  /** Where its pages start. */
  readonly pages: string;
  readonly #url: string;
  readonly #apiKey: string | undefined;

  constructor(url: string, project: string, apiKey: string | undefined) {
    this.#url = url.trim().replace(/\/+$/, "");
    this.#apiKey = apiKey?.trim();
    this.root = `${this.#url}/api/projects/${encodeURIComponent(project)}`;
    this.pages = `${this.#url}/projects/${encodeURIComponent(project)}`;
  }

  get headers(): Record<string, string> {
    return {
      "content-type": "application/json",
      ...(this.#apiKey && { authorization: `Bearer ${this.#apiKey}` }),
    };
  }

  /** One try, with a body that is JSON already. */
  async send<Reply>(
    method: string,
    path: string,
    body: string | undefined,
    timeoutMs: number,
  ): Promise<Reply> {
    let response: Response;
    let text: string;
    try {
      const signal = AbortSignal.timeout(timeoutMs);
      response = await fetch(this.root + path, {
        method,
        headers: this.headers,
        body,
        signal,
        redirect: "manual",
      });
      text = await response.text();
    } catch (error) {
      const cause = messageOf((error instanceof Error && error.cause) || error);
      throw new ThumbwheelError(
        `Thumbwheel at ${this.#url} did not answer (${cause}). Start "thumbwheel serve", or correct THUMBWHEEL_URL.`,
      );
    }
    const reply = parsed(text);
    if (response.ok && isRecord(reply)) return reply as Reply;
    const message =
      valueAt(reply, "error.message") ?? `${this.#url} gave ${response.status}: ${clip(text, 200)}`;
    throw new ThumbwheelError(String(message), {
      status: response.status,
      code: valueAt(reply, "error.code")?.toString(),
      retryAfterMs: 1000 * Number(response.headers.get("retry-after")) || 0,
    });
  }

  /** Every write carries an id, so any request can be tried again. */
  async request<Reply>(method: string, path: string, body?: object, patience: Patience = {}): Promise<Reply> {
    const { tries = 3, timeoutMs = 30_000 } = patience;
    const json = body && toJson(body);
    for (let tried = 1; ; tried++) {
      try {
        return await this.send<Reply>(method, path, json, timeoutMs);
      } catch (error) {
        if (!isTransient(error) || tried >= tries) throw error;
        await sleep(backOffMs(error, tried));
      }
    }
  }

  async list<Item>(
    path: string,
    query: Record<string, string | undefined>,
    limit: number = Infinity,
  ): Promise<Item[]> {
    const items: Item[] = [];
    let cursor: string | null | undefined;
    while (cursor !== null && items.length < limit) {
      const fields = Object.entries({
        ...query,
        cursor,
        limit: String(Math.min(limit - items.length, 1000)),
      });
      const search = new URLSearchParams(
        fields.filter((field): field is [string, string] => Boolean(field[1])),
      );
      const page = await this.request<{ items: Item[]; nextCursor: string | null }>(
        "GET",
        `${path}?${search}`,
      );
      items.push(...page.items);
      cursor = page.nextCursor;
    }
    return items;
  }
}
