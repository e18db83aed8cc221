import { existsSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { buildDashboard } from "../../scripts/build.js";
import { findChromium } from "../support/chromium.ts";

const PATIENCE_MS = 120_000;
const FIRST_CASE = "Where is my order number 0?";

/** Runs in the page. A task that a frame's callback queues comes after that frame has been drawn. */
function watchForRow(text) {
  window.firstRows = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector("tbody")?.textContent.includes(text)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }).observe(document, { childList: true, subtree: true, characterData: true });
  });
}

/** Builds the dashboard beside the server, and starts Chromium. */
export async function startBrowser(entry) {
  const build = join(entry, "..", "..");
  if (!existsSync(join(build, "web"))) await buildDashboard(build);
  const browser = await chromium.launch({ executablePath: await findChromium(), args: ["--disable-gpu"] });

  /** Opens an address with an empty cache. `use` gets the page, and the milliseconds until its first rows showed. */
  async function visit(url, use) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(PATIENCE_MS);
    try {
      // tsx wraps inner functions in a helper of its own, also those that are sent to the page.
      await page.addInitScript("window.__name = (value) => value");
      await page.addInitScript(watchForRow, FIRST_CASE);
      await page.goto(url, { waitUntil: "commit" });
      const shown = await page.waitForFunction(() => window.firstRows);
      return await use(page, await shown.jsonValue());
    } finally {
      await page.close();
    }
  }
  return { visit, stop: () => browser.close() };
}

/** As they were sent, so compressed, and with those that are fetched after the first rows. */
export async function scriptKilobytes(page) {
  await page.waitForTimeout(1000);
  const sizes = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .flatMap(({ name, encodedBodySize }) => (/\.m?js$/.test(name) ? encodedBodySize : [])),
  );
  return sizes.reduce((total, size) => total + size, 0) / 1000;
}

/** The address that the runs' page links to, which names runs by id. */
export async function gridAddress(origin, numbers) {
  const idOf = async (number) =>
    (await (await fetch(`${origin}/api/projects/default/runs/${number}`)).json()).id;
  return `${origin}/projects/default/grid?runs=${await Promise.all(numbers.map(idOf))}`;
}
