import { messageOf, UserError } from "../../shared/errors.ts";
import type { LiveSettings } from "../../shared/live/live.ts";
import { send } from "../base/http-client.ts";
import type { Operator } from "../operator/operator.ts";

type Webhook = NonNullable<LiveSettings["webhook"]>;

const TIMEOUT_MS = 15_000;

export interface WebhookMessage {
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
  try {
    return new Signer(environment.get(secret, { secret: true }) ?? "");
  } catch {
    throw new UserError(
      `Where the server runs, set ${secret} to "whsec_" and then 24 to 64 bytes in base64.`,
    );
  }
}

/** Sends one signed message, and gives the fault if it was not accepted. A redirect is not followed. */
export async function post(
  operator: Operator,
  webhook: Webhook,
  { id, type, createdAt, text, data }: WebhookMessage,
  stopping: AbortSignal,
): Promise<string | null> {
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
    return reply.status >= 200 && reply.status < 300 ? null : `It answered with status ${reply.status}.`;
  } catch (error) {
    if (stopping.aborted) throw error;
    return operator.environment.mask(messageOf(error));
  }
}
