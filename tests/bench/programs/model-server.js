// An OpenAI-compatible server that does as little as it can. Argument: milliseconds to wait before each reply.
import { createServer } from "node:http";

const delay = Number(process.argv[2]);

const server = createServer((request, response) => {
  let sent = "";
  request.setEncoding("utf8").on("data", (text) => {
    sent += text;
  });
  request.on("end", () => {
    const { model, messages } = JSON.parse(sent);
    const message = { role: "assistant", content: `You asked: ${messages.at(-1).content}` };
    const reply = JSON.stringify({
      id: "chatcmpl-bench",
      object: "chat.completion",
      created: 0,
      model,
      choices: [{ index: 0, message, finish_reason: "stop" }],
      usage: { prompt_tokens: 20, completion_tokens: 15, total_tokens: 35 },
    });
    response.setHeader("content-type", "application/json");
    if (delay) setTimeout(() => response.end(reply), delay);
    else response.end(reply);
  });
});
server.listen(0, "127.0.0.1", () => console.error(`http://127.0.0.1:${server.address().port}`));
