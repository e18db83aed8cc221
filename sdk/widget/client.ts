import type { NewFeedback } from "../../shared/feedback/feedback.ts";

export type Opinion = Pick<NewFeedback, "verdict" | "comment" | "correction">;

export type Outcome = "saved" | "refused" | "failed";

const PATIENCE_MS = 15_000;

/** The project that a token names. Undefined for anything else, such as a template's "null". */
export function projectOf(token: string): string | undefined {
  try {
    const payload = (token.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(payload), (character) => character.charCodeAt(0));
    return JSON.parse(new TextDecoder().decode(bytes)).project;
  } catch {
    return undefined;
  }
}

/** Calls the server that gave this script. Sending the same opinion twice saves it once. */
export async function send(token: string, opinion: Opinion): Promise<Outcome> {
  const path = `api/projects/${encodeURIComponent(projectOf(token) ?? "")}/feedback`;
  const response = await fetch(new URL(path, import.meta.url), {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify(opinion),
    credentials: "omit",
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => undefined);
  if (response?.ok) return "saved";
  return response?.status === 403 ? "refused" : "failed";
}
