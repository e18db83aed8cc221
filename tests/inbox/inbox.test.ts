import { expect, test } from "vitest";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { D, inboxWorkspace, P } from "./support.ts";

const asking = (id) => ({ id, input: `${id}?`, output: "No.", app: "bot" });

describeOnBothDatabases("the inbox", (database) => {
  test("lists reports with power users first, and every decision can be undone", async () => {
    const { api, log, report, promote, inbox } = await inboxWorkspace(database);
    await log(...["power", "old", "flagged", "liked", "relented", "silent"].map(asking));
    await api.patch(`${P}/settings/feedback`, { powerUsers: ["ada"] });
    await report("power", { userId: "ada", comment: "Curt" });
    await report("old", { userId: "bob" });
    await api.post(`${P}/flags`, { logId: "flagged", reason: "Look" });
    await report("liked", { verdict: "up" });
    await report("relented", { userId: "bob" });
    await report("relented", { userId: "bob", verdict: "up" });
    await report("early");
    expect(await inbox()).toEqual(["power", "flagged", "old"]);
    await log(asking("early"));

    const paged = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await api.get(`${P}/inbox?limit=1&cursor=${cursor}`);
      paged.push(...page.items);
      cursor = page.nextCursor;
    }
    expect(paged).toMatchObject([
      {
        logId: "power",
        app: "bot",
        powerUser: true,
        input: "power?",
        reports: [{ by: "ada", comment: "Curt" }],
      },
      { logId: "early", powerUser: false },
      { logId: "flagged", reports: [{ source: "flag", comment: "Look" }] },
      { logId: "old" },
    ]);

    await api.post(`${P}/inbox/dismiss`, { logIds: ["old", "early"] });
    const [{ caseId }] = (await promote(["power"])).cases;
    await promote(["flagged"], { caseId });
    const counts = await api.get(`${P}/inbox/counts`);
    expect(counts).toEqual({
      open: 0,
      powerUsers: 0,
      dismissed: 2,
      promoted: 2,
      dataset: "help",
      appDatasets: [{ app: "bot", dataset: "help" }],
    });
    expect(await inbox("state=dismissed")).toEqual(["early", "old"]);
    expect((await api.request("POST", `${D}/promotions`, { logIds: ["old"], caseId: "none" })).status).toBe(
      404,
    );
    expect((await api.request("POST", `${P}/inbox/dismiss`, { logIds: ["none"] })).status).toBe(404);

    await report("old", { userId: "cy" });
    await api.post(`${P}/inbox/reopen`, { logIds: ["early", "flagged"] });
    expect(await inbox()).toEqual(["old", "early", "flagged"]);
    expect(await api.get(D)).toMatchObject({ cases: 1 });
    await api.post(`${P}/inbox/reopen`, { logIds: ["power"] });
    expect(await api.get(D)).toMatchObject({ cases: 0, archivedCases: 1 });
    expect((await promote(["power"])).cases).toMatchObject([{ added: true }]);

    for (const [id, name] of [
      ["00000000000a", "bot"],
      ["00000000000b", "search"],
    ]) {
      const app = { name, definition: { function: "abc" } };
      await api.put(`${P}/runs/${id}`, { runner: "me", app, dataset: "queries", cases: ["a"] });
    }
    expect((await api.get(`${P}/inbox/counts`)).appDatasets).toEqual([
      { app: "bot", dataset: "help" },
      { app: "search", dataset: "queries" },
    ]);
  });

  test("tells which version fixed each case, and whether it stayed fixed", async () => {
    const rightIn = { fixed: "234", relapsed: "23", stuck: "", easy: "1234", crashing: "23" };
    function handler({ messages: [{ content: version }], prompt }) {
      const id = prompt.slice(0, -1);
      if (id === "crashing" && version === "4") return { status: 400 };
      return rightIn[id]?.includes(version) ? "Yes." : `No, in v${version}.`;
    }
    const { api, workspace, log, report, promote, run } = await inboxWorkspace(database, { handler });
    const runVersions = (...versions) =>
      run({ apps: versions.map((system_prompt) => ({ name: "bot", model: "any", system_prompt })) });
    const ids = [...Object.keys(rightIn), "unchecked"];
    await log(...ids.map(asking));
    for (const id of ids) await report(id, id in rightIn && { correction: "Yes" });
    await promote(ids);
    async function stories() {
      const { items } = await api.get(`${P}/stories`);
      const told = ({ state, events }) =>
        `${state}: ${events.map((it) => `${it.kind} v${it.version}`).join(", ")}`;
      return Object.fromEntries(items.map((story) => [story.logs[0].logId, told(story)]));
    }
    async function review(verdict) {
      const { logId } = (await api.get(`${P}/stories?logId=unchecked`)).items[0].events.at(-1);
      await api.post(`${P}/reviews`, { reviews: [{ logId, verdict }] });
    }
    expect((await api.get(`${P}/stories`)).counts.waiting).toBe(6);

    await runVersions("1", "2");
    expect(await stories()).toMatchObject({
      fixed: "fixed: failing v1, fixed v2",
      unchecked: "waiting: unreviewed v2",
    });
    await review("down");
    // The old version fails again beside the newest, and that is no relapse.
    await runVersions("1", "3");
    await review("up");
    expect(await stories()).toMatchObject({ relapsed: "passing: failing v1, fixed v2, passing v3" });
    await runVersions("4");
    expect(await stories()).toEqual({
      relapsed: "broken: failing v1, fixed v2, passing v3, broken v4",
      stuck: "failing: failing v4",
      crashing: "waiting: failing v1, fixed v2, passing v3, error v4",
      easy: "unreproduced: unreproduced v4",
      unchecked: "fixed: failing v2, fixed v3, unreviewed v4",
      fixed: "passing: failing v1, fixed v2, passing v4",
    });
    const broken = await api.get(`${P}/stories?state=broken`);
    expect(broken.counts).toEqual({
      broken: 1,
      failing: 1,
      waiting: 1,
      unreproduced: 1,
      fixed: 1,
      passing: 1,
    });
    expect(broken.items).toMatchObject([
      { input: "relapsed?", logs: [{ reports: [{ correction: "Yes" }] }] },
    ]);

    // Runs from before a complaint say nothing of it.
    const [opening] = (await api.get(`${D}/cases`)).items;
    expect(workspace.read("cases.csv")).toContain(opening.input);
    await log(asking("late"));
    await promote(["late"], { caseId: opening.id });
    expect((await stories()).late).toBe("waiting: ");
  });
});
