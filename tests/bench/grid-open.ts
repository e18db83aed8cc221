import assert from "node:assert/strict";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gridAddress, scriptKilobytes, startBrowser } from "./browsing.ts";
import { median } from "./measure.ts";
import { binOf, PEER_NODE, promptfoo, promptfooEnvironment } from "./peers.ts";
import { keptFolder, seededRuns } from "./run-seed.ts";
import { whileServing } from "./serving.ts";
import { startModel } from "./suite-run.ts";

const VISITS = 3;
/** It is free, as peers run in a network namespace of their own. */
const VIEWER_PORT = 15500;
export const SCRIPTS = "KB of JavaScript";

async function timeFirstRows(browser, url) {
  // The first visit is not counted, as the server is still loading its code.
  const kilobytes = await browser.visit(url, scriptKilobytes);
  const times = [];
  for (let visit = 0; visit < VISITS; visit++) {
    // What the last visit asked for and did not wait for must not slow this one.
    await sleep(1000);
    times.push(await browser.visit(url, (_, ms) => ms));
  }
  return { seconds: median(times) / 1000, figures: { [SCRIPTS]: kilobytes } };
}

// A viewer takes the work, and gives a function that measures one round in a browser.

async function thumbwheelGrid(work, given) {
  const env = { THUMBWHEEL_DB: await seededRuns(given, work) };
  return (browser) =>
    whileServing([given.entry, "serve", "--port", "0"], env, async (origin) =>
      timeFirstRows(browser, await gridAddress(origin, work.runs)),
    );
}

export const shortCases = (work, given) => thumbwheelGrid({ ...work, bytes: 0 }, given);

export async function promptfooViewer({ cases }, { folder }) {
  const kept = await keptFolder(folder, `${cases}-cases-in-promptfoo`, async (empty) => {
    const { env, stop } = await startModel();
    const run = await promptfoo({ cases, concurrency: 32 }, { folder: empty, env });
    await run(1).finally(stop);
  });
  const env = promptfooEnvironment(join(kept, "round-1"));
  const view = [binOf("promptfoo"), "view", "--no", "--port", String(VIEWER_PORT)];
  async function addressOf({ child, printed, finished }) {
    while (!printed.stdout.includes("Server running")) {
      const isOver = await Promise.race([once(child.stdout, "data").then(() => false), finished]);
      assert(!isOver, `promptfoo's viewer did not start:\n${printed.stdout}${printed.stderr}`);
    }
    return `http://127.0.0.1:${VIEWER_PORT}`;
  }
  return (browser) =>
    whileServing(view, env, (origin) => timeFirstRows(browser, `${origin}/eval`), {
      program: PEER_NODE,
      addressOf,
    });
}

/** From asking for the page to its first rows on screen. Processor time and memory are the server's. */
export function openGrid(work, baseline) {
  return async (given) => {
    const [ours, theirs] = [await thumbwheelGrid(work, given), await baseline(work, given)];
    const browser = await startBrowser(given.entry);
    return { thumbwheel: () => ours(browser), baseline: () => theirs(browser), stop: browser.stop };
  };
}
