import { hash, randomBytes } from "node:crypto";

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** What is stored in place of a key, a session or a link. They are random, so a fast hash is enough. */
export function digestOf(secret: string): string {
  return hash("sha256", secret, "hex");
}
