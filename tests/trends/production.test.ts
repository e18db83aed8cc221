import { expect, test } from "vitest";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";

const P = "/api/projects/default";
const log = (id, createdAt, more) => ({ id, createdAt, input: "2 + 2", output: "5", ...more });

describeOnBothDatabases("production trends", (database) => {
  test("put a log at 00:30 UTC on the same day in bucket, label and filter, in the stated zone", async () => {
    const workspace = await createWorkspace({ database });
    const { api } = await workspace.serve({ env: { TZ: "Asia/Kolkata" } });
    await api.post(`${P}/logs`, {
      logs: [
        log("early", "2026-03-08T00:30:00Z"),
        log("last in Los Angeles", "2026-03-09T06:59:59.999Z"),
        log("midnight in Los Angeles", "2026-03-09T07:00:00Z"),
      ],
    });
    await api.post(`${P}/feedback`, { logId: "early", verdict: "down" });
    const trendIn = (timeZone, lastDay = "2026-03-09") =>
      api.get(`${P}/trends/production?${new URLSearchParams({ timeZone, lastDay, days: 3 })}`);

    for (const [timeZone, date, counts] of [
      ["America/Los_Angeles", "2026-03-07", [1, 1, 1]],
      ["Asia/Shanghai", "2026-03-08", [0, 1, 2]],
      ["UTC", "2026-03-08", [0, 1, 2]],
    ]) {
      const trend = await trendIn(timeZone);
      expect([trend.timeZone, trend.days.map(({ logs }) => logs)]).toEqual([timeZone, counts]);
      expect(trend.days.filter(({ down }) => down > 0)).toMatchObject([{ date }]);
      for (const day of trend.days) {
        const filter = `createdAt >= "${day.start}" and createdAt < "${day.end}"`;
        const { items } = await api.get(`${P}/logs?${new URLSearchParams({ filter })}`);
        expect([items.length, items.some(({ id }) => id === "early")]).toEqual([day.logs, day.date === date]);
      }
    }

    // Los Angeles loses an hour on this day, and in Havana the hour that is lost is midnight's.
    const dayIn = async (timeZone) => (await trendIn(timeZone, "2026-03-08")).days.at(-1);
    expect(await dayIn("America/Los_Angeles")).toMatchObject({
      start: "2026-03-08T08:00:00.000Z",
      end: "2026-03-09T07:00:00.000Z",
    });
    expect((await dayIn("America/Havana")).start).toBe("2026-03-08T05:00:00.000Z");
    expect((await dayIn("Asia/Kathmandu")).start).toBe("2026-03-07T18:15:00.000Z");
    await expect(trendIn("Pacific")).rejects.toThrow(/400.*not a time zone/);
  });

  test("count each user's last word by version, and leave out runs and other days", async () => {
    const suite = { cases: [{ input: "2 + 2", old: "5" }], apps: [{ name: "tutor", recorded: "old" }] };
    const workspace = await createWorkspace({ database, files: { "suite.eval.yaml": suite } });
    const { json } = await workspace.run(["run", "suite.eval.yaml", "--json"]);
    const { api } = await workspace.serve();
    const [ofRun] = await workspace.query("select id from logs");
    await api.post(`${P}/logs`, {
      logs: [
        log("a", undefined, { app: "tutor", version: json.runs[0].version }),
        log("b", undefined, { app: "tutor", version: "kinder" }),
        log("c", undefined, { app: "tutor", version: "kinder" }),
        log("d"),
        log("old", "2020-01-01T00:00:00Z", { app: "tutor", version: 1 }),
      ],
    });
    for (const [logId, userId, verdict] of [
      ["a", "ada", "up"],
      ["a", "ada", "down"],
      ["b", "ada", "up"],
      ["b", "bob", "down"],
      ["old", "ada", "down"],
      [ofRun.id, "ada", "down"],
      ["yet to come", "ada", "down"],
    ]) {
      await api.post(`${P}/feedback`, { logId, userId, verdict });
    }

    const trend = await api.get(`${P}/trends/production?days=366`);
    expect(trend).toMatchObject({
      total: { logs: 4, up: 1, down: 2, interval: [expect.closeTo(0.2077, 3), expect.closeTo(0.9385, 3)] },
      versions: [
        { app: "tutor", version: 2, versionName: "kinder", logs: 2, up: 1, down: 1, downRate: 0.5 },
        { app: "tutor", version: 1, versionName: null, logs: 1, up: 0, down: 1, downRate: 1 },
        { app: null, version: null, logs: 1, downRate: null, interval: null },
      ],
      awaitingLog: 1,
    });
    expect(trend.days).toHaveLength(366);
  });
});
