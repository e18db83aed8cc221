import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { cleanUp } from "../support/cleanup.ts";

export const CLIENT_SECRET = "a-client-secret-for-tests";

/** An OpenID provider at which whoever `person` describes is signed in at once. `isDown` makes it answer 503. */
export async function startProvider(publicUrl) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanUp(() => server.close().closeAllConnections());
  const state = { issuer: `http://127.0.0.1:${server.address().port}`, person: {}, isDown: false };
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const lasting = ["AccessToken", "Grant", "IdToken", "Interaction", "Session"];
  const provider = new Provider(state.issuer, {
    clients: [
      {
        client_id: "thumbwheel",
        client_secret: CLIENT_SECRET,
        redirect_uris: [`${publicUrl}/api/session/callback/oidc`],
      },
    ],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: ["a cookie key for tests"] },
    ttl: Object.fromEntries(lasting.map((kind) => [kind, 600])),
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ ...state.person, sub: accountId }) }),
  });
  const answer = provider.callback();

  server.on("request", async (request, response) => {
    if (state.isDown) return response.writeHead(503).end();
    if (!request.url.startsWith("/interaction/")) return answer(request, response);
    const accountId = state.person.sub ?? state.person.email;
    const grant = new provider.Grant({ accountId, clientId: "thumbwheel" });
    grant.addOIDCScope("openid email profile");
    const consent = { grantId: await grant.save() };
    await provider.interactionFinished(request, response, { login: { accountId }, consent });
  });
  return state;
}
