import type { Context, MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import { arrivalsOf } from "../../capture/otel/arrivals.ts";
import { type Refusals, readSpans } from "../../capture/otel/spans.ts";
import { storeTraces } from "../../capture/otel/store.ts";
import { readBody, readJsonBatch } from "../body.ts";
import { route } from "../route.ts";
import type { Env } from "../routing.ts";
import { projectHeaderSchema, projectNameOf } from "./headers.ts";

const PROTOBUF = "application/x-protobuf";

const loadProtobuf = () => import("../../capture/otel/protobuf.ts");
const typeOf = (c: Context): string =>
  c.req.header("content-type")?.split(";")[0]?.trim().toLowerCase() ?? "";

async function reply(
  c: Context,
  name: "Response" | "Status",
  body: object,
  status: ContentfulStatusCode,
): Promise<Response> {
  if (typeOf(c) !== PROTOBUF) return c.json(body, status);
  return c.body((await loadProtobuf()).encodeReply(name, body), status, { "content-type": PROTOBUF });
}

/** gRPC's codes, which the protocol's `Status` carries. Any other refusal is 3, an invalid argument. */
const STATUS_CODES: Record<number, number> = { 401: 16, 403: 7, 404: 5, 413: 8, 429: 8, 503: 14 };

/** Gives every refusal the protocol's shape, those of the guards included, so it must come before them. */
export const otlpErrors: MiddlewareHandler = async (c, next) => {
  await next();
  if (!c.error) return;
  // Exporters drop their spans on a 500, and send them again on a 503.
  const isOurs = c.res.status >= 500;
  const status = (isOurs ? 503 : c.res.status) as ContentfulStatusCode;
  const message = isOurs
    ? "The spans could not be stored. The server's output has the cause."
    : c.error.message;
  c.res = await reply(c, "Status", { code: STATUS_CODES[status] ?? 3, message }, status);
};

async function requestOf(c: Context<Env>): Promise<{ body: unknown }> {
  if (typeOf(c) === "application/json") return readJsonBatch(c.req);
  if (typeOf(c) === PROTOBUF) return readBody(c.req, "protobuf", (await loadProtobuf()).decodeRequest);
  throw new HTTPException(415, {
    message: `Send traces with the content type ${PROTOBUF} or application/json.`,
  });
}

const inBothEncodings = (schema: z.ZodType) => ({ "application/json": { schema }, [PROTOBUF]: {} });
const partialSuccess = z.object({ rejectedSpans: z.string(), errorMessage: z.string() }).optional();
const status = inBothEncodings(z.object({ code: z.number().int(), message: z.string() }));

export const traceRoute = route(
  "POST /v1/traces",
  {
    id: "createTraces",
    summary: "Store OpenTelemetry spans, sent as OTLP/HTTP. A trace becomes the log that has its id",
    headers: projectHeaderSchema,
    body: z.object({ resourceSpans: z.array(z.looseObject({})) }),
    alsoTakes: PROTOBUF,
    isUnchecked: true,
    responses: {
      200: {
        description: "On disk, but for any that are rejected.",
        content: inBothEncodings(z.object({ partialSuccess })),
      },
      503: { description: "Nothing was stored. Send them again.", content: status },
      default: { description: "The cause, and what to do about it.", content: status },
    },
  },
  async (c) => {
    const project = projectNameOf(c);
    const refusals: Refusals = { count: 0 };
    const arrivals = await arrivalsOf(readSpans((await requestOf(c)).body, refusals));
    if (arrivals.length > 0) await storeTraces(c.var.db, project, arrivals, refusals);
    const partialSuccess = { rejectedSpans: String(refusals.count), errorMessage: refusals.reason };
    return reply(c, "Response", refusals.count > 0 ? { partialSuccess } : {}, 200);
  },
);
