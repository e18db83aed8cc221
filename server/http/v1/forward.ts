import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Context } from "hono";
import { newId } from "../../base/identity.ts";
import { withoutPrefix } from "../../capture/gateway/model-name.ts";
import { type Call, type Outcome, relay } from "../../capture/gateway/relay.ts";
import { ReplyCopy } from "../../capture/gateway/reply-copy.ts";
import type { ModelApi, Upstream } from "../../capture/gateway/upstream.ts";
import type { Env } from "../routing.ts";
import { openAiError } from "./errors.ts";
import { callFieldsOf, LOG_ID_HEADER, projectNameOf } from "./headers.ts";

/** A request's JSON, as it came and parsed. */
export interface SentCall {
  text: string;
  body: Record<string, unknown>;
}

function relayLogged(
  c: Context<Env>,
  api: "chat" | "responses",
  call: Call,
  request: SentCall["body"],
): Promise<Outcome> {
  const [id, project, fields, startedAt] = [newId(), projectNameOf(c), callFieldsOf(c), new Date()];
  const start = performance.now();
  const copy = new ReplyCopy(api);
  call.replyHeaders[LOG_ID_HEADER] = id;
  const ending = relay(call, (c.env as HttpBindings).outgoing, copy);
  c.get("gateway").backlog.expect(
    ending.then(({ fault }) => ({
      id,
      project,
      api,
      fields,
      request,
      copy,
      fault,
      startedAt,
      baseUrl: call.upstream.provider.baseUrl,
      requestLength: call.body.length,
      latencyMs: Math.round(performance.now() - start),
    })),
  );
  return ending;
}

/** Passes a call on to its provider. It takes `upstream/` off the model. */
export async function forward(
  c: Context<Env>,
  upstream: Upstream,
  api: ModelApi,
  sent: SentCall,
): Promise<Response> {
  const { body, request } = withoutPrefix(sent.text, sent.body);
  // The reply goes straight to Node's response: web streams would add to each call and each token.
  const { incoming, outgoing } = c.env as HttpBindings;
  const call: Call = { upstream, api, body, headers: incoming.headers, replyHeaders: {} };
  const { fault, isUnanswered } = await (api === "embeddings"
    ? relay(call, outgoing)
    : relayLogged(c, api, call, request));
  if (!isUnanswered) return RESPONSE_ALREADY_SENT;
  const message = `${fault} Check the provider, and ${upstream.provider.urlSetting} where Thumbwheel runs.`;
  return c.json(openAiError(502, "unavailable", message), 502, call.replyHeaders);
}
