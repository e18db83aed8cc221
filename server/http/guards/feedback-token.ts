import type { Context } from "hono";
import { FEEDBACK_PATH } from "./paths.ts";

/** The token that a call bears, checked or not. A key in the same header has no dots. */
export async function feedbackTokenOf(c: Context): Promise<string | undefined> {
  const bearer = c.req.header("authorization")?.match(/^Bearer +([\w-]+\.[\w-]+\.[\w-]+)$/i)?.[1];
  if (bearer) return bearer;
  const body: { token?: unknown } | null = await c.req.json().catch(() => null);
  return typeof body?.token === "string" ? body.token : undefined;
}

/** Such a call needs no other credentials, as its route checks the token. */
export async function bearsFeedbackToken(c: Context): Promise<boolean> {
  return (
    c.req.method === "POST" && FEEDBACK_PATH.test(c.req.path) && (await feedbackTokenOf(c)) !== undefined
  );
}
