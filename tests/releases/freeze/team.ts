import { randomUUID } from "node:crypto";
import { parse } from "yaml";
import { ROLES, SCOPES } from "../../../shared/access/roles.ts";
import { CLIENT_SECRET, startProvider } from "../../access/oidc-provider.ts";
import { startTlsProxy, visitorOf } from "../../access/tls-proxy.ts";
import { addAdmin, addMember, PASSWORD, tokenOf, withKey } from "../../support/sign-in.ts";
import { P, trace, until } from "./steps.ts";

/** Through a server of its own, as single sign-on needs a public address. */
async function signOn(workspace) {
  const proxy = await startTlsProxy();
  const provider = await startProvider(proxy.url);
  provider.person = { sub: "subject-1", email: "sol@staff.example.com", name: "Sol", email_verified: true };
  const admit = { domains: ["staff.example.com"], roles: { maths: "viewer" } };
  workspace.write("sign-on.yaml", {
    ...parse(workspace.read("thumbwheel.yaml")),
    public_url: proxy.url,
    oidc: { issuer: provider.issuer, client_id: "thumbwheel", client_secret: "${SSO_SECRET}", admit },
  });
  const env = { THUMBWHEEL_CONFIG: "sign-on.yaml", SSO_SECRET: CLIENT_SECRET };
  const server = await workspace.serve({ env, fresh: true });
  proxy.target = server.url;
  const visit = visitorOf(proxy);
  let { url } = (await visit("POST", "/api/session/oidc", {})).body;
  while (url.startsWith(provider.issuer)) url = new URL((await visit("GET", url)).headers.location, url).href;
  await visit("GET", url);
  await server.stop();
}

/** Turns sign-in on, and gives the credentials that must go on working. */
export async function addTeam({ workspace, url, api }) {
  const email = "root@example.com";
  const admin = await addAdmin(workspace, url, { email });
  for (const role of ROLES) await addMember(url, admin, "maths", role);
  await signOn(workspace);
  const invitation = await admin.post(`${P}/invitations`, { email: "invited@example.com", role: "viewer" });
  const { items: users } = await admin.get("/api/users");
  await admin.post(`/api/users/${users.find(({ name }) => name === "viewer").id}/reset-password`);
  await api.request("POST", "/api/session", { email: "nobody@example.com", password: "not the password" });

  const keys = {};
  for (const scope of SCOPES) keys[scope] = (await admin.post(`${P}/keys`, { scope, name: scope })).key;
  const revoked = await admin.post(`${P}/keys`, { scope: "read" });
  await admin.delete(`${P}/keys/${revoked.id}`);
  const secrets = { keys, revokedKey: revoked.key, invitation: tokenOf(invitation.url) };
  return { admin, access: { email, password: PASSWORD, cookie: admin.cookie, ...secrets } };
}

/** Stops the server while rows wait in each queue. They have their own project, as its answers will change. */
export async function leaveWorkUndone({ workspace, script, server }, admin) {
  const Q = "/api/projects/undone";
  await admin.post("/api/projects", { name: "undone" });
  await admin.post(`${Q}/datasets`, { name: "waiting" });
  await admin.post(`${Q}/datasets/waiting/cases`, { cases: [{ input: "2 + 2" }] });
  await admin.post(`${Q}/apps`, { name: "slow" });
  await admin.post(`${Q}/apps/slow/versions`, { definition: { model: "slow" } });
  const pageLoad = trace("5bf92f3577b34da6a3ce929d0e0e4736", { "http.request.method": "GET" });
  const { key } = await admin.post(`${Q}/keys`, { scope: "ingest" });
  await withKey(server.url, key).post("/v1/traces", pageLoad);

  script.handler = () => ({ delay: 600_000 });
  await admin.post(`${Q}/live/checks`, {
    check: { name: "kind", judge: "Is kind." },
    judge: { model: "judge" },
  });
  const logs = ["user-3", "user-4"].map((userId) => ({
    id: userId,
    userId,
    input: "Hello",
    output: "Hello.",
  }));
  await admin.post(`${Q}/logs`, { logs });
  await admin.post(`${Q}/runs`, { app: "slow", dataset: "waiting", checks: [{ number: 4 }] });
  await until("the run's call is in flight", () => script.requests.some(({ body }) => body.model === "slow"));
  const hasRows = async (table) => (await workspace.query(`select 1 from ${table}`)).length > 0;
  await until("a log waits for the judge", () => hasRows("live_results where outcome = 'waiting'"));
  await admin.post(`${Q}/erasures`, { userId: "user-4", deferWipe: true });

  await admin.post(`${Q}/logs`, { logs: [{ id: "last", input: "Any persimmons?", output: "No." }] });
  // These two queues are emptied within a second, so it may take several tries to catch rows in both.
  await until("the server is caught with work to do", async () => {
    await admin.post(`${Q}/flags`, { id: randomUUID(), logId: "last" });
    server.child.kill("SIGSTOP");
    if ((await hasRows("unindexed_logs")) && (await hasRows("stale_reactions"))) return true;
    server.child.kill("SIGCONT");
  });
  await server.kill("SIGKILL");
}
