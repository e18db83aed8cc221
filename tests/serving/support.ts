import OpenAI from "openai";

export const user = (content) => ({ role: "user", content });

export const chunk = (delta, finish_reason = null) => ({ choices: [{ index: 0, delta, finish_reason }] });

export const USAGE = { choices: [], usage: { prompt_tokens: 7, completion_tokens: 3 } };

/** A scripted reply in these pieces, or whole where no stream was asked for. */
export function inPieces({ body }, ...pieces) {
  if (!body.stream) return pieces.join("");
  return { events: [...pieces.map((content) => chunk({ content })), chunk({}, "stop"), USAGE] };
}

export function clientOf({ url }) {
  return new OpenAI({ baseURL: `${url}/v1`, apiKey: "the-callers-key" });
}

export function chatWith({ api }, model, content = "Hi", fields = {}) {
  return api.request("POST", "/v1/chat/completions", { model, messages: [user(content)], ...fields });
}

export function logOf({ api }, headers) {
  return api.get(`/api/projects/default/logs/${headers.get("x-thumbwheel-log-id")}`);
}
