import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { type Context, Hono } from "hono";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { isRecord } from "../../../shared/values.ts";
import { newId } from "../../base/identity.ts";
import { parseJson } from "../../base/json.ts";
import { backlogOf } from "../../capture/gateway/backlog.ts";
import { withoutPrefix } from "../../capture/gateway/model-name.ts";
import { gatewayProvider } from "../../capture/gateway/provider.ts";
import { type Call, type Outcome, relay } from "../../capture/gateway/relay.ts";
import { ReplyCopy } from "../../capture/gateway/reply-copy.ts";
import type { Env } from "../routing.ts";
import { openAiErrorFields } from "./errors.ts";
import { callerOf } from "./headers.ts";
import { projectNameOf } from "./project.ts";

const PATHS = { chat: "/chat/completions", responses: "/responses", embeddings: "/embeddings" };

function relayLogged(
  c: Context<Env>,
  api: "chat" | "responses",
  call: Call,
  request: Record<string, unknown>,
): Promise<Outcome> {
  const known = { id: newId(), project: projectNameOf(c), caller: callerOf(c), startedAt: new Date() };
  const start = performance.now();
  const copy = new ReplyCopy(api);
  call.replyHeaders["x-thumbwheel-log-id"] = known.id;
  const ending = relay(call, (c.env as HttpBindings).outgoing, copy);
  backlogOf(c.get("db"), c.get("operator")).expect(
    ending.then(({ fault }) => ({
      ...{ ...known, api, request, copy, fault },
      baseUrl: call.provider.baseUrl,
      requestLength: call.body.length,
      latencyMs: Math.round(performance.now() - start),
    })),
  );
  return ending;
}

async function forward(
  c: Context<Env>,
  api: keyof typeof PATHS,
  text: string,
  given: unknown,
): Promise<Response> {
  if (!isRecord(given)) throw new UserError("The request must be a JSON object.");
  const provider = gatewayProvider(c.get("operator"), c.req.header("x-thumbwheel-provider"));
  const { body, request } = withoutPrefix(text, given);
  // The reply goes straight to Node's response: web streams would add to each call and each token.
  const { incoming, outgoing } = c.env as HttpBindings;
  const call: Call = { provider, path: PATHS[api], body, headers: incoming.headers, replyHeaders: {} };
  const { fault, isUnanswered } = await (api === "embeddings"
    ? relay(call, outgoing)
    : relayLogged(c, api, call, request));
  if (!isUnanswered) return RESPONSE_ALREADY_SENT;
  const message = `${fault} Check the provider, and ${provider.urlSetting} where Thumbwheel runs.`;
  return c.json(
    { error: { code: "unavailable", message, ...openAiErrorFields(502) } },
    502,
    call.replyHeaders,
  );
}

/** Passes a chat completion to the provider, and logs it. It takes `upstream/` off the model itself. */
export function forwardChat(c: Context<Env>, text: string, body: unknown): Promise<Response> {
  return forward(c, "chat", text, body);
}

export function parseRequest(text: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    throw new UserError(`The request is not valid JSON: ${messageOf(error)}.`);
  }
}

const forwarding = (api: keyof typeof PATHS) => async (c: Context<Env>) => {
  const text = await c.req.text();
  return forward(c, api, text, parseRequest(text));
};

export const gateway = new Hono<Env>()
  .post("/v1/responses", forwarding("responses"))
  .post("/v1/embeddings", forwarding("embeddings"));
