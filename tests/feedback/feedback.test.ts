import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";

const P = "/api/projects/shop";
const OTHER_SITE = "http://127.0.0.1:1";

async function start(database) {
  const workspace = await createWorkspace({ database });
  const server = await workspace.serve();
  const { api } = server;
  return {
    workspace,
    server,
    api,
    tokenFor: async (request, project = P) => (await api.post(`${project}/feedback-tokens`, request)).token,
    fromBrowser: (token, body, path = `${P}/feedback`, method = "POST") =>
      api.request(method, path, body, {
        headers: { origin: OTHER_SITE, ...(token && { authorization: `Bearer ${token}` }) },
      }),
    onLog: (id) => api.get(`${P}/logs/${id}/feedback`),
  };
}

const refusalOf = ({ status, body }) => [status, body.error?.message];

describeOnBothDatabases("feedback", (database) => {
  test("may come before its log, is safe to retry, and keeps each user's last word", async () => {
    const { api, workspace, onLog } = await start(database);
    const give = (body) => api.post(`${P}/feedback`, { logId: "a", ...body });
    const complaint = { userId: 42, verdict: "down", comment: "Wrong \u0000 sign", correction: " -48 " };

    await give({ userId: "42", verdict: "up" });
    const ids = await Promise.all([give(complaint), give(complaint), give(complaint)]);
    expect(new Set(ids.map(({ id }) => id)).size).toBe(1);
    await give({ userId: 42, verdict: "down" });
    await give({ id: "first", verdict: "down" });
    await give({ id: "second", verdict: "up" });
    await give({ id: "first", verdict: "down" });
    await api.post(`${P}/flags`, { logId: "a", reason: "Rude" });
    await api.post(`${P}/flags`, { logId: "a", reason: "Rude" });
    await api.post(`${P}/flags`, { logId: "a" });
    await api.post(`${P}/logs`, { logs: [{ id: "a", input: "49 - 97", output: "48" }] });

    const score = { name: "feedback", source: "feedback" };
    expect((await api.get(`${P}/logs/a`)).scores).toEqual([
      { ...score, value: 1, passed: true, reason: null },
      { ...score, value: 0, passed: false, reason: "Wrong \ufffd sign", correction: "-48", userId: "42" },
    ]);
    expect((await onLog("a")).flags.map(({ reason }) => reason)).toEqual([null, "Rude"]);
    expect(await workspace.query("select id from feedback")).toHaveLength(4);

    for (const [body, status, message] of [
      [{ verdict: "up" }, 400, /logId/],
      [{ logId: "a", verdict: "meh" }, 400, /verdict/],
      [{ logId: "a", verdict: "up", comment: "x".repeat(20_001) }, 400, /comment/],
      [{ logId: "b", verdict: "up", id: "first" }, 409, /"first"/],
    ]) {
      const reply = await api.request("POST", `${P}/feedback`, body);
      expect(refusalOf(reply)).toEqual([status, expect.stringMatching(message)]);
    }
  });

  test("is asked of everyone, a list or a stable percentage, and marks power users", async () => {
    const { api, tokenFor, fromBrowser, onLog } = await start(database);
    const set = (change) => api.patch(`${P}/settings/feedback`, change);
    const early = await tokenFor({ logId: "a", userId: "bob" });
    expect(await tokenFor({ logId: "a" })).toEqual(expect.any(String));
    for (const userId of ["ada", "bob"])
      await api.post(`${P}/feedback`, { logId: "a", userId, verdict: "up" });
    const marks = async () => (await onLog("a")).feedback.map(({ userId, powerUser }) => [userId, powerUser]);

    expect(await set({ ask: "list", powerUsers: [" ada ", "ada", 7] })).toMatchObject({
      powerUsers: ["7", "ada"],
    });
    expect(await marks()).toEqual([
      ["ada", true],
      ["bob", false],
    ]);
    expect(await tokenFor({ logId: "a", userId: 7 })).toEqual(expect.any(String));
    expect([await tokenFor({ logId: "a", userId: "bob" }), await tokenFor({ logId: "a" })]).toEqual([
      null,
      null,
    ]);
    const notAsked = [403, expect.stringContaining("not asked")];
    expect(refusalOf(await fromBrowser(early, { verdict: "down" }))).toEqual(notAsked);
    const direct = await api.request("POST", `${P}/feedback`, { logId: "a", userId: "bob", verdict: "down" });
    expect(refusalOf(direct)).toEqual(notAsked);

    const users = Array.from({ length: 100 }, (_, index) => `user-${index}`);
    const askedAt = async (percentage, logId) => {
      await set({ ask: "percentage", percentage, powerUsers: ["user-0"] });
      const tokens = await Promise.all(users.map((userId) => tokenFor({ logId, userId })));
      return users.filter((_, index) => tokens[index] !== null);
    };
    expect(await askedAt(0, "a")).toEqual(["user-0"]);
    const [few, many] = [await askedAt(20, "b"), await askedAt(70, "c")];
    expect(Math.abs(few.length - 20)).toBeLessThan(12);
    expect(Math.abs(many.length - 70)).toBeLessThan(12);
    expect(many).toEqual(expect.arrayContaining(few));
    expect(await marks()).toEqual([
      ["bob", false],
      ["ada", false],
    ]);
    expect((await api.request("PATCH", `${P}/settings/feedback`, { percentage: 101 })).status).toBe(400);
  });
});

test("a token speaks for one user on one log, until it expires, and opens nothing else to other sites", async () => {
  const { api, server, workspace, tokenFor, fromBrowser, onLog } = await start();
  const token = await tokenFor({ logId: "a", userId: "Müller" });
  const brief = await tokenFor({ logId: "a", userId: "ada", expiresIn: 1 });
  const foreign = await tokenFor({ logId: "a", userId: "ada" }, "/api/projects/other");
  const down = { verdict: "down" };

  const given = await fromBrowser(token, down);
  expect([given.status, given.headers.get("access-control-allow-origin")]).toEqual([200, "*"]);
  expect((await fromBrowser(null, { ...down, token, comment: "Wrong" })).status).toBe(200);

  const [header, , signature] = token.split(".");
  const edited = [header, brief.split(".")[1], signature].join(".");
  for (const [reply, message] of [
    [await fromBrowser(token, { ...down, logId: "b" }), /another log or user/],
    [await fromBrowser(token, { ...down, userId: "ada" }), /another log or user/],
    [await fromBrowser(foreign, down), /not issued for this project/],
    [await fromBrowser(edited, down), /not issued for this project/],
    [await fromBrowser(null, { ...down, logId: "a", token: "" }), /not issued for this project/],
    [await fromBrowser(token, down, "/api/projects/new/feedback"), /not issued for this project/],
    [await fromBrowser(null, { ...down, logId: "a" }), /another site/],
    [await fromBrowser("a-key", { ...down, logId: "a" }), /another site/],
    [await fromBrowser(token, { logId: "b" }, `${P}/feedback-tokens`), /another site/],
    [await fromBrowser(token, { logId: "a" }, `${P}/flags`), /another site/],
    [await fromBrowser(token, undefined, `${P}/logs/a/feedback`, "GET"), /another site/],
    [await fromBrowser(null, undefined, `${P}/logs`, "OPTIONS"), /another site/],
  ]) {
    expect(refusalOf(reply)).toEqual([403, expect.stringMatching(message)]);
  }
  expect((await api.get("/api/projects")).items.map(({ name }) => name).sort()).toEqual(["other", "shop"]);

  const { exp } = JSON.parse(Buffer.from(brief.split(".")[1], "base64url").toString());
  await sleep(Math.max(0, exp * 1000 - Date.now() + 20));
  const late = await fromBrowser(brief, down);
  expect(refusalOf(late)).toEqual([403, expect.stringContaining("has expired")]);
  expect(late.headers.get("access-control-allow-origin")).toBe("*");
  expect((await onLog("a")).feedback).toMatchObject([{ userId: "Müller", comment: "Wrong" }]);

  await server.stop();
  const restarted = await workspace.serve();
  expect((await restarted.api.request("POST", `${P}/feedback`, { token, verdict: "up" })).status).toBe(200);
});
