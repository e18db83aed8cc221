// Runs each file that is named, with what the manual's examples leave to the reader, and names those that fail.
import OpenAI from "openai";
import { map, step, Thumbwheel } from "thumbwheel/sdk";

const question = "Can I get a refund?";
const tests = [];
Object.assign(globalThis, {
  ...{ OpenAI, Thumbwheel, map, step, question },
  thumbwheel: new Thumbwheel("default"),
  questions: [question],
  messages: [{ role: "user", content: question }],
  answer: "No.",
  userId: "user-1",
  user: { id: "user-1" },
  response: { events: [{ chunk: { bytes: "Tm8u" } }] },
  ask: () => "No.",
  search: () => ["Refunds take 30 days."],
  write: () => "No.",
  reply() {},
  tutor: () => "-3",
  test: (_, body) => tests.push(body),
});

for (const file of process.argv.slice(2)) {
  try {
    await import(`./${file}`);
    for (const body of tests.splice(0)) await body();
  } catch (error) {
    console.error(`${file}: ${error.message}`);
  }
}
