// The tutor as its students meet it: a page that answers with the suite's last prompt and asks for feedback.
import { readFile } from "node:fs/promises";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { csrf } from "hono/csrf";
import OpenAI from "openai";
import { Thumbwheel } from "thumbwheel/sdk";
import { parse } from "yaml";

const { values: flags } = parseArgs({
  options: {
    port: { type: "string", default: "4701" },
    suite: { type: "string" },
    model: { type: "string" },
  },
});
const beside = (name) => new URL(name, import.meta.url);
const readSuite = async () => parse(await readFile(flags.suite ?? beside("suite.eval.yaml"), "utf8"));

const url = new URL(process.env.THUMBWHEEL_URL ?? "http://127.0.0.1:4700").origin;
const { project = "default" } = await readSuite();
const thumbwheel = new Thumbwheel(project, { url });
const openai = thumbwheel.wrap(new OpenAI({ apiKey: process.env.OPENAI_API_KEY ?? "none" }));

async function answer(question, { system_prompt, examples = [], prompt = "{{ input }}", ...settings }) {
  const { model, temperature, max_tokens } = settings;
  const messages = [
    ...(system_prompt ? [{ role: "system", content: system_prompt }] : []),
    ...examples.flatMap(({ input, output }) => [
      { role: "user", content: input },
      { role: "assistant", content: output },
    ]),
    { role: "user", content: prompt.replace(/\{\{\s*(question|input)\s*\}\}/g, () => question) },
  ];
  const { choices } = await openai.chat.completions.create({ model, temperature, max_tokens, messages });
  return choices[0].message.content;
}

/** A prompt gets its number when it is first run. Until then, its logs name no version. */
async function versionOf(name, definition) {
  const get = (path) =>
    fetch(`${url}/api/projects/${encodeURIComponent(project)}/${path}`, {
      signal: AbortSignal.timeout(10_000),
    })
      .then((response) => response.json())
      .catch(() => ({}));
  const run = (await get("runs")).items?.find(({ app }) => app === name);
  return run && isDeepStrictEqual((await get(`runs/${run.id}`)).definition, definition)
    ? run.version
    : undefined;
}

async function ask({ question, userId }) {
  // Read for every question, so that an edit to the prompt shows at once.
  const { name: app, ...definition } = (await readSuite()).apps.at(-1);
  definition.model = flags.model ?? definition.model;
  const version = await versionOf(app, definition);

  const id = crypto.randomUUID();
  const output = await thumbwheel.trace({ id, question, app, version, userId }, () =>
    answer(question, definition),
  );
  const token = await thumbwheel.feedbackToken({ logId: id, userId });
  return { output, token };
}

const chat = new Hono()
  .use(csrf())
  .get("/", async (c) => c.html((await readFile(beside("chat.html"), "utf8")).replace("THUMBWHEEL_URL", url)))
  // A real app takes the user from its own session, never from the request's body.
  .post("/ask", async (c) => c.json(await ask(await c.req.json())))
  .onError((error, c) => c.json({ error: `The tutor could not answer: ${error.message}` }, 502));

serve({ fetch: chat.fetch, hostname: "127.0.0.1", port: Number(flags.port) }, ({ port }) =>
  console.error(`The maths assistant is at http://127.0.0.1:${port}/`),
);
