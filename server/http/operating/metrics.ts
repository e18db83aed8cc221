import { timingSafeEqual } from "node:crypto";
import type { HttpBindings } from "@hono/node-server";
import type { Context, MiddlewareHandler } from "hono";
import { matchedRoutes } from "hono/route";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { UserError } from "../../../shared/errors.ts";
import type { GatewayStatus } from "../../../shared/logs/gateway.ts";
import { digestOf } from "../../access/secrets.ts";
import { tell } from "../../base/output.ts";
import type { JobWatcher } from "../../jobs/types.ts";
import type { Load } from "../guards/load.ts";

export const METRICS_TOKEN = "THUMBWHEEL_METRICS_TOKEN";

const BUCKETS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60];

/** The route's pattern. A path would be a label without bounds, and may hold a user's id. */
export function routeOf(c: Context): string {
  const route = matchedRoutes(c).find(({ method }) => method !== "ALL");
  return route ? `${route.method} ${route.path}` : "other";
}

function requireToken(c: Context, token: string | undefined): void {
  const bearer = c.req.header("authorization")?.match(/^Bearer +(.+)$/i)?.[1] ?? "";
  if (token && timingSafeEqual(Buffer.from(digestOf(bearer)), Buffer.from(digestOf(token)))) return;
  c.header("www-authenticate", "Bearer");
  throw new UserError(
    `Set ${METRICS_TOKEN} where Thumbwheel runs, and send it as "Authorization: Bearer TOKEN".`,
    "unauthorized",
  );
}

/** What one process has done since it started, for Prometheus. No label comes from a request or the database. */
export class Metrics {
  readonly #registry = new Registry();
  readonly #registers = [this.#registry];
  readonly #token: string | undefined;
  #watchesProcess = false;

  readonly #jobs = new Histogram({
    name: "thumbwheel_job_seconds",
    help: "Background jobs that have ended, and how long they took.",
    labelNames: ["name", "outcome"],
    buckets: BUCKETS,
    registers: this.#registers,
  });

  constructor(token: string | undefined) {
    this.#token = token;
  }

  readonly onJobEnd: JobWatcher = (name, outcome, seconds) => this.#jobs.observe({ name, outcome }, seconds);

  /** Counts each request once its reply has ended, so a stream counts in full. */
  countRequests(): MiddlewareHandler {
    const registers = this.#registers;
    const replies = new Counter({
      name: "thumbwheel_requests_total",
      help: "Requests that have ended. Status 499 means that the connection closed before any reply.",
      labelNames: ["route", "status"],
      registers,
    });
    const times = new Histogram({
      name: "thumbwheel_request_seconds",
      help: "From a request's headers to the end of its reply.",
      labelNames: ["route"],
      buckets: BUCKETS,
      registers,
    });
    return (c, next) => {
      const start = performance.now();
      const route = routeOf(c);
      const { outgoing } = c.env as HttpBindings;
      outgoing.once("close", () => {
        const status = outgoing.headersSent ? outgoing.statusCode : 499;
        const ms = performance.now() - start;
        replies.inc({ route, status });
        times.observe({ route }, ms / 1000);
        tell("debug", `${route} gave ${status} in ${Math.round(ms)} ms.`, { route, status, ms });
      });
      return next();
    };
  }

  watchLoad({ lanes }: Load): void {
    for (const [field, name, help] of [
      ["requests", "thumbwheel_requests_under_way", "Requests that count towards the lane's limit."],
      ["bytes", "thumbwheel_request_bytes_under_way", "Bytes of their bodies."],
    ] as const) {
      new Gauge({
        name,
        help,
        labelNames: ["lane"],
        registers: this.#registers,
        collect() {
          for (const [lane, held] of Object.entries(lanes)) this.set({ lane }, held[field]);
        },
      });
    }
  }

  watchGateway(backlog: { status: GatewayStatus }): void {
    new Gauge({
      name: "thumbwheel_gateway_logs_waiting",
      help: "Calls through the gateway whose logs are still to be stored.",
      registers: this.#registers,
      collect() {
        this.set(backlog.status.waiting);
      },
    });
    new Counter({
      name: "thumbwheel_gateway_logs_lost_total",
      help: "Calls through the gateway whose logs could not be stored.",
      registers: this.#registers,
      collect() {
        this.reset();
        this.inc(backlog.status.lost);
      },
    });
  }

  async reply(c: Context, { needsToken }: { needsToken: boolean }): Promise<Response> {
    if (needsToken) requireToken(c, this.#token);
    // Watching the event loop wakes the process 100 times a second, which a laptop is spared.
    if (!this.#watchesProcess) collectDefaultMetrics({ register: this.#registry });
    this.#watchesProcess = true;
    const headers = { "content-type": this.#registry.contentType, "cache-control": "no-store" };
    return c.body(await this.#registry.metrics(), 200, headers);
  }
}
