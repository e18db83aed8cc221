// Calls through the gateway with OpenAI's own client, and prints what it got. Argument: the model.
import OpenAI from "openai";

const model = process.argv[2];
const client = new OpenAI({
  baseURL: `${process.env.THUMBWHEEL_URL}/v1`,
  apiKey: "unused",
  defaultHeaders: { "x-thumbwheel-user": "ada" },
  maxRetries: 0,
});
const asking = (content) => ({ model, messages: [{ role: "user", content }] });
const tools = [{ type: "function", function: { name: "weather" } }];
const got = {};

const { data, response } = await client.chat.completions.create(asking("Hi")).withResponse();
got.whole = data.choices[0].message.content;
got.logId = response.headers.get("x-thumbwheel-log-id");

const message = await client.chat.completions.stream({ ...asking("Weather?"), tools }).finalMessage();
got.streamed = message.content;
got.arguments = message.tool_calls.map((call) => call.function.arguments);

got.response = (await client.responses.create({ model, input: "Note it" })).output_text;
got.events = [];
for await (const { type } of await client.responses.create({ model, input: "Note it", stream: true }))
  got.events.push(type);
got.vector = (await client.embeddings.create({ model, input: "Hi" })).data[0].embedding;

await client.chat.completions.create(asking("refuse")).catch((error) => {
  got.refused = [error.code, error.headers.get("retry-after")];
});

console.log(JSON.stringify(got));
