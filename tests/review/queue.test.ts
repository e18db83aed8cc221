import { expect, test } from "vitest";
import { SUITE } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { P, queueWorkspace, sums } from "./support.ts";

const casesOf = ({ items }) => items.map(({ caseId }) => caseId);

describeOnBothDatabases("the review queue", (database) => {
  test("holds what no verdict covers, identical answers once and regressions first", async () => {
    const { api, run, queue, review, counts } = await queueWorkspace(database);
    const said = { a: "1", b: "2", c: "wrong", d: "4", e: "5", f: "6" };
    const [first] = await run(sums(said));
    const { items } = await queue();
    expect(items.map(({ caseId, priority }) => `${caseId} ${priority}`).slice(0, 2)).toEqual([
      "c failed",
      "a new",
    ]);
    for (const item of items.filter(({ caseId }) => "abf".includes(caseId))) await review(item, "up");

    const [second] = await run(sums({ ...said, b: "It is 2", d: "It is 4", e: "0" }), "--repeats", "2");
    const waiting = await queue();
    expect(waiting).toMatchObject({
      total: 4,
      items: [
        {
          caseId: "e",
          priority: "regressed",
          copies: 2,
          run: { id: second.id },
          previous: { run: { id: first.id } },
        },
        { caseId: "b", priority: "changed", previous: { logId: items[2].logId } },
        { caseId: "c", priority: "failed", previous: null },
        { caseId: "d", priority: "new" },
      ],
    });
    expect(await counts()).toMatchObject({
      waiting: 4,
      regressions: 1,
      reviewed: 2,
      carried: 2,
      disputed: 0,
    });
    expect(await counts("runs=1")).toMatchObject({ waiting: 3, regressions: 0, reviewed: 3, carried: 0 });
    expect(await counts("runs=1,2")).toMatchObject({ waiting: 6, regressions: 1 });

    // A cursor keeps its place although the answers before it have left the queue.
    const page = await queue("limit=2");
    const reviewId = await review(page.items[0], "down");
    expect(casesOf(await queue(`cursor=${page.nextCursor}`))).toEqual(["c", "d"]);
    expect(await counts()).toMatchObject({ waiting: 3, regressions: 0, rejected: 1, carried: 2 });
    await api.post(`${P}/reviews/retract`, { logId: page.items[0].logId, reviewId });
    expect(await queue()).toEqual(waiting);

    expect((await api.request("GET", `${P}/queue?runs=9`)).status).toBe(404);
    expect((await api.request("GET", `${P}/queue?cursor=x`)).status).toBe(400);
    for (const { id } of [first, second]) await api.delete(`${P}/runs/${id}`);
    expect(await counts()).toMatchObject({ waiting: 0, runs: [] });
    expect(await queue()).toEqual({ items: [], nextCursor: null, total: 0 });
  });

  test("a run of one app or tag displaces no other answers, and running again hides no regression", async () => {
    const { workspace, api, run, counts } = await queueWorkspace(database);
    const latest = async () => (await counts()).runs.map(({ number }) => number);
    const { cases, checks } = sums({ a: "1", b: "2", c: "3" });
    const suite = {
      cases: cases.map((item) => ({ ...item, other: "0", tags: item.id === "a" ? ["smoke"] : [] })),
      apps: [
        { name: "tutor", recorded: "said" },
        { name: "rival", recorded: "other" },
      ],
      checks,
    };
    await run(suite);
    await run(suite, "--tag", "smoke");
    expect(await latest()).toEqual([1, 2, 3, 4]);
    expect(await counts()).toMatchObject({ waiting: 6 });
    await run(suite, "--app", "tutor");
    await run(suite, "--app", "tutor", "--tag", "smoke");
    await workspace.run(["rescore", "1", SUITE]);
    expect(await latest()).toEqual([2, 4, 5, 6]);

    const edited = { ...suite, apps: [{ name: "tutor", recorded: "other" }] };
    await run(edited);
    await run(edited);
    expect(await counts()).toMatchObject({ runs: [{ number: 9 }], waiting: 3, regressions: 3 });

    // A client's run is of one app, and one that has stopped may hold no answer at all.
    const [{ dataset }] = (await counts()).runs;
    for (const [index, name] of ["one", "two", "one", "one"].entries()) {
      const path = `${P}/runs/client-run-${index}`;
      await api.put(path, { runner: "me", dataset, app: { name, definition: { function: "f" } } });
      if (index >= 2) await api.post(`${path}/end`, { runner: "me", stopReason: "The key was refused." });
    }
    expect(await latest()).toEqual([9, 10, 11, 13]);
  });

  test("asks a second reviewer without showing the first's verdict, lists disputes and counts tags", async () => {
    const { api, run, queue, review, counts } = await queueWorkspace(database);
    const suite = sums({ a: "1", b: "2", c: "3", d: "4", e: "5" });
    await run(suite);
    const [a, b, c, d] = (await queue()).items;
    await review(a, "up", { reviewer: "r1", comment: "Spot on" });
    await review(b, "down", { reviewer: "r1", tags: ["Too curt", "no working"] });
    await review(c, "down", { reviewer: "r1" });
    const reviewId = await review(d, "down", { reviewer: "r1", tags: ["slip of the finger"] });
    await api.post(`${P}/reviews/retract`, { logId: d.logId, reviewer: "r1", reviewId });
    await run(suite);

    const asked = await queue("mode=second&reviewer=r2");
    expect(casesOf(asked)).toEqual(["a", "b", "c"]);
    expect(JSON.stringify(asked)).not.toMatch(/"r1"|Spot on|"up"|"down"|curt/);
    expect((await queue("mode=second&reviewer=r1")).total).toBe(0);

    // The first verdicts were carried over, and these stand beside them instead of overruling them.
    for (const item of asked.items.slice(0, 2))
      await review(item, "down", { reviewer: "r2", tags: ["too curt"] });
    expect(await counts("reviewer=r2")).toMatchObject({ waiting: 2, second: 1, disputed: 1, rejected: 2 });
    const reviewed = (query) => api.get(`${P}/queue/reviewed?${query}`);
    expect((await reviewed("filter=disputed")).items).toMatchObject([
      { input: "0 + 1", output: "1", review: { reviews: [{ reviewer: "r2" }, { comment: "Spot on" }] } },
    ]);

    expect(await api.get(`${P}/queue/tags`)).toEqual({
      answers: 3,
      untagged: 1,
      tags: [
        { tag: "too curt", answers: 2 },
        { tag: "no working", answers: 1 },
      ],
    });
    expect(casesOf(await reviewed("tag=No working"))).toEqual(["b"]);
    expect(casesOf(await reviewed("filter=untagged"))).toEqual(["c"]);
    expect(casesOf(await reviewed(`cursor=${(await reviewed("limit=2")).nextCursor}`))).toEqual(["c"]);
    expect(await api.get(`${P}/reviews/tags`)).toMatchObject({ items: ["too curt", "no working"] });
  });

  test("an audit draws from all answers at random, and only its sample makes its rate", async () => {
    const { api, run, queue, review } = await queueWorkspace(database);
    const said = Object.fromEntries(
      Array.from({ length: 60 }, (_, n) => [`c${n}`, n < 30 ? "0" : `${n + 1}`]),
    );
    await run(sums(said));
    const audit = () => api.get(`${P}/queue/audit`);
    for (const item of (await queue("limit=30")).items) await review(item, "down", { picked: "queue" });
    expect(await audit()).toEqual({ approved: 0, rejected: 0, approvalRate: null, interval: null });

    const drawn = await queue("mode=audit&limit=20");
    const failures = drawn.items.filter(({ own }) => own?.verdict === "down").length;
    expect(drawn.total).toBe(60);
    expect(failures).toBeGreaterThan(4);
    expect(failures).toBeLessThan(16);
    const rest = await queue(`mode=audit&cursor=${drawn.nextCursor}`);
    for (const [n, item] of drawn.items.entries())
      await review(item, n < 17 ? "up" : "down", { picked: "audit" });
    expect(await queue("mode=audit")).toEqual({ ...rest, total: 40 });
    expect(await audit()).toEqual({
      approved: 17,
      rejected: 3,
      approvalRate: 0.85,
      interval: [expect.closeTo(0.6396, 4), expect.closeTo(0.9476, 4)],
    });

    // The unchanged answers are no sample of the next run until the new ones among them have been audited too.
    await run(
      sums(Object.fromEntries(Object.entries(said).map(([id, text], n) => [id, n % 2 ? text : `${text}.`]))),
    );
    const [next] = (await queue("mode=audit")).items;
    const carried = drawn.items.filter(({ caseId }) => caseId.slice(1) % 2);
    const sample = carried.filter(({ answerKey }) => answerKey < next.answerKey);
    const { approved, rejected } = await audit();
    expect(approved + rejected).toBe(sample.length);
    expect(sample.length).toBeLessThan(carried.length);
  });

  test("blind pairs have shuffled sides, and give a win rate that follows the answers", async () => {
    const { api, run } = await queueWorkspace(database);
    const cases = Array.from({ length: 24 }, (_, n) => ({
      input: `q${n}`,
      old: "old",
      new: n < 22 ? "new" : "old",
    }));
    const suite = { cases, apps: ["old", "new"].map((name) => ({ name, recorded: name })) };
    const [, next] = await run(suite);
    const pairsFor = (reviewer, query) =>
      api.get(`${P}/preferences/pairs?runs=1,2&reviewer=${reviewer}&${query}`);
    const winRate = (runs = "1,2") => api.get(`${P}/preferences/win-rate?runs=${runs}`);
    const isNewLeft = async ({ left }) => (await api.get(`${P}/logs/${left}`)).runId === next.id;
    async function prefer(pair, winner, reviewer = "r1") {
      const side = (await isNewLeft(pair)) === (winner === "new") ? "left" : "right";
      await api.post(`${P}/preferences`, {
        ...pair,
        reviewer,
        choice: winner === "tie" ? winner : winner && side,
      });
    }

    const { items, total } = await pairsFor("r1");
    expect(total).toBe(22);
    const onLeft = (await Promise.all(items.map(isNewLeft))).filter(Boolean).length;
    expect(onLeft).toBeGreaterThan(5);
    expect(onLeft).toBeLessThan(17);
    const { nextCursor } = await pairsFor("r1", "limit=20");
    expect((await pairsFor("r1", `cursor=${nextCursor}`)).items).toEqual(items.slice(20));

    for (const pair of items.slice(0, 5)) await prefer(pair, "new");
    expect(await winRate()).toMatchObject({ winRate: 1, interval: [0.5, 1], verdict: "inconclusive" });

    for (const [n, pair] of items.entries())
      await prefer(pair, n < 17 || n === 21 ? "new" : n < 20 ? "old" : "tie");
    await prefer(items[21], "old", "r2");
    await prefer(items[0], "new", "r2");
    const result = {
      pairs: 22,
      identical: 2,
      wins: 17,
      losses: 3,
      ties: 2,
      winRate: 0.85,
      verdict: "better",
    };
    expect(await winRate()).toMatchObject({
      ...result,
      interval: [expect.closeTo(0.6396, 4), expect.closeTo(0.9476, 4)],
    });
    expect(await winRate("2,1")).toMatchObject({ wins: 3, losses: 17, verdict: "worse" });
    await run(suite);
    expect(await winRate("3,4")).toMatchObject(result);

    await prefer(items[1], null);
    expect(await pairsFor("r1")).toMatchObject({ total: 1, items: [items[1]] });
    expect((await api.request("GET", `${P}/preferences/pairs?runs=1,1`)).body.error.message).toMatch(
      /two different runs/,
    );
  });
});
