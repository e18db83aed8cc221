import { createRoute } from "@hono/zod-openapi";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { offerSchema, type PlaygroundEvent, playgroundChatSchema } from "../../../shared/apps/app-editor.ts";
import { modelsAt, offerOf } from "../../serving/editor/offer.ts";
import { jsonBody, P, projectOf, projectParams, refusals, replies, routes } from "../routing.ts";

export const playgroundRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/playground`,
      summary: "Name the providers, hosts and secrets that an app made in the browser may use",
      request: { params: projectParams },
      responses: replies(offerSchema),
    }),
    (c) => c.json(offerOf(c.var.operator), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/playground/models`,
      summary: "List the models that a provider says it has. Empty where it does not say",
      request: { params: projectParams, query: z.object({ provider: z.string().optional() }) },
      responses: replies(z.object({ models: z.array(z.string()) })),
    }),
    async (c) => c.json({ models: await modelsAt(c.var.operator, c.req.valid("query").provider) }, 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/playground/chat`,
      summary: "Have a version or a draft answer a chat. No write is sent, and no log is kept",
      request: { params: projectParams, body: jsonBody(playgroundChatSchema) },
      responses: {
        200: {
          description: "Events with {text} or {step} as they arrive, and last the whole {answer}.",
          content: { "text/event-stream": { schema: z.string() } },
        },
        ...refusals,
      },
    }),
    async (c) => {
      const { openPlayground } = await import("../../serving/editor/playground.ts");
      const answer = await openPlayground(
        c.var.db,
        c.var.operator,
        (await projectOf(c)).id,
        c.req.valid("json"),
      );
      return streamSSE(c, async (stream) => {
        const left = new AbortController();
        stream.onAbort(() => left.abort());
        let sent = Promise.resolve();
        await answer(left.signal, (event: PlaygroundEvent) => {
          sent = sent.then(() => stream.writeSSE({ data: JSON.stringify(event) }));
        });
        await sent;
      });
    },
  );
