import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Context } from "hono";
import { isRecord } from "../../../shared/values.ts";
import { UPSTREAM_PREFIX, withModel } from "../../capture/gateway/model-name.ts";
import { gatewayProvider } from "../../capture/gateway/provider.ts";
import { relay } from "../../capture/gateway/relay.ts";
import type { Env } from "../routing.ts";
import { openAiErrorFields } from "./errors.ts";

/** Passes a chat completion to the provider, and logs it. It takes `upstream/` off the model itself. */
export async function forwardChat(c: Context<Env>, text: string, body: unknown): Promise<Response> {
  const provider = gatewayProvider(c.var.operator, c.req.header("x-thumbwheel-provider"));
  const model = isRecord(body) ? String(body.model) : "";
  const sent = model.startsWith(UPSTREAM_PREFIX)
    ? withModel(text, model.slice(UPSTREAM_PREFIX.length))
    : text;
  const { incoming, outgoing } = c.env as HttpBindings;
  const call = {
    provider,
    path: "/chat/completions",
    body: sent,
    headers: incoming.headers,
    replyHeaders: {},
  };
  const { fault, isUnanswered } = await relay(call, outgoing);
  if (!isUnanswered) return RESPONSE_ALREADY_SENT;
  return c.json({ error: { code: "unavailable", message: fault, ...openAiErrorFields(502) } }, 502);
}
