import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import { type ServedChat, servedChatSchema } from "../../../shared/apps/served-chat.ts";
import { UserError } from "../../../shared/errors.ts";
import { LIMITS, MB } from "../../../shared/limits.ts";
import { textOf, valueAt } from "../../../shared/values.ts";
import type { StoredVersion } from "../../apps/references.ts";
import { newId } from "../../base/identity.ts";
import { tell } from "../../base/output.ts";
import { validated } from "../../base/schema-problems.ts";
import { userOf } from "../../capture/gateway/call-log.ts";
import { answerChat } from "../../serving/answer.ts";
import { servedApp } from "../../serving/served-apps.ts";
import { awaitedAtClose, storeServedLog } from "../../serving/served-logs.ts";
import type { Env } from "../routing.ts";
import { chunkOf, completionOf, failureOf, lastChunksOf } from "./chat-replies.ts";
import { openAiError } from "./errors.ts";
import type { SentCall } from "./forward.ts";
import { callFieldsOf, LOG_ID_HEADER } from "./headers.ts";

function toolNames(tools: unknown): string[] {
  return (Array.isArray(tools) ? tools : []).map((tool) =>
    textOf(valueAt(tool, "function.name") ?? valueAt(tool, "name")),
  );
}

function checkedChat({ text, body }: SentCall, { app, definition }: StoredVersion): ServedChat {
  if (Buffer.byteLength(text) > LIMITS.logBytes)
    throw new UserError(
      `The request is larger than the limit of ${LIMITS.logBytes / MB} MB a log.`,
      "too_large",
    );
  const chat = validated(servedChatSchema, body);
  const own = toolNames(definition.tools);
  const foreign = toolNames(chat.tools).find((name) => !own.includes(name));
  if (foreign === undefined) return chat;
  throw new UserError(
    `${app} is served as it was tested, which is without the tool "${foreign}". Add it to the app's "tools", ` +
      "or call a model as upstream/NAME.",
  );
}

function departureOf(c: Context<Env>): AbortSignal {
  const { outgoing } = c.env as HttpBindings;
  const controller = new AbortController();
  if (outgoing.destroyed) controller.abort();
  outgoing.once("close", () => controller.abort());
  return controller.signal;
}

/** Answers a chat completion with a version of an app. The exchange is logged before the reply ends. */
export async function chatWithApp(
  c: Context<Env>,
  projectId: number,
  version: StoredVersion,
  sent: SentCall,
): Promise<Response> {
  const { db, operator } = c.var;
  const chat = checkedChat(sent, version);
  const { userId = userOf(sent.body), conversationId } = callFieldsOf(c);
  const compiled = await servedApp(db, operator, projectId, version);
  const [id, now] = [newId(), new Date()];
  const heading = {
    id: `chatcmpl-${id}`,
    created: Math.floor(now.getTime() / 1000),
    model: `${version.app}@${version.number}`,
  };
  const tools = toolNames(version.definition.tools);

  let write = (_text: string): void => undefined;
  const early: string[] = [];
  const speaking = new Promise<undefined>((resolve) => {
    write = (text) => {
      early.push(text);
      resolve(undefined);
    };
  });
  const exchange = answerChat(db, projectId, compiled, {
    messages: chat.messages,
    variables: chat.variables ?? {},
    signal: departureOf(c),
    onText: chat.stream ? (text) => write(text) : undefined,
  }).then(async ({ log, fault }) => {
    const origin = { app: version.app, version: String(version.number), userId, conversationId };
    await storeServedLog(db, projectId, {
      ...log,
      ...origin,
      cost: log.cost ?? undefined,
      id,
      createdAt: now.toISOString(),
      metadata: chat.metadata ?? undefined,
    });
    return { log, failure: log.error === undefined ? undefined : failureOf(log.error, fault) };
  });
  const answered = awaitedAtClose(exchange);

  c.header(LOG_ID_HEADER, id);
  // The call has been tried again already, and a second exchange could repeat a write.
  c.header("x-should-retry", "false");
  // A stream starts with its first word, so that a fault before that can still have a status.
  const ended = await Promise.race([speaking, answered]);
  if (ended?.failure) return c.json(ended.failure.body, ended.failure.status);
  if (ended && !chat.stream) return c.json(completionOf(heading, ended.log, tools));

  return streamSSE(c, async (stream) => {
    let written = Promise.resolve();
    const send = (event: unknown): void => {
      written = written.then(() => stream.writeSSE({ data: textOf(event) }));
    };
    send(chunkOf(heading, { role: "assistant", content: "" }));
    write = (content) => send(chunkOf(heading, { content }));
    for (const text of early) write(text);
    try {
      const { log, failure } = await answered;
      const withUsage = chat.stream_options?.include_usage === true;
      for (const event of failure
        ? [failure.body]
        : [...lastChunksOf(heading, log, tools, withUsage), "[DONE]"])
        send(event);
    } catch (error) {
      tell("error", "A served exchange could not be logged.", { error });
      send(openAiError(500, "internal", "The exchange could not be logged."));
    }
    await written;
  });
}
