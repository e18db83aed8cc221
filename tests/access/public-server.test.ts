import { beforeAll, describe, expect, test } from "vitest";
import { PASSWORD, tokenOf } from "../support/sign-in.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { CLIENT_SECRET, startProvider } from "./oidc-provider.ts";
import { startTlsProxy, visitorOf } from "./tls-proxy.ts";

const P = "/api/projects/maths";
const verified = (email, name) => ({ email, name, email_verified: true });

describeOnBothDatabases("behind a TLS proxy", (database) => {
  let workspace, proxy, provider, server, root, firstLink, firstReply;
  const accept = (visit, link, name) =>
    visit("POST", "/api/invitations/accept", { token: tokenOf(link), name, password: PASSWORD });
  const invite = async (email, role) => (await root("POST", `${P}/invitations`, { email, role })).body.url;
  const userOf = async (visit) => (await visit("GET", "/api/session")).body.user;

  async function serve(moreOidc) {
    workspace.write("thumbwheel.yaml", {
      public_url: proxy.url,
      trusted_proxies: ["127.0.0.0/8"],
      oidc: {
        ...{ issuer: provider.issuer, client_id: "thumbwheel", client_secret: "${SSO_SECRET}" },
        admit: { domains: ["Staff.example.com"], roles: { maths: "viewer" } },
        ...moreOidc,
      },
    });
    await server?.stop();
    server = await workspace.serve({ env: { SSO_SECRET: CLIENT_SECRET } });
    proxy.target = server.url;
  }

  beforeAll(async () => {
    workspace = await createWorkspace({ database });
    proxy = await startTlsProxy();
    provider = await startProvider(proxy.url);
    await serve();
    firstLink = (
      await workspace.run(["users", "add", "root@example.com", "--admin", "--link"])
    ).stdout.trim();
    root = visitorOf(proxy);
    firstReply = await accept(root, firstLink);
    await root("POST", "/api/projects", { name: "maths" });
  });

  test("links have the public address, and the cookie travels only over TLS", async () => {
    for (const link of [firstLink, await invite("rae@example.com", "viewer")])
      expect(link.split("#")[0]).toBe(`${proxy.url}/invitation`);
    expect(firstReply.headers["set-cookie"]).toEqual([
      expect.stringMatching(/^__Secure-thumbwheel.session_token=.*; HttpOnly; Secure; SameSite=Lax$/),
    ]);
  });

  test("pages, replies and refusals have the security headers", async () => {
    const stranger = visitorOf(proxy);
    const replies = [await root("GET", P), await stranger("GET", P), await stranger("GET", "/sign-in")];
    for (const { headers } of replies) {
      expect(headers).toMatchObject({
        "strict-transport-security": "max-age=31536000",
        "x-content-type-options": "nosniff",
        "x-frame-options": "DENY",
        "referrer-policy": "no-referrer",
      });
      const policy = headers["content-security-policy"];
      expect(policy).toMatch(
        /^default-src 'self';.*object-src 'none'; base-uri 'none'; frame-ancestors 'none'/,
      );
      expect(policy).not.toMatch(/script-src|unsafe-eval|\*|http/);
    }
    expect(replies[0].headers["cache-control"]).toBe("no-store");
  });

  test("another site cannot use a session", async () => {
    for (const origin of ["https://elsewhere.example.com", proxy.url.replace("https", "http"), "null"]) {
      const { status } = await root("POST", `${P}/keys`, { scope: "write" }, { origin });
      expect([origin, status]).toEqual([origin, 403]);
    }
    expect((await root("DELETE", P, undefined, { "sec-fetch-site": "same-site" })).status).toBe(403);
    expect((await root("GET", `${P}/keys`)).body.items).toEqual([]);
  });

  test("attempts are counted by the address that the proxy saw", async () => {
    const guess = async (email, headers) =>
      (await visitorOf(proxy)("POST", "/api/session", { email, password: "a guess" }, headers)).status;
    await guess("a@example.com");
    await workspace.query("update sign_in_attempts set count = 50");
    expect(await guess("b@example.com", { "x-forwarded-for": "192.0.2.99" })).toBe(429);
    proxy.client = "192.0.2.2";
    expect(await guess("b@example.com")).toBe(401);
  });

  describe("single sign-on", () => {
    /** Goes to the provider, and gives the address that it sends the person back to. */
    async function callbackFor(visit, person) {
      provider.person = person;
      let { url } = (await visit("POST", "/api/session/oidc", { next: "/maths/runs?a=1" })).body;
      while (url.startsWith(provider.issuer))
        url = new URL((await visit("GET", url)).headers.location, url).href;
      return url;
    }

    async function signOn(person) {
      const visit = visitorOf(proxy);
      const { headers } = await visit("GET", await callbackFor(visit, person));
      return { page: headers.location, user: await userOf(visit) };
    }

    test("a provider that is down stops no password, and works once it is back", async () => {
      provider.isDown = true;
      const visit = visitorOf(proxy);
      expect((await visit("POST", "/api/session/oidc", {})).status).toBe(503);
      const credentials = { email: "root@example.com", password: PASSWORD };
      expect((await visit("POST", "/api/session", credentials)).status).toBe(204);

      provider.isDown = false;
      expect(await signOn(verified("root@example.com"))).toMatchObject({
        page: "/maths/runs?a=1",
        user: { admin: true, hasPassword: true },
      });
    });

    test("it admits the invited and the listed domains, and nobody else", async () => {
      await invite("ida@example.com", "editor");
      expect((await signOn(verified("Ida@example.com", "Ida"))).user).toMatchObject({
        ...{ email: "ida@example.com", name: "Ida", admin: false, hasPassword: false },
        roles: [{ project: "maths", role: "editor" }],
      });
      expect((await signOn(verified("sol@staff.example.com", "Ida"))).user).toMatchObject({
        name: "sol@staff.example.com",
        roles: [{ project: "maths", role: "viewer" }],
      });

      for (const person of [
        verified("out@example.com"),
        verified("out@not-staff.example.com"),
        { email: "unsure@staff.example.com" },
        { sub: "another", email: "root@example.com", email_verified: false },
      ]) {
        expect(await signOn(person)).toEqual({
          page: expect.stringMatching(
            /^\/sign-in\?next=%2Fmaths%2Fruns%3Fa%3D1&error=(signup_disabled|account_not_linked)/,
          ),
          user: null,
        });
      }
      expect((await root("GET", "/api/users")).body.items).toHaveLength(3);
    });

    test("the owner of an email takes it from whoever used its invitation", async () => {
      const holder = visitorOf(proxy);
      await accept(holder, await invite("own@example.com", "viewer"), "Own");
      expect((await signOn(verified("own@example.com"))).user).toMatchObject({
        name: "Own",
        hasPassword: false,
      });
      expect(await userOf(holder)).toBeNull();
    });

    test("it ends only in the browser that began it, and only on this server", async () => {
      const other = visitorOf(proxy);
      const { headers } = await other(
        "GET",
        await callbackFor(visitorOf(proxy), verified("root@example.com")),
      );
      expect(headers.location).toMatch(/^\/sign-in\?error=/);
      expect(await userOf(other)).toBeNull();
      for (const next of [
        "//elsewhere.example.com",
        "/\\elsewhere.example.com",
        "https://elsewhere.example.com",
      ])
        expect((await other("POST", "/api/session/oidc", { next })).status).toBe(400);
    });

    test("trust_email stands in for a missing claim, but not for a false one", async () => {
      await serve({ trust_email: true });
      expect((await signOn({ email: "unsure@staff.example.com" })).user).not.toBeNull();
      expect((await signOn({ email: "no@staff.example.com", email_verified: false })).user).toBeNull();
    });
  });
});
