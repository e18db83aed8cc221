import { beforeAll, expect, test } from "vitest";
import { apiAt } from "../support/api.ts";
import { cookiesOf, PASSWORD, serveWithAccounts, signIn, tokenOf } from "../support/sign-in.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";

const P = "/api/projects/default";
const NEW_PASSWORD = "ünïcödé and spaces 🔑";
const isSignedIn = async (client) => (await client.get("/api/session")).user !== null;

describeOnBothDatabases("passwords and invitations", (database) => {
  let workspace, team;
  const invite = (email, role, project = P) => team.admin.post(`${project}/invitations`, { email, role });
  const attempt = (email, password, headers) =>
    team.api.request("POST", "/api/session", { email, password }, { headers });
  const accept = (link, fields, client = team.api) =>
    client.request("POST", "/api/invitations/accept", { token: tokenOf(link.url), ...fields });
  const expire = (table, where) =>
    workspace.query(
      `update ${table} set expires_at = ${database === "sqlite" ? 0 : "'epoch'"} where ${where}`,
    );

  beforeAll(async () => {
    workspace = await createWorkspace({ database });
    team = await serveWithAccounts(workspace);
  });

  test("a link makes one account, once, and no secret of it is stored", async () => {
    const link = await invite(" Rae@Example.com", "reviewer");
    expect(await team.api.post("/api/invitations/preview", { token: tokenOf(link.url) })).toEqual({
      ...{ kind: "new", email: "rae@example.com" },
      ...{ project: "default", role: "reviewer" },
    });
    expect(JSON.stringify(await workspace.query("select * from invitations"))).not.toContain(
      tokenOf(link.url),
    );
    expect((await accept(link, { password: "short" })).body.error.message).toMatch(/at least 8/);
    expect((await accept(link, { name: "ROOT", password: PASSWORD })).body.error.message).toMatch(/is named/);

    const both = await Promise.all([1, 2].map(() => accept(link, { name: "Rae", password: PASSWORD })));
    expect(both.map(({ status }) => status).sort()).toEqual([200, 404]);
    const reply = both.find(({ status }) => status === 200);
    expect(reply.headers.get("set-cookie")).toMatch(/Max-Age=1209600; Path=\/; HttpOnly; SameSite=Lax$/);
    const rae = apiAt(team.url, { cookie: cookiesOf(reply) });
    const { user } = await rae.get("/api/session");
    expect(user).toMatchObject({
      name: "Rae",
      admin: false,
      roles: [{ project: "default", role: "reviewer" }],
    });

    const stored = JSON.stringify(
      await Promise.all(["sessions", "logins"].map((table) => workspace.query(`select * from ${table}`))),
    );
    expect(stored).not.toContain(PASSWORD);
    expect(stored).not.toContain(cookiesOf(reply).match(/=(\w+)\./)[1]);
    await expire("sessions", `user_id = '${user.id}'`);
    expect(await isSignedIn(rae)).toBe(false);
  });

  test("a link ends when it is replaced, withdrawn or old", async () => {
    const replaced = await invite("sam@example.com", "admin");
    const withdrawn = await invite("sam@example.com", "viewer");
    const old = await invite("tam@example.com", "viewer");
    expect((await team.admin.get(`${P}/invitations`)).items).toMatchObject([
      { id: withdrawn.id },
      { id: old.id },
    ]);
    await team.admin.delete(`${P}/invitations/${withdrawn.id}`);
    await expire("invitations", `id = '${old.id}'`);

    for (const link of [replaced, withdrawn, old])
      expect((await accept(link, { password: PASSWORD })).body.error.message).toMatch(
        /used, withdrawn or has expired/,
      );
    expect((await team.admin.get(`${P}/invitations`)).items).toEqual([]);
  });

  test("inviting an account that exists gives no way into it", async () => {
    const link = await invite("root@example.com", "viewer");
    expect((await accept(link, { password: NEW_PASSWORD })).status).toBe(401);
    expect((await accept(link, {})).body.error.message).toBe("Give the password of root@example.com.");
    expect((await accept(link, {}, team.admin)).body).toEqual({ project: "default" });
  });

  test("a change of password needs the old one, and ends the other sessions", async () => {
    const before = await team.member("editor");
    const change = (current) =>
      before.request("PUT", "/api/session/password", { current, password: NEW_PASSWORD });
    expect((await change("not the password")).status).toBe(403);
    const after = apiAt(team.url, { cookie: cookiesOf(await change(PASSWORD)) });
    expect([await isSignedIn(before), await isSignedIn(after)]).toEqual([false, true]);

    const { user } = await after.get("/api/session");
    const link = await team.admin.post(`/api/users/${user.id}/reset-password`);
    expect(await isSignedIn(after)).toBe(false);
    expect((await attempt(user.email, NEW_PASSWORD)).status).toBe(401);
    expect((await accept(link, { password: PASSWORD })).body).toEqual({ project: null });
  });

  test("ten wrong passwords shut an account, until the command line resets it", async () => {
    const email = "viewer@example.com";
    const viewer = await team.member("viewer");
    const guesses = await Promise.all(
      Array.from({ length: 14 }, (_, index) => attempt(email, `guess ${index}`)),
    );
    expect(guesses.map(({ status }) => status).sort()).toEqual([
      ...Array(10).fill(401),
      ...Array(4).fill(429),
    ]);
    const wrong = guesses.find(({ status }) => status === 401);
    expect((await attempt("nobody@example.com", PASSWORD)).body).toEqual(wrong.body);

    const right = await attempt(email, PASSWORD);
    expect(right.body.error.message).toMatch(/^Too many wrong passwords. Try again in \d+ minutes/);
    expect(Number(right.headers.get("retry-after"))).toBeGreaterThan(600);
    expect(await isSignedIn(viewer)).toBe(true);

    await workspace.run(["users", "reset-password", email], { input: `${NEW_PASSWORD}\n` });
    expect(await isSignedIn(viewer)).toBe(false);
    expect(await isSignedIn(await signIn(team.url, email, NEW_PASSWORD))).toBe(true);
  });

  test("fifty shut an address, whatever it says it forwards, until the window ends", async () => {
    await workspace.query("update sign_in_attempts set count = 50");
    const fresh = () => attempt("new@example.com", PASSWORD, { "x-forwarded-for": "192.0.2.7" });
    expect((await fresh()).status).toBe(429);
    await expire("sign_in_attempts", "count = 50");
    expect((await fresh()).status).toBe(401);
  });
});
