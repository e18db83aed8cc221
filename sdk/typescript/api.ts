import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../shared/errors.ts";
import { clip, valueAt } from "../../shared/values.ts";
import { parsed, toJson } from "./json.ts";

/** The server refused a request, or could not be reached. */
export class ThumbwheelError extends Error {
  override readonly name = "ThumbwheelError";
  /** Undefined where no reply came. */
  readonly status: number | undefined;
  readonly retryAfterMs: number;

  constructor(message: string, status?: number, retryAfterMs = 0) {
    super(message);
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }

  /** Whether the same request may succeed later. */
  get isPassing(): boolean {
    return this.status === undefined || this.status >= 500 || this.status === 408 || this.status === 429;
  }

  /** How long to wait after this many failures in a row. */
  waitMs(failures: number): number {
    return Math.min(Math.max(125 * 2 ** failures * (1 + Math.random() / 2), this.retryAfterMs), 30_000);
  }
}

export interface Patience {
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
    if (response.ok && typeof reply === "object") return reply as Reply;
    const message =
      valueAt(reply, "error.message") ?? `${this.#url} gave ${response.status}: ${clip(text, 200)}`;
    throw new ThumbwheelError(
      String(message),
      response.status,
      1000 * Number(response.headers.get("retry-after")) || 0,
    );
  }

  /** Every write carries an id, so any request can be tried again. */
  async request<Reply>(method: string, path: string, body?: object, patience: Patience = {}): Promise<Reply> {
    const { tries = 3, timeoutMs = 30_000 } = patience;
    const json = body && toJson(body);
    for (let tried = 1; ; tried++) {
      try {
        return await this.send<Reply>(method, path, json, timeoutMs);
      } catch (error) {
        if (!(error instanceof ThumbwheelError && error.isPassing) || tried >= tries) throw error;
        await sleep(error.waitMs(tried));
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
