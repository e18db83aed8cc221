import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { ROOT } from "../../scripts/tools.js";

// Recall on XQuAD, by `thumbwheel run` and its `retrieved` check. docs/knowledge.md has the figures.
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    db: { type: "string" },
    entry: { type: "string", default: join(ROOT, "bin", "thumbwheel.js") },
    "embedding-model": { type: "string" },
    "embedding-url": { type: "string" },
    "chunk-size": { type: "string", default: "0" },
  },
});
const { data } = JSON.parse(readFileSync(positionals[0], "utf8"));
const folder = mkdtempSync(join(tmpdir(), "thumbwheel-retrieval-"));
mkdirSync(join(folder, "docs"));
const cases = data
  .flatMap(({ paragraphs }) => paragraphs)
  .flatMap(({ context, qas }, index) => {
    const file = `docs/p${index}.txt`;
    writeFileSync(join(folder, file), context);
    return qas.map(({ id, question }) => ({ id, input: question, file }));
  });

// The answers play no part.
const reply = JSON.stringify({ choices: [{ message: { role: "assistant", content: "Unused." } }] });
const chat = createServer((request, response) => request.resume().on("end", () => response.end(reply)));
await once(chat.listen(0, "127.0.0.1"), "listening");

const { "embedding-model": embedding_model, "embedding-url": embeddingUrl } = flags;
const rag_settings = {
  results_count: 5,
  chunk_size: Number(flags["chunk-size"]),
  ...(embedding_model && { embedding_model, embedding_provider: "embeddings" }),
};
const suite = {
  project: `xquad-${Date.now()}`,
  cases,
  apps: [{ model: "unused", provider: "chat", knowledge: [{ source: { files: "docs" }, rag_settings }] }],
  checks: [1, 5].map((top) => ({ name: `recall@${top}`, retrieved: "{{ file }}", top })),
  providers: {
    chat: { base_url: `http://127.0.0.1:${chat.address().port}/v1` },
    ...(embeddingUrl && { embeddings: { base_url: embeddingUrl } }),
  },
};
writeFileSync(join(folder, "xquad.eval.yaml"), JSON.stringify(suite));

const env = { ...process.env, THUMBWHEEL_DB: flags.db ?? join(folder, "thumbwheel.db") };
const run = spawn(process.execPath, [flags.entry, "run", "xquad.eval.yaml", "--json"], { cwd: folder, env });
const [output, messages] = await Promise.all([text(run.stdout), text(run.stderr)]);
chat.close();
rmSync(folder, { recursive: true });

const [result] = JSON.parse(output || "{}").runs ?? [];
if (!result || result.errors > 0) throw new Error(messages);
for (const { name, passed, passRate } of result.checkTotals)
  console.log(`${name}: ${passRate.toFixed(3)} (${passed} of ${result.total})`);
