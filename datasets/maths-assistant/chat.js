// The tutor as its students meet it: a page that answers with the suite's last prompt and asks for feedback.
import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import OpenAI from "openai";
import { parse } from "yaml";

const { values: flags } = parseArgs({
  options: {
    port: { type: "string", default: "4701" },
    suite: { type: "string" },
    model: { type: "string" },
  },
});
const thumbwheel = process.env.THUMBWHEEL_URL ?? "http://127.0.0.1:4700";
const read = (name) => readFile(new URL(name, import.meta.url), "utf8");

/** Read for every question, so that an edit to the prompt shows at once. */
async function latestApp() {
  const { project, apps } = parse(
    await (flags.suite ? readFile(flags.suite, "utf8") : read("suite.eval.yaml")),
  );
  const { name, ...definition } = apps.at(-1);
  return { project, name, definition: { ...definition, model: flags.model ?? definition.model } };
}

async function answer(question, { system_prompt, examples = [], prompt = "{{ input }}", ...settings }) {
  const openai = new OpenAI({ apiKey: process.env.OPENAI_API_KEY ?? "none" });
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

/** Gives undefined where Thumbwheel does not answer, as the chat must work without it. */
async function call(project, path, body) {
  const response = await fetch(new URL(`/api/projects/${encodeURIComponent(project)}/${path}`, thumbwheel), {
    ...(body && { method: "POST", body: JSON.stringify(body) }),
    headers: { "content-type": "application/json" },
    signal: AbortSignal.timeout(10_000),
  }).catch(() => console.error(`Thumbwheel is not answering at ${thumbwheel}.`));
  return response?.ok ? response.json() : undefined;
}

/** A prompt gets its number when it is first run. Until then, its logs name no version. */
async function versionOf({ project, name, definition }) {
  const run = (await call(project, "runs"))?.items.find(({ app }) => app === name);
  const tested = run && (await call(project, `runs/${run.id}`))?.definition;
  return isDeepStrictEqual(tested, definition) ? run.version : undefined;
}

const chat = new Hono()
  .get("/", async (c) =>
    c.html((await read("chat.html")).replace("THUMBWHEEL_URL", new URL(thumbwheel).origin)),
  )
  .post("/ask", async (c) => {
    // A real app takes the user from its own session, never from the request's body.
    const { question, userId } = await c.req.json();
    const app = await latestApp();
    const [output, version] = await Promise.all([answer(question, app.definition), versionOf(app)]);

    const id = randomUUID();
    await call(app.project, "logs", {
      logs: [{ id, input: question, output, app: app.name, version, userId }],
    });
    const reply = await call(app.project, "feedback-tokens", { logId: id, userId });
    return c.json({ output, token: reply?.token ?? null });
  })
  .onError((error, c) => c.json({ error: `The tutor could not answer: ${error.message}` }, 502));

serve({ fetch: chat.fetch, hostname: "127.0.0.1", port: Number(flags.port) }, ({ port }) =>
  console.error(`The maths assistant is at http://127.0.0.1:${port}/`),
);
