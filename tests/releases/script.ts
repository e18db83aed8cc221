import { startModelServer } from "../support/model-server.ts";

const WEBHOOK_SECRET = `whsec_${Buffer.from("a signing key for these tests only").toString("base64")}`;

const ANSWERS = { "2 + 2": "It is 4.", "49 - 97": "It is 48.", "3 - 1": "It is 2." };
const PAGE = "<title>Hours</title><p>Lessons start at nine.</p>";

function chat({ body, messages, prompt }) {
  const asked = JSON.stringify(messages);
  if (body.model === "judge") {
    if (asked.includes("Mumble")) return "Hard to say.";
    const verdict = asked.includes("Go away") ? "fail" : "pass";
    return JSON.stringify({ reason: "As scripted.", verdict, pass: verdict === "pass", score: 1 });
  }
  if (body.model === "careless") return "No idea.";
  if (prompt === "1 / 0") return { status: 400 };
  if (body.tools && messages.at(-1).role !== "tool")
    return { toolCalls: [{ name: "listNotes", arguments: { q: "hours" } }] };
  return ANSWERS[prompt] ?? "Lessons start at nine [1].";
}

/** Stands for everything that a frozen project calls. Kept releases call it too, so only ever add to it. */
export async function startScript() {
  const server = await startModelServer((request) => {
    const [path] = request.path.split("?");
    if (path === "/v1/chat/completions") return chat(request);
    if (path === "/v1/embeddings") return { embeddings: request.inputs.map(() => [0.6, 0.8]) };
    if (path === "/site") return { body: PAGE, headers: { "content-type": "text/html" } };
    if (path === "/search") return { body: [{ source: "hours", content: "Lessons start at nine." }] };
    if (path.startsWith("/status/")) return { status: Number(path.slice(-3)), body: {} };
    return { body: { text: "It is 4." } };
  });
  const { origin } = new URL(server.url);
  return Object.assign(server, { origin, env: { ...server.env, SCRIPT_URL: origin, WEBHOOK_SECRET } });
}
