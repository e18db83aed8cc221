import { beforeAll, describe, expect, test } from "vitest";
import { CLIENT_SECRET, startProvider } from "../access/oidc-provider.ts";
import { startTlsProxy } from "../access/tls-proxy.ts";
import { eventually, expectAccessible, openPage, PHONE } from "../support/browser.ts";
import { addAdmin, addMember, PASSWORD, signIn, signInPage, withKey } from "../support/sign-in.ts";
import { createWorkspace } from "../support/workspace.ts";
import { cellAt, gridUrl, runSuite, sumsSuite, thumb } from "./grid.ts";

const P = "/api/projects/maths";
const REFUSED = /status of 401/;

const button = (page, name) => page.getByRole("button", { name, exact: true });
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const tab = (page, name) => page.getByRole("navigation", { name: "Project" }).getByRole("link", { name });

async function tabsOf(page) {
  await tab(page, "Runs").waitFor();
  return (await tab(page).allInnerTexts()).map((text) => text.match(/\w+/)[0]);
}

async function choose(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: item }).click();
}

async function typePassword(page, password = PASSWORD) {
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page.keyboard.press("Enter");
}

async function takeSecret(page, name) {
  const secret = await page.getByRole("figure", { name }).locator("pre").innerText();
  await button(page, "Done").click();
  return secret;
}

/** Ends the session just as this write is sent, so that no poll finds it ended first. */
function endSessionAt(page, pattern) {
  const end = async (route) => {
    await page.request.delete(new URL("/api/session", page.url()).href);
    await route.continue();
  };
  return page.route(pattern, end, { times: 1 });
}

/** Without loading the dashboard again, which would take most of a test's time. */
function visit(page, address) {
  return page.evaluate((to) => {
    history.pushState(null, "", to);
    dispatchEvent(new PopStateEvent("popstate"));
  }, address);
}

describe.skipIf(!process.env.THUMBWHEEL_CHROMIUM)("a team's server", () => {
  let workspace, url, grid, runs, admin;

  // A forbidden request is a console error, so each test also proves that its screens make none.
  async function openAs(client, path, options) {
    const page = await openPage(`${url}/favicon.svg`, options);
    await signInPage(page, url, client);
    await page.goto(new URL(path, url).href);
    return page;
  }

  beforeAll(async () => {
    workspace = await createWorkspace({ files: { "suite.eval.yaml": sumsSuite(4) } });
    runs = await runSuite(workspace);
    const server = await workspace.serve();
    url = server.url;
    grid = gridUrl(url, "maths", runs);
    const logs = ["a", "b", "c"].map((id) => ({
      id,
      input: `Question ${id}`,
      output: "Wrong",
      userId: id === "c" ? "other" : "u-1",
      conversationId: `chat ${id}`,
    }));
    logs.unshift({ ...logs[2], id: "before c", input: "An earlier turn" });
    await server.api.post(`${P}/logs`, { logs });
    for (const logId of ["a", "b", "c"]) await server.api.post(`${P}/feedback`, { logId, verdict: "down" });
    await server.api.post(`${P}/datasets/complaints/promotions`, { logIds: ["a"] });
    await server.api.post(`${P}/apps`, { name: "tutor" });

    const page = await openPage(`${url}/projects/maths/settings/members`);
    await page.getByText("thumbwheel users add EMAIL --admin").waitFor();
    await page.getByRole("button", { name: "Reviewing as guest" }).waitFor();
    await page.close();
    admin = await addAdmin(workspace, url);
  });

  test("an admin signs in, invites a reviewer, and makes and revokes a key", async () => {
    const page = await openPage(`${url}/projects/maths/settings/members`, { expectedErrors: REFUSED });
    await page.getByLabel("Email").fill("root@example.com");
    await typePassword(page, "not the password");
    await page.getByRole("alert").getByText("The email or the password is wrong.").waitFor();
    await expectAccessible(page);
    await typePassword(page);

    await button(page, "Invite someone").click();
    await page.getByLabel("Email").fill("ivy@example.com");
    await page.keyboard.press("Enter");
    const link = await takeSecret(page, "Invitation link");
    await page.getByRole("list", { name: "Invitations" }).getByText("ivy@example.com").waitFor();

    const ivy = await openPage(link, { viewport: PHONE, expectedErrors: /status of 404/ });
    await heading(ivy, "Join maths");
    await ivy.getByLabel("Your name").fill("Ivy");
    await typePassword(ivy);
    await ivy.waitForURL("**/projects/maths/review");
    await ivy.goto(link);
    await heading(ivy, "This link does not work");

    await page.getByRole("radio", { name: "API keys" }).click();
    await page.getByText("No key is in use.").waitFor();
    await page.goBack();
    await choose(page, "Actions for Ivy", "Change role");
    await page.getByRole("radio", { name: /^Editor/ }).check();
    await expectAccessible(page);
    await button(page, "Change role").click();
    await page.getByRole("list", { name: "Members" }).getByText("Editor").waitFor();
    await ivy.getByRole("link", { name: "Open Thumbwheel" }).click();
    expect(await tabsOf(ivy)).toContain("Datasets");
    await ivy.close();

    await page.getByRole("radio", { name: "API keys" }).click();
    await button(page, "New key").click();
    await page.getByLabel("Name").fill("nightly");
    await page.getByRole("radio", { name: /^Read/ }).check();
    await button(page, "Make the key").click();
    const key = await takeSecret(page, "API key");
    const statusWithKey = async () => (await withKey(url, key).request("GET", `${P}/runs`)).status;
    expect(await statusWithKey()).toBe(200);
    expect(await page.content()).not.toContain(key);
    await button(page, "Revoke nightly").click();
    await button(page, "Revoke key").click();
    await page.getByRole("list", { name: "Revoked keys" }).getByText("nightly").waitFor();
    expect(await statusWithKey()).toBe(401);

    await page.getByRole("radio", { name: "Audit trail" }).click();
    await page.getByText("Changed ivy@example.com from reviewer to editor").waitFor();
    await page.getByText("Revoked the read key nightly").waitFor();

    await choose(page, "Account: Root", "Users");
    await page.getByText("ivy@example.com · editor in maths").waitFor();
    await expectAccessible(page);
  }, 300_000);

  test("a password is reset by link and changed, and signing in leads only to this server", async () => {
    await addMember(url, admin, "maths", "editor", { name: "Eli" });
    const page = await openAs(admin, "/users");
    await choose(page, "Actions for Eli", "Rename");
    await page.getByRole("textbox", { name: "Name" }).fill("Eli B");
    await button(page, "Rename").click();
    await choose(page, "Actions for Eli B", "Reset password");
    await button(page, "Reset password").click();
    const reset = await takeSecret(page, "Password link");
    await page.close();
    const again = await openPage(reset, { expectedErrors: REFUSED });
    await typePassword(again, "a second password");
    await choose(again, "Account: Eli B", "Change password");
    await again.getByLabel("Current password").fill("a second password");
    await again.getByLabel("New password").fill("a third password");
    await again.keyboard.press("Enter");
    await again.getByText("Your password is changed.").waitFor();
    await choose(again, "Account: Eli B", "Sign out");
    await heading(again, "Sign in to Thumbwheel");

    await visit(again, "/sign-in?next=//example.com/");
    await again.getByLabel("Email").fill("editor@example.com");
    await typePassword(again, "a third password");
    await again.waitForURL(`${url}/projects/maths/overview`);
  }, 300_000);

  test("a reviewer has the queue, the grid and the inbox, and loses no comment when the session ends", async () => {
    const rae = await addMember(url, admin, "maths", "reviewer", { name: "Rae" });
    const page = await openAs(rae, "/", { expectedErrors: REFUSED });
    await page.waitForURL("**/projects/maths/review");
    expect(await tabsOf(page)).toEqual(["Runs", "Review", "Inbox"]);
    expect(await page.getByRole("button", { name: /Reviewing as/ }).count()).toBe(0);

    await button(page, "Write a case").click();
    await page.getByRole("textbox", { name: "Input" }).fill("1 + 1");
    await page.getByText("A case in sums has this input already.").waitFor();
    await page.getByRole("textbox", { name: "Input" }).fill("What is 9 - 12?");
    await button(page, "Add the case").click();
    await page.getByText("Added to sums.").waitFor();

    await tab(page, "Inbox").click();
    await page
      .getByRole("region", { name: "Earlier in the conversation" })
      .getByText("An earlier turn")
      .waitFor();
    expect(await page.getByRole("main").getByRole("link").count()).toBe(0);
    await page.keyboard.press("p");
    await page.getByRole("dialog").getByText("Question c").first().waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("radio", { name: /Promoted/ }).click();
    await page.getByRole("list", { name: "Story" }).waitFor();
    expect(await page.getByRole("main").getByRole("link").count()).toBe(0);
    await visit(page, "/projects/maths/logs");
    await heading(page, "Your role does not include this page");
    await visit(page, "/projects/other/runs");
    await heading(page, "You are not in this project");

    await visit(page, grid);
    await cellAt(page, 1, 0).hover();
    await thumb(cellAt(page, 1, 0), "Comment").click();
    await page.getByLabel("Your comment").fill("Too curt for a child");
    await endSessionAt(page, "**/reviews");
    await page.keyboard.press("Enter");
    await heading(page, "Your session has ended");
    await page.keyboard.press("Escape");
    await expectAccessible(page);
    await typePassword(page);
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    expect(page.url()).toBe(grid);
    await eventually(() => workspace.query("select reviewer, comment from reviews")).toEqual([
      { reviewer: "Rae", comment: "Too curt for a child" },
    ]);

    // What waits to be sent is dropped, and not signed by whoever uses this browser next.
    await endSessionAt(page, "**/reviews");
    await thumb(cellAt(page, 2, 0), "Approve").click();
    await heading(page, "Your session has ended");
    page.once("dialog", (leaving) => leaving.accept());
    await signInPage(page, url, await signIn(url, "root@example.com"));
    await button(page, "Account: Root").waitFor();
    expect(await workspace.query("select reviewer from reviews")).toHaveLength(1);
  }, 300_000);

  test("a viewer can open every screen, and is offered no change", async () => {
    const page = await openAs(await addMember(url, admin, "maths", "viewer"), "/");
    expect(await tabsOf(page)).not.toContain("Review");
    const CHANGES =
      /^(Actions for|Approve|Reject|Comment|New |Import|Paste|Save|Dismiss|Promote|Attach|Flag|Release|Add a|Change |Schedule|Duplicate|Look up)/;
    for (const [path, landmark] of [
      ["/projects", "Viewer · 2 runs"],
      ["overview", "Needs attention"],
      ["runs", "Last run: sums"],
      [grid, "It is 2."],
      ["inbox", "What was wrong"],
      ["datasets", "cases in 3 datasets"],
      ["datasets/sums", "3 + 1"],
      ["apps", "none released"],
      ["apps/old", "Whole definition"],
      ["logs?log=b", "No case tests this yet."],
      ["live", "Budget for judges"],
      ["settings", "Power users only"],
      ["settings/data", "Retention"],
    ]) {
      await visit(page, new URL(path, `${url}/projects/maths/`).href);
      await page.getByText(landmark).first().waitFor();
      expect(await page.getByRole("button", { name: CHANGES }).allInnerTexts(), path).toEqual([]);
    }
    await visit(page, "/projects/maths/settings/keys");
    await page.getByText("It is for the admins of maths.").waitFor();
    await visit(page, "/users");
    await page.getByText("It is for server administrators.").waitFor();
  }, 300_000);

  test("an admin sets retention and masking, and erases an end user", async () => {
    const page = await openAs(admin, "/projects/maths/settings/data");
    await page.getByLabel("Days to keep").fill("30");
    await page.keyboard.press("Enter");
    await button(page, "Set the limit").click();
    await page.getByLabel("Card numbers").check();
    await button(page.getByRole("region", { name: "Masking" }), "Save").click();
    await page.getByText("kept for 30 days, with card numbers masked").waitFor();
    expect(await admin.get(`${P}/settings/data`)).toEqual({ retentionDays: 30, mask: ["card"] });

    await page.getByLabel("User id").fill("nobody");
    await page.keyboard.press("Enter");
    await page.getByText("holds no log or feedback of “nobody”").waitFor();
    await page.getByLabel("User id").fill("u-1");
    await page.keyboard.press("Enter");
    await page.getByText("This deletes 2 logs and 2 pieces of feedback.").waitFor();
    await button(page, "Erase for good").click();
    await page.getByRole("status").getByRole("list").getByText("complaints").waitFor();
    await expectAccessible(page);
    expect((await admin.get(`${P}/logs`)).items.map(({ id }) => id)).toEqual(["c", "before c"]);
  }, 300_000);
});

test("behind a TLS proxy, the first account comes by link, and the next by single sign-on", async () => {
  const workspace = await createWorkspace();
  const proxy = await startTlsProxy();
  const provider = await startProvider(proxy.url);
  const oidc = {
    issuer: provider.issuer,
    client_id: "thumbwheel",
    client_secret: "${SECRET}",
    label: "Acme",
  };
  workspace.write("thumbwheel.yaml", { public_url: proxy.url, oidc });
  const env = { SECRET: CLIENT_SECRET };
  proxy.target = (await workspace.serve({ env })).url;
  const options = { ignoreHTTPSErrors: true, otherOrigins: [provider.issuer], expectedErrors: REFUSED };

  const root = await openPage(proxy.url, options);
  await heading(root, "Make the first account");
  const { stdout } = await workspace.run(["users", "add", "root@example.com", "--admin", "--link"], { env });
  await root.goto(stdout.trim());
  await typePassword(root);
  await button(root, "New project").click();
  await root.getByLabel("Name").fill("help desk");
  await root.keyboard.press("Enter");
  await button(root, "Invite someone").click();
  await root.getByLabel("Email").fill("sam@example.com");
  await root.getByRole("radio", { name: /^Editor/ }).check();
  await button(root, "Make the link").click();
  const link = await takeSecret(root, "Invitation link");

  await root.close();

  provider.person = { email: "stranger@example.com", email_verified: true };
  const page = await openPage(proxy.url, options);
  await button(page, "Continue with Acme").click();
  await page.getByRole("alert").getByText("You have not been invited").waitFor();

  provider.person = { email: "sam@example.com", name: "Sam", email_verified: true };
  await page.context().clearCookies();
  await page.goto(link);
  await button(page, "Continue with Acme").click();
  await tab(page, "Settings").click();
  await page.getByRole("textbox", { name: "Power users" }).fill("u-7");
  await endSessionAt(page, "**/settings/feedback");
  await button(page, "Save").click();
  await button(page, "Continue with Acme").click();
  await page.getByText("Saved. It applies at once.").waitFor();
  expect(await workspace.query("select user_id from power_users")).toEqual([{ user_id: "u-7" }]);
  await eventually(() => page.context().pages().length).toBe(1);
}, 300_000);
