import { statSync } from "node:fs";
import { expect, test } from "vitest";
import { apiAt } from "../support/api.ts";
import { createKey, PASSWORD, signIn, withKey } from "../support/sign-in.ts";
import { createWorkspace } from "../support/workspace.ts";

const ada = { email: "ada@example.com", password: PASSWORD };
const statusOf = async (api, ...request) => (await api.request(...request)).status;

test("loopback needs no sign-in until the command line makes an account, and then always", async () => {
  const workspace = await createWorkspace();
  const { api, url, stop } = await workspace.serve();
  await api.post("/api/projects", { name: "maths" });
  expect(await api.get("/api/session")).toMatchObject({ required: false, hasAccounts: false });
  const invitation = await api.request("POST", "/api/projects/maths/invitations", { ...ada, role: "admin" });
  expect(invitation.body.error.message).toMatch(/first account is made on the server/);

  const add = (input) => workspace.run(["users", "add", "Ada@Example.com", "--admin"], { input });
  expect(await add("short\n")).toMatchObject({ status: 2, stderr: expect.stringMatching(/at least 8/) });
  expect(await statusOf(api, "GET", "/api/projects")).toBe(200);
  expect((await add(`${PASSWORD}\n`)).stderr).toMatch(/From now on, people need to sign in/);

  expect(await statusOf(api, "GET", "/api/projects")).toBe(401);
  expect(await api.get("/api/health")).toEqual({ ok: true });
  const admin = await signIn(url, ada.email);
  expect((await admin.get("/api/projects")).items).toMatchObject([{ name: "maths" }]);

  expect((await workspace.run(["users", "turn-off"])).stderr).toMatch(/There are still accounts/);
  await workspace.run(["users", "remove", ada.email]);
  expect(await statusOf(admin, "GET", "/api/projects")).toBe(401);
  await stop();
  const shut = await workspace.serve();
  expect(await statusOf(shut.api, "GET", "/api/projects")).toBe(401);
  await shut.stop();

  await workspace.run(["users", "turn-off"]);
  expect(await statusOf((await workspace.serve()).api, "GET", "/api/projects")).toBe(200);
});

test("the command line says which database and project it made, and others cannot read the file", async () => {
  const workspace = await createWorkspace({ database: "sqlite" });
  const file = workspace.path(".thumbwheel", "thumbwheel.db");
  const add = (email, ...flags) => workspace.run(["users", "add", email, "--link", ...flags]);
  const first = await add(ada.email, "--project", "shop", "--role", "admin");
  expect(first.stderr).toContain(`It is the first in ${file}.`);
  expect(first.stderr).toContain("If the server is not at http://127.0.0.1:4700");
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const { url } = await workspace.serve();
  const second = await add("bo@example.com", "--project", "shop", "--role", "viewer", "--json");
  expect(second.json).toEqual({
    ok: true,
    email: "bo@example.com",
    link: expect.stringContaining(`${url}/invitation#`),
  });
  expect(second.stderr).not.toMatch(/is new|the first|is not at/);
  const slip = await workspace.run(["keys", "create", "--project", "shpo", "--scope", "read"]);
  expect(slip.stderr).toContain(`The project "shpo" is new in ${file}. Did you mean "shop"?`);
});

test.each([
  ["on another address", ["--host", "0.0.0.0"], {}],
  ["with a public address", [], { THUMBWHEEL_PUBLIC_URL: "https://thumbwheel.example.com" }],
])("a server %s is shut from its start, and nobody can claim its first account", async (_, args, env) => {
  const workspace = await createWorkspace();
  const server = workspace.spawn(["serve", "--port", "0", ...args], { env });
  const [, port] = await server.waitForStderr(/is at http:\/\/[\d.]+:(\d+)\D/);
  const url = `http://127.0.0.1:${port}`;
  const api = apiAt(url);
  expect(server.printed.stderr).toMatch(/To make the first: thumbwheel users add/);
  expect(await api.get("/api/session")).toMatchObject({ required: true, hasAccounts: false, user: null });

  for (const [path, status] of [
    ["/api/session", 401],
    ["/api/session/oidc", 401],
    ["/api/invitations/accept", 404],
    ["/api/users", 401],
    ["/api/projects", 401],
    ["/api/projects/default/invitations", 401],
    ["/api/projects/default/keys", 401],
    // better-auth's own route, which is not served.
    ["/api/session/sign-up/email", 401],
  ]) {
    const body = { ...ada, name: "Ada", token: "", role: "admin", scope: "write" };
    expect([path, await statusOf(api, "POST", path, body)]).toEqual([path, status]);
  }
  expect(await workspace.query("select * from users")).toEqual([]);

  const app = withKey(url, await createKey(workspace, "maths", "ingest"));
  expect(
    (await app.post("/api/projects/maths/logs", { logs: [{ input: "Hi", output: "Hello" }] })).ids,
  ).toHaveLength(1);
});
