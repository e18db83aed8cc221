import OpenAI from "openai";
import { Thumbwheel } from "thumbwheel/sdk";

const url = process.env.THUMBWHEEL_URL;
const served = new OpenAI({ baseURL: `${url}/v1`, apiKey: "none" });
const thumbwheel = new Thumbwheel("default", { url: process.env.RELAY_URL });
const variables = { Level: 5, student: { name: "Zoë", marks: [1, true] } };
const request = { model: "tutor", messages: [{ role: "user", content: "{{ 2 }} + 2" }], variables };
const seen = { models: (await served.models.list()).data.map(({ id }) => id) };

const prompt = await thumbwheel.prompt("tutor@production");
seen.answer = (await served.chat.completions.create(request)).choices[0].message.content;
const direct = thumbwheel.wrap(new OpenAI(), prompt.logFields);
await direct.chat.completions.create(prompt.fill({ input: "{{ 2 }} + 2", ...variables }));
await thumbwheel.flush();

await fetch(`${url}/api/projects/default/apps/tutor/labels/production/rollback`, { method: "POST" });
seen.afterRollback = "";
for await (const { choices } of await served.chat.completions.create({ ...request, stream: true }))
  seen.afterRollback += choices[0].delta.content ?? "";

// The relay answers for the second fetch, and is away for the third.
seen.versions = [];
for (const maxAgeMs of [60_000, 0, 0])
  seen.versions.push((await thumbwheel.prompt("tutor@production", { maxAgeMs })).version);

seen.faults = [];
for (const unfit of [prompt, await new Thumbwheel().prompt("looping")]) {
  try {
    unfit.fill({ input: "1" });
  } catch (error) {
    seen.faults.push(error.message);
  }
}
console.log(JSON.stringify(seen));
