import { z } from "zod";
import { messageOf, UserError } from "../../../shared/errors.ts";
import type { LiveSettings } from "../../../shared/live/live.ts";
import { send } from "../../base/http-client.ts";
import { newId } from "../../base/identity.ts";
import type { JobContext } from "../../jobs/types.ts";
import type { Operator } from "../../operator/operator.ts";
import type { StoredProject } from "../../projects/projects.ts";
import { liveSettingsOf } from "../settings.ts";

type Webhook = NonNullable<LiveSettings["webhook"]>;

const TIMEOUT_MS = 15_000;
/** The library would sign with a key of a single byte. */
const keySchema = z.base64().min(32).max(88);

interface WebhookMessage {
  id: string;
  type: string;
  createdAt: Date;
  text: string;
  data: Record<string, unknown>;
}

/** Throws unless the operator has listed both the host and the secret. */
export async function signerOf({ reach, config, environment }: Operator, { url, secret }: Webhook) {
  const address = new URL(url);
  reach.requireHost(address);
  if (address.username || address.password)
    throw new UserError(
      "The address would be stored, so it cannot hold a password. Check the signature instead.",
    );
  // The name is not repeated, in case the secret itself was typed in its place.
  if (!config.secrets.some(({ name }) => name === secret))
    throw new UserError(
      'The secret must be the name of one that is listed under "secrets" in thumbwheel.yaml.',
    );
  const { Webhook: Signer } = await import("standardwebhooks");
  const value = environment.get(secret, { secret: true })?.trim() ?? "";
  if (keySchema.safeParse(value.replace(/^whsec_/, "")).success) return new Signer(value);
  throw new UserError(`Where the server runs, set ${secret} to "whsec_" and then 24 to 64 bytes in base64.`);
}

export interface Delivery {
  /** Null where the message was accepted. */
  error: string | null;
  /** The receiver has said that it wants no more. */
  isGone?: boolean;
  retryAfterSeconds?: number;
}

/** Sends one signed message. A redirect is not followed. */
export async function sendWebhook(
  operator: Operator,
  webhook: Webhook,
  { id, type, createdAt, text, data }: WebhookMessage,
  stopping: AbortSignal,
): Promise<Delivery> {
  try {
    const signer = await signerOf(operator, webhook);
    const body = JSON.stringify({ type, timestamp: createdAt.toISOString(), text, data });
    const now = new Date();
    const headers = {
      "content-type": "application/json",
      "webhook-id": id,
      "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
      "webhook-signature": signer.sign(id, now, body),
    };
    const timeout = AbortSignal.timeout(TIMEOUT_MS);
    const signal = AbortSignal.any([stopping, timeout]);
    const reply = await send(webhook.url, { method: "POST", headers, body, signal }).catch(
      (error: unknown) => {
        throw timeout.aborted ? new UserError(`It gave no answer within ${TIMEOUT_MS / 1000} s.`) : error;
      },
    );
    if (reply.status >= 200 && reply.status < 300) return { error: null };
    return {
      error: `It answered with status ${reply.status}.`,
      isGone: reply.status === 410,
      retryAfterSeconds: Number(reply.headers["retry-after"]) || 0,
    };
  } catch (error) {
    if (stopping.aborted) throw error;
    return { error: operator.environment.mask(messageOf(error)) };
  }
}

export async function testWebhook(
  { db, operator, signal }: Omit<JobContext, "jobs">,
  project: StoredProject,
): Promise<Delivery> {
  const { webhook } = await liveSettingsOf(db, project.id);
  if (!webhook) throw new UserError("This project has no webhook. Set one first.");
  const text = "This is a test of the webhook. Nothing has fallen.";
  const message = { id: newId(), type: "webhook.test", createdAt: new Date(), text };
  return sendWebhook(operator, webhook, { ...message, data: { project: project.name } }, signal);
}
