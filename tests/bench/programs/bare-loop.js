// The baseline: the openai package as it comes, the same check, and nothing stored. Arguments: cases, concurrency.
import { readFileSync } from "node:fs";
import OpenAI from "openai";

const [file, concurrency] = process.argv.slice(2);
const lines = readFileSync(file, "utf8").trimEnd().split("\n").values();
const client = new OpenAI();
let passed = 0;

async function work() {
  for (const line of lines) {
    const { question, expected } = JSON.parse(line);
    const messages = [{ role: "user", content: `Answer briefly. ${question}` }];
    const { choices } = await client.chat.completions.create({ model: "gpt-4o-mini", messages });
    if (choices[0].message.content.includes(expected)) passed++;
  }
}

await Promise.all(Array.from({ length: Number(concurrency) }, work));
console.log(JSON.stringify({ passed }));
