import { apiAt } from "./api.ts";

export const PASSWORD = "correct horse battery";

/** The cookies that a reply sets, as a request sends them. */
export function cookiesOf({ headers }) {
  return headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; ");
}

/** A client as `apiAt` gives, that sends a cookie. */
function signedIn(url, reply) {
  if (reply.status >= 300) throw new Error(`Signing in gave ${reply.status}: ${JSON.stringify(reply.body)}`);
  const cookie = cookiesOf(reply);
  return { ...apiAt(url, { cookie }), cookie };
}

async function succeeding(command) {
  const result = await command;
  if (result.status !== 0) throw new Error(result.stderr);
  return result.stdout.trim();
}

export async function signIn(url, email, password = PASSWORD) {
  return signedIn(url, await apiAt(url).request("POST", "/api/session", { email, password }));
}

export const tokenOf = (link) => new URL(link).hash.slice(1);

async function accept(url, link, name) {
  const body = { token: tokenOf(link), name, password: PASSWORD };
  return signedIn(url, await apiAt(url).request("POST", "/api/invitations/accept", body));
}

/**
 * Makes a server administrator beside a running server, which turns sign-in on, and gives their client.
 *
 * @example
 * const { url } = await workspace.serve();
 * const admin = await addAdmin(workspace, url);
 * const rae = await addMember(url, admin, "maths", "reviewer", { name: "Rae" });
 */
export async function addAdmin(workspace, url, { email = "root@example.com", name = "Root" } = {}) {
  return accept(
    url,
    await succeeding(workspace.run(["users", "add", email, "--name", name, "--admin", "--link"])),
  );
}

export async function addMember(
  url,
  admin,
  project,
  role,
  { name = role, email = `${role}@example.com` } = {},
) {
  const invitation = await admin.post(`/api/projects/${project}/invitations`, { email, role });
  return accept(url, invitation.url, name);
}

export function createKey(workspace, project, scope) {
  return succeeding(workspace.run(["keys", "create", "--project", project, "--scope", scope]));
}

export const withKey = (url, key) => apiAt(url, { authorization: `Bearer ${key}` });

/**
 * A running server with sign-in on, a server administrator and one project. `member(role)` and `key(scope)`
 * give a client for a new account, ROLE@example.com with `PASSWORD`, or for a new key. Each account costs two
 * password hashes, so make only those that the test needs. `options` go to `workspace.serve`.
 *
 * @example
 * const team = await serveWithAccounts(await createWorkspace({ database }), { project: "maths" });
 * const rae = await team.member("reviewer", { name: "Rae" });
 * const ci = await team.key("write");
 * await workspace.run(["run", "sums.eval.yaml"], { env: ci.env });
 * await signInPage(page, team.url, rae);
 */
export async function serveWithAccounts(workspace, { project = "default", ...options } = {}) {
  const server = await workspace.serve(options);
  const { url } = server;
  const admin = await addAdmin(workspace, url);
  await admin.post("/api/projects", { name: project });
  return {
    ...server,
    admin,
    member: (role, { project: own = project, ...person } = {}) => addMember(url, admin, own, role, person),
    async key(scope, { project: own = project, name } = {}) {
      const { id, key } = await admin.post(`/api/projects/${own}/keys`, { scope, name });
      return { ...withKey(url, key), id, key, env: { THUMBWHEEL_URL: url, THUMBWHEEL_API_KEY: key } };
    },
  };
}

/** Gives a Playwright page the session of a client. */
export function signInPage(page, url, { cookie }) {
  const cookies = cookie.split("; ").map((pair) => pair.match(/^([^=]+)=(.*)$/));
  return page.context().addCookies(cookies.map(([, name, value]) => ({ name, value, url })));
}
