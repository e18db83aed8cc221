import fc from "fast-check";
import { expect, test } from "vitest";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { everyPage, P, serveLogs } from "./support.ts";

const START = Date.parse("2026-03-01T22:00:00Z");
const timeAt = (minutes) => new Date(START + minutes * 60_000).toISOString();
const some = fc.constantFrom;
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const number = some(-1, 0, 0.1, 0.15, 0.5, 1, 7, 1e6);
const MANY_KEYS = Object.fromEntries(Array.from({ length: 200 }, (_, key) => [`k${key}`, key]));

const log = fc.record({
  // Out of order, with ties, and on the edges of quarters and of a day.
  createdAt: some(0, 1, 14, 15, 16, 45, 119, 120, 121, 2000).map(timeAt),
  input: some("a refund", "refunds of Müller", "a parcel"),
  app: maybe(some("support", "search")),
  version: maybe(some(1, 2, "2f9c")),
  userId: maybe(some("ann", 7)),
  error: maybe(some("timeout")),
  latencyMs: maybe(some(0, 499, 500, 501)),
  metadata: fc
    .tuple(some({}, {}, {}, MANY_KEYS), maybe(fc.oneof(number, some("pro", "7", true, null, { tier: 1 }))))
    .map(([others, plan]) => ({ ...others, plan })),
  scores: fc.array(fc.record({ name: some("tone", "helpful"), value: number }), { maxLength: 2 }),
});

const order = some("<", "<=", ">", ">=", "=");
const condition = fc.oneof(
  fc.tuple(some("tone", "score", "plan", "plan.tier"), order, number).map((parts) => parts.join(" ")),
  order.map((sign) => `latencyMs ${sign} 500`),
  some('plan = "pro"', 'plan in ["7", true]', "plan = null", "plan != null", "plan", '"tier" in plan'),
  some('app = "support"', "version = 1", 'version in ["2", "2f9c"]', "userId = 7", "error", "error != null"),
  some('feedback = "down"', 'feedback = "up"', "flagged", "flagged = false", 'id in ["3", "4"]'),
);
const period = fc
  .tuple(
    order,
    some(
      `createdAt @ "${timeAt(15)}"`,
      `createdAt @ "${timeAt(121)}"`,
      'createdAt @ "2026-03-02"',
      'day @ "2026-03-02"',
    ),
  )
  .map(([sign, written]) => written.replace("@", sign));
const filter = fc.oneof(
  condition,
  fc.tuple(condition, some("and", "or", "and not"), condition).map((parts) => parts.join(" ")),
  fc.tuple(condition, some("and", "and", "or"), period).map((parts) => parts.join(" ")),
);

describeOnBothDatabases("many logs", (database) => {
  test("are found by the index as they are by reading each, indexed yet or not", async () => {
    const { api, send, list } = await serveLogs({ database });
    await send(fc.sample(log, { seed: 1, numRuns: 120 }).map((one, id) => ({ ...one, id })));
    // A search waits for the index.
    await list({ q: "refund" });

    let next = 0;
    const query = fc.record({
      filter,
      q: some("", "", "refund"),
      sort: some("-createdAt", "createdAt", "-latencyMs"),
    });
    const agrees = fc.asyncProperty(query, async ({ filter, q, sort }) => {
      const logId = String((next++ * 7) % 120);
      if (next % 3 === 0) await api.post(`${P}/flags`, { logId });
      if (next % 3 === 1) await api.post(`${P}/feedback`, { logId, verdict: next % 2 ? "up" : "down" });
      if (next % 3 === 2)
        await api.post(`${P}/logs/${logId}/scores`, { scores: [{ name: "tone", value: 0.15 }] });

      // Nothing that is negated is looked up.
      const read = await list({ filter: `not (not (${filter}))`, sort, limit: 1000 });
      const expected = read.items.filter(({ input }) => input.includes(q));
      const found = await everyPage(api, `${P}/logs`, { filter, q, sort, limit: 25 });
      expect(found.map(({ id }) => id)).toEqual(expected.map(({ id }) => id));
      expect(await api.get(`${P}/log-count?${new URLSearchParams({ filter, q })}`)).toEqual({
        count: expected.length,
        errors: expected.filter(({ error }) => error).length,
        capped: false,
      });
    });
    await fc.assert(agrees, { seed: 1, numRuns: 30, endOnFailure: true });

    // What is derived from logs follows their deletion.
    await api.get(`${P}/inbox/counts`);
    await api.post(`${P}/erasures`, { userId: "ann" });
    const countOf = async (filter) => (await list({ filter, limit: 1000 })).items.length;
    const { total } = await api.get(`${P}/trends/production?lastDay=2026-03-05`);
    expect(total.logs).toBeLessThan(120);
    expect(total).toMatchObject({ logs: await countOf(""), down: await countOf('feedback = "down"') });
    expect((await api.get(`${P}/inbox/counts`)).open).toBe(await countOf('feedback = "down" or flagged'));

    // Many a file has the newest first, and a busy app sends them only roughly in order.
    for (const [app, minutesOf] of Object.entries({
      backwards: (n) => -n,
      roughly: (n) => n + ((n * 37) % 90) + n / 200,
    })) {
      const logs = Array.from({ length: 200 }, (_, n) => ({
        id: app + n,
        input: app,
        app,
        createdAt: timeAt(minutesOf(n)),
      }));
      await send(logs);
      const oldestFirst = logs.toSorted((a, b) => a.createdAt.localeCompare(b.createdAt)).map(({ id }) => id);
      const idsOf = async (asked) =>
        (await everyPage(api, `${P}/logs`, { ...asked, limit: 40 })).map(({ id }) => id);
      expect(await idsOf({ filter: `app = "${app}"` })).toEqual(oldestFirst.toReversed());
      expect(await idsOf({ q: app, sort: "createdAt" })).toEqual(oldestFirst);
    }
  });

  test("go on arriving during slow filters, which stop when their callers hang up", async () => {
    const { url, send, found } = await serveLogs({ database });
    const input = { text: "-".repeat(2_000_000), size: 0 };
    await send(Array.from({ length: 10 }, () => ({ input })));
    const sizes = Array.from({ length: 500 }, (_, size) => size + 1);
    const endless = new URLSearchParams({ filter: `input.size in [${sizes}] or input.text in [${sizes}]` });

    // More than run at once, and each would take minutes.
    const hangUp = new AbortController();
    const slow = Array.from({ length: 8 }, () =>
      fetch(`${url}${P}/logs?${endless}`, { signal: hangUp.signal }).then(
        ({ status }) => status,
        ({ name }) => name,
      ),
    );
    for (const id of ["a", "b", "c"]) await send([{ id, input: "Hello", app: "quick" }]);
    expect(await found({ limit: 3 })).toBe("a b c");
    hangUp.abort();

    expect(new Set(await Promise.all(slow))).toEqual(new Set(["AbortError"]));
    expect(await found({ filter: 'app = "quick"' })).toBe("a b c");
  });
});
