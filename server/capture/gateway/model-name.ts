/** Before a model's name, it passes over any app of that name. */
export const UPSTREAM_PREFIX = "upstream/";

function endOfString(json: string, start: number): number {
  let at = start + 1;
  while (at < json.length && json[at] !== '"') at += json[at] === "\\" ? 2 : 1;
  return at + 1;
}

/** A request's JSON with another model. Parsing and writing it again would round its big numbers. */
function withModel(json: string, model: string): string {
  let depth = 0;
  let [key, value] = ["", [0, 0]];
  let isValue = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === "{" || character === "[") depth++;
    else if (character === "}" || character === "]") depth--;
    else if (character === ":" || character === ",") isValue = character === ":";
    else if (character === '"') {
      const end = endOfString(json, at);
      if (depth === 1 && !isValue) key = JSON.parse(json.slice(at, end));
      else if (depth === 1 && key === "model") value = [at, end];
      at = end - 1;
    }
  }
  return json.slice(0, value[0]) + JSON.stringify(model) + json.slice(value[1]);
}

/** A request, as text and parsed, with the model's name as its provider knows it. */
export function withoutPrefix(
  body: string,
  request: Record<string, unknown>,
): { body: string; request: Record<string, unknown> } {
  if (typeof request.model !== "string" || !request.model.startsWith(UPSTREAM_PREFIX))
    return { body, request };
  const model = request.model.slice(UPSTREAM_PREFIX.length);
  return { body: withModel(body, model), request: { ...request, model } };
}
