import { Webhook } from "standardwebhooks";
import { expect } from "vitest";
import { startModelServer } from "../support/model-server.ts";

export const P = "/api/projects/default";
export const SECRET = `whsec_${Buffer.from("a signing key for these tests only").toString("base64")}`;

export const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 150 });
export const verdict = (passed) =>
  JSON.stringify({ reason: passed ? "It is polite." : "It is rude.", verdict: passed ? "pass" : "fail" });

export function logsOf(prefix, count, fields = () => ({})) {
  const logs = Array.from({ length: count }, (_, index) => {
    return { id: `${prefix}-${index}`, input: `Question ${index}`, output: "Gladly.", ...fields(index) };
  });
  return { logs };
}

export async function checkOf(api, name) {
  return (await api.get(`${P}/live`)).checks.find((check) => check.name === name);
}

/** Takes webhooks, and gives the messages whose signature holds. */
export async function startReceiver() {
  const server = await startModelServer(() => ({ body: {} }));
  const { origin } = new URL(server.url);
  return {
    server,
    config: { hosts: [origin], secrets: ["HOOK"] },
    webhook: { url: `${origin}/hook`, secret: "HOOK" },
    messages: () =>
      server.requests.map(({ body, headers }) => ({
        id: headers["webhook-id"],
        ...new Webhook(SECRET).verify(JSON.stringify(body), headers),
      })),
  };
}
