import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { openDatabase } from "../../server/db/open.ts";
import { startJobs } from "../../server/jobs/start.ts";
import { cleanUp } from "../support/cleanup.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";

describeOnBothDatabases("jobs", (database) => {
  test("a periodic one never overlaps itself, and a sent one is worked once with its data", async () => {
    const { databaseLocation } = await createWorkspace({ database });
    const seen = { rounds: 0, atOnce: 0, mostAtOnce: 0, notes: [] };
    const periodic = {
      name: "slow round",
      everySeconds: 1,
      async work() {
        seen.mostAtOnce = Math.max(seen.mostAtOnce, ++seen.atOnce);
        await sleep(1300);
        seen.atOnce--;
        seen.rounds++;
      },
    };
    const noting = { name: "note", work: async (data) => void seen.notes.push(data) };
    // Each has connections of its own, as a process would.
    const queues = await Promise.all(
      Array.from({ length: database === "sqlite" ? 1 : 3 }, async () => {
        const db = await openDatabase(databaseLocation);
        const jobs = startJobs([periodic, noting], { db });
        cleanUp(() => jobs.stop().then(db.close));
        return jobs;
      }),
    );
    const notes = [{ text: "Müller" }, "words", 7];
    await Promise.all(notes.map((note, index) => queues[index % queues.length].send(noting, note)));

    await expect.poll(() => seen.rounds >= 2 && seen.notes.length >= 3, { timeout: 30_000 }).toBe(true);
    expect(seen.mostAtOnce).toBe(1);
    expect(seen.notes).toHaveLength(3);
    expect(seen.notes).toEqual(expect.arrayContaining(notes));
  });
});
