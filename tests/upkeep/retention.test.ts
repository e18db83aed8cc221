import { expect, test } from "vitest";
import { startSite } from "../knowledge/support.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { age, attach, countOf, logIds, P, tablesHolding } from "./support.ts";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

describeOnBothDatabases("upkeep", (database) => {
  test("retention deletes old production logs, and spares what reviews and cases refer to", async () => {
    const files = { "a.eval.yaml": { cases: [{ input: "Hi" }], apps: [{ recorded: "input" }] } };
    const workspace = await createWorkspace({ database, files });
    await workspace.run(["run", "a.eval.yaml"]);
    await age(workspace, "logs", "created_at", 90);
    const { api, url } = await workspace.serve();
    const [lapsed, needed] = [await attach(url, "a scan"), await attach(url, "a form")];
    const createdAt = daysAgo(31);
    const old = (id, more) => ({ id, createdAt, input: `About ${id}`, output: "No.", ...more });
    // More than a batch of each, all of one moment.
    const many = (name, count) => Array.from({ length: count }, (_, index) => old(`${name}${index}`));
    const reviewed = many("reviewed", 70);
    const logs = [
      ...reviewed,
      ...many("expired", 150),
      old("expired-scored", {
        scores: [{ name: "tone", value: 1 }],
        variables: { attachments: [lapsed, needed] },
      }),
      old("promoted"),
      old("recent", { createdAt: daysAgo(29), variables: { attachments: [needed] } }),
    ];
    await api.post(`${P}/logs`, { logs });
    await api.post("/api/projects/other/logs", { logs: [old("elsewhere")] });
    const reviews = [...reviewed, { id: "expired0" }].map(({ id }) => ({
      logId: id,
      verdict: "up",
      reviewer: "Rae",
    }));
    await api.post(`${P}/reviews`, { reviews });
    await api.post(`${P}/reviews/retract`, { logId: "expired0", reviewer: "Rae" });
    await api.post(`${P}/datasets/complaints/promotions`, { logIds: ["promoted"] });
    for (const logId of ["expired1", "expired-unsent", "promoted"]) {
      await api.post(`${P}/feedback`, { logId, verdict: "down" });
      await api.post(`${P}/flags`, { logId });
    }
    for (const table of ["feedback", "flags", "attachments"]) await age(workspace, table, "created_at", 31);
    await api.post(`${P}/feedback`, { logId: "awaited", verdict: "down" });
    expect(await logIds(api, "q=expired")).toHaveLength(151);

    expect(await api.get(`${P}/retention/preview?days=30`)).toEqual({ expired: 151, spared: 71 });
    for (const retentionDays of [0, -1, 1.5, "30", 1e9])
      expect((await api.request("PATCH", `${P}/settings/data`, { retentionDays })).status).toBe(400);
    expect(await api.patch(`${P}/settings/data`, { retentionDays: 30 })).toEqual({
      retentionDays: 30,
      mask: [],
    });
    await expect
      .poll(() => workspace.query("select hash from attachments"), { timeout: 30_000 })
      .toEqual([{ hash: needed.hash }]);

    expect(await tablesHolding(workspace, /expired/)).toEqual([]);
    expect(await logIds(api)).toEqual([...reviewed.map(({ id }) => id), "promoted", "recent"].sort());
    expect(await logIds(api, "q=about")).toHaveLength(72);
    expect(await logIds(api, "", "/api/projects/other")).toEqual(["elsewhere"]);
    expect(await countOf(workspace, "logs where run_id is not null")).toBe(1);
    expect(await workspace.query("select log_id from feedback order by 1")).toEqual([
      { log_id: "awaited" },
      { log_id: "promoted" },
    ]);
    expect((await api.get(`${P}/audit-events`)).items[0]).toMatchObject({
      action: "retention.set",
      target: "30 days",
    });
  });

  test("knowledge that nothing has referred to for a day is deleted", async () => {
    const site = await startSite({ "/": "<p>Leave is ranwith days.</p>", "/pay": "<p>Pay is constant.</p>" });
    const model = await startModelServer();
    const source = { files: ["notes.md"], web: { urls: [`${site.url}/`, `${site.url}/pay`] } };
    const suite = {
      cases: [{ input: "Leave?" }],
      apps: [{ name: "hr", model: "any", knowledge: [{ source }] }],
    };
    const files = {
      "hr.eval.yaml": suite,
      "notes.md": "Notes on versioned things.",
      "thumbwheel.yaml": { hosts: [site.url] },
    };
    const workspace = await createWorkspace({ database, files, env: model.env });
    expect((await workspace.run(["run", "hr.eval.yaml"])).status).toBe(0);
    const { api } = await workspace.serve();
    const path = `${P}/apps/hr/versions/1/knowledge`;
    for (const word of ["superseded", "latest"]) {
      site.pages["/"] = `<p>Leave is ${word} days.</p>`;
      await api.post(`${path}/refresh`);
      await expect
        .poll(async () => (await api.get(path)).items[0].crawl, { timeout: 60_000 })
        .toMatchObject({ refreshing: false, error: null });
    }
    const words = async () => {
      const rows = await workspace.query("select document from knowledge_documents");
      return JSON.stringify(rows)
        .match(/ranwith|superseded|latest|constant|versioned/g)
        .sort();
    };
    const startUpkeep = () => api.patch(`${P}/settings/data`, { retentionDays: 30 });

    await startUpkeep();
    await expect
      .poll(() => countOf(workspace, "knowledge_collections where unused_since is not null"))
      .toBe(1);
    expect(await words()).toContain("superseded");
    await age(workspace, "knowledge_collections", "unused_since", 2);
    await startUpkeep();
    await expect.poll(words).toEqual(["constant", "latest", "ranwith", "versioned"]);
    expect(await countOf(workspace, "knowledge_collections")).toBe(3);
  });
});
