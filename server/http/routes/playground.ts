import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { offerSchema, type PlaygroundEvent, playgroundChatSchema } from "../../../shared/apps/app-editor.ts";
import { modelsAt, offerOf } from "../../serving/editor/offer.ts";
import { route } from "../route.ts";
import { pageIn, projectOf } from "./common.ts";

export const playgroundRoutes = [
  route(
    "GET P/playground/offer",
    {
      id: "getPlaygroundOffer",
      summary: "Name the providers, hosts and secrets that an app made in the browser may use",
      reply: offerSchema,
    },
    (c) => offerOf(c.var.operator),
  ),
  route(
    "GET P/playground/models",
    {
      id: "listPlaygroundModels",
      summary: "List the models that a provider says it has. Empty where it does not say",
      query: pageQuerySchema.extend({ provider: z.string().optional() }),
      reply: pageSchema(z.string()),
    },
    async (c, { query }) => pageIn(await modelsAt(c.var.operator, query.provider), query),
  ),
  route(
    "POST P/playground/chat",
    {
      id: "chatInPlayground",
      summary: "Have a version or a draft answer a chat. No write is sent, and no log is kept",
      body: playgroundChatSchema,
      responses: {
        200: {
          description: "Events with {text} or {step} as they arrive, and last the whole {answer}.",
          content: { "text/event-stream": { schema: z.string() } },
        },
      },
    },
    async (c, { body }) => {
      const { openPlayground } = await import("../../serving/editor/playground.ts");
      const answer = await openPlayground(c.var.db, c.var.operator, (await projectOf(c)).id, body);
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
  ),
];
