import { type ClientResponse, hc } from "hono/client";
import type { Api } from "../../server/http/api.ts";
import { LIMITS } from "../../shared/limits.ts";
import { isRecord } from "../../shared/values.ts";
import { untilSignedIn } from "./lapse.ts";

export class ApiError extends Error {
  /** Zero where no reply came. */
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

export function isNotFound(error: unknown): boolean {
  return error instanceof ApiError && error.status === 404;
}

async function orThrow(reply: Promise<Response>, signal?: AbortSignal | null): Promise<Response> {
  const response = await reply.catch((error: unknown) => {
    if (signal?.aborted) throw error;
    throw new ApiError("The server is not answering. Check that thumbwheel serve is running.", 0);
  });
  if (response.ok) return response;
  const body: unknown = await response.json().catch(() => null);
  const message = isRecord(body) && isRecord(body.error) ? body.error.message : undefined;
  throw new ApiError(
    String(message ?? `The server answered with status ${response.status}.`),
    response.status,
  );
}

/** A request that finds the session ended has changed nothing, so it is sent again after sign-in. */
export async function sendSignedIn(
  send: () => Promise<Response>,
  signal?: AbortSignal | null,
): Promise<Response> {
  try {
    return await orThrow(send(), signal);
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
    await untilSignedIn();
    signal?.throwIfAborted();
    return sendSignedIn(send, signal);
  }
}

const fetchOrThrow: typeof fetch = (input, init) => orThrow(fetch(input, init), init?.signal);
const fetchSignedIn: typeof fetch = (input, init) => sendSignedIn(() => fetch(input, init), init?.signal);

/** For the routes that need no session, where 401 means a wrong password. */
export const openApi = hc<Api>("/", { fetch: fetchOrThrow }).api;
export const serverApi = hc<Api>("/", { fetch: fetchSignedIn }).api;
export const projectsApi = serverApi.projects;
export const projectApi = projectsApi[":project"];

/** The client puts path parameters in as they are, and a name may hold a space, `#` or `?`. */
export function encoded<Params extends Record<string, string>>(params: Params): Params {
  const entries = Object.entries(params).map(([name, value]) => [name, encodeURIComponent(value)]);
  return Object.fromEntries(entries) as Params;
}

type SuccessBody<Reply> = Reply extends ClientResponse<infer Body, 200 | 201, string> ? Body : never;

/** The body of a reply. Any but a successful one has already thrown. */
export async function bodyOf<Reply extends ClientResponse<unknown, number, string>>(
  reply: Promise<Reply>,
): Promise<SuccessBody<Reply>> {
  return (await (await reply).json()) as SuccessBody<Reply>;
}

export async function allPages<Item>(
  fetchPage: (query: {
    limit: number;
    cursor?: string;
  }) => Promise<{ items: Item[]; nextCursor: string | null }>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await fetchPage({ limit: LIMITS.pageSize, cursor });
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return items;
}
