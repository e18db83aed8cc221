import type { HttpBindings } from "@hono/node-server";
import type { HonoRequest, MiddlewareHandler } from "hono";
import { TooSoon } from "../../../shared/errors.ts";
import { formatCount } from "../../../shared/format.ts";
import { LIMITS, MB } from "../../../shared/limits.ts";
import { isReadForStrangers, UPLOAD_PATH } from "./paths.ts";

const RETRY_SECONDS = 1;
const MODEL_PATH = /^\/v1\/(chat\/completions|responses|embeddings)$/;

/** The requests of one kind that are under way, and the bytes of their bodies. */
class Lane {
  requests = 0;
  bytes = 0;
  readonly #mostRequests: number;
  readonly #mostBytes: number;

  constructor(mostRequests: number, mostBytes: number) {
    this.#mostRequests = mostRequests;
    this.#mostBytes = mostBytes;
  }

  enter(): void {
    if (this.requests >= this.#mostRequests) throw busy(`${formatCount(this.#mostRequests)} requests`);
    this.requests++;
  }

  hold(bytes: number): void {
    if (this.bytes + bytes > this.#mostBytes) throw busy(`${this.#mostBytes / MB} MB of requests`);
    this.bytes += bytes;
  }

  leave(bytes: number): void {
    this.requests--;
    this.bytes -= bytes;
  }
}

function busy(limit: string): TooSoon {
  const message = `The server is at its limit of ${limit} under way. Nothing was stored. Try again in a moment.`;
  return new TooSoon(message, RETRY_SECONDS);
}

const holders = new WeakMap<HonoRequest, (bytes: number) => void>();

/** Counts bytes that a request's stated length did not cover, as they turn up. Past the limit it throws. */
export function holdBytes(request: HonoRequest, bytes: number): void {
  holders.get(request)?.(bytes);
}

function countAsItArrives(request: HonoRequest): void {
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      holdBytes(request, chunk.length);
      controller.enqueue(chunk);
    },
  });
  // To cancel the source would close the connection before the refusal is sent.
  const init = { body: request.raw.body?.pipeThrough(counting, { preventCancel: true }), duplex: "half" };
  request.raw = new Request(request.raw, init as RequestInit);
}

function admitting(laneOf: (request: HonoRequest) => Lane | undefined): MiddlewareHandler {
  return async ({ req, env }, next) => {
    const lane = laneOf(req);
    if (!lane) return next();
    let held = 0;
    const hold = (bytes: number): void => {
      lane.hold(bytes);
      held += bytes;
    };
    lane.enter();
    try {
      holders.set(req, hold);
      const stated = Number(req.header("content-length"));
      // An upload streams to disk, and a body that is too large is about to be refused unread.
      if (!UPLOAD_PATH.test(req.path)) {
        if (stated <= LIMITS.requestBytes) hold(stated);
        else if (req.method !== "GET" && req.header("transfer-encoding")) countAsItArrives(req);
      }
      await next();
    } finally {
      holders.delete(req);
      // A streamed reply has only begun, and still holds its request. One that is queued behind another on
      // its connection has no socket yet, and may never be closed.
      const { outgoing } = env as HttpBindings;
      if (outgoing.closed || !outgoing.socket) lane.leave(held);
      else outgoing.once("close", () => lane.leave(held));
    }
  };
}

/**
 * Bounds what a server holds for requests. Each kind has a lane of its own, so that writes that wait for the
 * database refuse no model call or page, and strangers take nothing from those who have a key.
 */
export class Load {
  readonly lanes = {
    strangers: new Lane(1000, 32 * MB),
    reads: new Lane(1000, 32 * MB),
    writes: new Lane(1000, 2 * LIMITS.requestBytes),
    models: new Lane(4000, 128 * MB),
  };

  /** For the bodies that are read before the caller is known. */
  readonly admitStrangers = admitting(({ method, path }) =>
    method !== "GET" && isReadForStrangers(path) ? this.lanes.strangers : undefined,
  );

  readonly admitCallers = admitting(({ method, path }) => {
    if (path === "/api/health") return undefined;
    if (method === "GET") return this.lanes.reads;
    if (isReadForStrangers(path)) return undefined;
    return MODEL_PATH.test(path) ? this.lanes.models : this.lanes.writes;
  });
}
