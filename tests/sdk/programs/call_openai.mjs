import OpenAI from "openai";
import { step, Thumbwheel } from "thumbwheel/sdk";

const thumbwheel = new Thumbwheel(process.argv[2]);
const plain = new OpenAI({ maxRetries: 0 });
const openai = thumbwheel.wrap(thumbwheel.wrap(plain), { userId: "ada" }).withOptions({ timeout: 50_000 });
const cached = thumbwheel.wrap(plain, { cache: "replies" });
const ask = (content, more) => ({ model: "gpt-4o-mini", messages: [{ role: "user", content }], ...more });
const seen = {};

async function streamed(client, content) {
  let text = "";
  for await (const chunk of await client.chat.completions.create(ask(content, { stream: true }))) {
    text += chunk.choices[0]?.delta.content ?? "";
    if (content === "endless") break;
  }
  return text;
}

await plain.chat.completions.create(ask("not wrapped"));
const { data, response } = await openai.chat.completions.create(ask("hello")).withResponse();
seen.hello = data.choices[0].message.content;
seen.logId = response.headers.get("x-thumbwheel-log-id");
seen.stream = await streamed(openai, "weather");
await streamed(openai, "endless");
seen.refused = await openai.chat.completions.create(ask("refuse")).catch(({ status }) => status);
await openai.chat.completions.create(ask("hang up")).catch(() => {});
seen.response = (await openai.responses.create({ model: "gpt-4o-mini", input: "respond" })).output_text;
for await (const _ of await openai.responses.create({
  model: "gpt-4o-mini",
  input: "respond slowly",
  stream: true,
}));

await thumbwheel.trace({ id: "agent", question: "trip" }, () =>
  step("agent", async () => {
    const request = ask("weather");
    const { message } = (await openai.chat.completions.stream(request).finalChatCompletion()).choices[0];
    await step({ kind: "tool", name: "weather" }, () => "sunny");
    const result = { role: "tool", tool_call_id: "call_b", content: "noon" };
    await openai.chat.completions.create({ ...request, messages: [...request.messages, message, result] });
  }),
);

const late = await thumbwheel.trace({ id: "late", question: "read later" }, () =>
  openai.chat.completions.create(ask("weather", { stream: true })),
);
for await (const _ of late);

seen.cached = [];
for (const more of [{}, {}, { temperature: 1 }])
  seen.cached.push((await cached.chat.completions.create(ask("count", more))).choices[0].message.content);
for (const content of ["cached weather", "cached weather"]) seen.cached.push(await streamed(cached, content));
for (const _ of [1, 2]) await cached.chat.completions.create(ask("refuse again")).catch(() => {});

await openai.chat.completions.create(ask("never read", { stream: true }));
console.log(JSON.stringify(seen));
