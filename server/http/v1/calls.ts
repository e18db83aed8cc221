import type { RouteConfig } from "@hono/zod-openapi";
import type { Context } from "hono";
import type { z } from "zod";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { isRecord } from "../../../shared/values.ts";
import { findApp, findVersion } from "../../apps/references.ts";
import { parseJson } from "../../base/json.ts";
import { markingCalls, VIA_HEADER } from "../../base/loops.ts";
import { suggest } from "../../base/suggest.ts";
import { UPSTREAM_PREFIX } from "../../capture/gateway/model-name.ts";
import type { Upstream } from "../../capture/gateway/upstream.ts";
import { findProject } from "../../projects/projects.ts";
import { servedNames } from "../../serving/served-apps.ts";
import { route } from "../route.ts";
import type { Env } from "../routing.ts";
import { chatWithApp } from "./chat-app.ts";
import { forward, type SentCall } from "./forward.ts";
import { callHeadersSchema, headerOf, LOG_ID_HEADER, projectNameOf } from "./headers.ts";
import {
  chatReplySchema,
  chatRequestSchema,
  embeddingsReplySchema,
  embeddingsRequestSchema,
  responsesReplySchema,
  responsesRequestSchema,
} from "./schemas.ts";

async function sentIn(c: Context<Env>): Promise<SentCall> {
  const text = await c.req.text();
  let body: unknown;
  try {
    body = parseJson(text);
  } catch (error) {
    throw new UserError(`The request is not valid JSON: ${messageOf(error)}.`);
  }
  if (isRecord(body)) return { text, body };
  throw new UserError('The request must be a JSON object, with a "model".');
}

const upstreamOf = (c: Context<Env>): Upstream =>
  c.get("gateway").upstream(headerOf(c, "x-thumbwheel-provider"));

/** With nowhere to pass a call on to, its model was most likely meant to be an app. */
async function upstreamFor(c: Context<Env>, model: string): Promise<Upstream> {
  try {
    return upstreamOf(c);
  } catch (error) {
    const project = !c.req.header("x-thumbwheel-provider") && (await findProject(c.var.db, projectNameOf(c)));
    const names = project ? (await servedNames(c.var.db, project.id)).map(({ name }) => name) : [];
    if (names.length === 0) throw error;
    const hint = suggest(model, names, "There are");
    throw new UserError(`There is no app "${model}". ${hint} ${messageOf(error)}`, "not_found");
  }
}

async function chat(c: Context<Env>): Promise<Response> {
  const sent = await sentIn(c);
  const { model } = sent.body;
  if (typeof model !== "string" || !model) {
    throw new UserError(
      'The request needs a "model": an app, such as tutor@production, or a model to pass it on to.',
    );
  }
  if (model.startsWith(UPSTREAM_PREFIX)) return forward(c, upstreamOf(c), "chat", sent);
  const [db, name] = [c.get("db"), projectNameOf(c)];
  const project = (await c.get("gateway").mayNameApp(name, model)) && (await findProject(db, name));
  if (project && (await findApp(db, project.id, model))) {
    const version = await findVersion(db, project.id, model);
    return markingCalls(() => chatWithApp(c, project.id, version, sent), c.req.header(VIA_HEADER));
  }
  return forward(c, await upstreamFor(c, model), "chat", sent);
}

function loggedReplies(schema: z.ZodType): RouteConfig["responses"] {
  return {
    200: {
      description: "The reply, or its events where `stream` is true.",
      headers: { [LOG_ID_HEADER]: { description: "The id of the call's log.", schema: { type: "string" } } },
      content: { "application/json": { schema }, "text/event-stream": { schema: { type: "string" } } },
    },
  };
}

const description =
  "As in OpenAI's API. A provider gets the body as it is, and its reply or error comes back so.";

export const callRoutes = [
  route(
    "POST /v1/chat/completions",
    {
      id: "createChatCompletion",
      summary: "Answer a chat with an app, or pass it on to a provider, and log it",
      description,
      headers: callHeadersSchema,
      body: chatRequestSchema,
      isUnchecked: true,
      responses: loggedReplies(chatReplySchema),
    },
    chat,
  ),
  route(
    "POST /v1/responses",
    {
      id: "createResponse",
      summary: "Pass a call to Responses on to a provider, and log it",
      description,
      headers: callHeadersSchema,
      body: responsesRequestSchema,
      isUnchecked: true,
      responses: loggedReplies(responsesReplySchema),
    },
    async (c) => forward(c, upstreamOf(c), "responses", await sentIn(c)),
  ),
  route(
    "POST /v1/embeddings",
    {
      id: "createEmbeddings",
      summary: "Pass a call for embeddings on to a provider. It is not logged",
      description,
      headers: callHeadersSchema.pick({ "x-thumbwheel-provider": true }),
      body: embeddingsRequestSchema,
      isUnchecked: true,
      responses: {
        200: {
          description: "The reply.",
          content: { "application/json": { schema: embeddingsReplySchema } },
        },
      },
    },
    async (c) => forward(c, upstreamOf(c), "embeddings", await sentIn(c)),
  ),
];
