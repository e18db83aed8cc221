import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { chromium } from "playwright-core";
import { expect } from "vitest";
import { cleanUp } from "./cleanup.ts";

const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 390, height: 844 };

// Left to itself, Chromium calls its maker's servers at every start.
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const PATIENCE_MS = 30_000;

// Playwright closes it when this process ends.
let launched;

/**
 * Opens an address in a fresh profile of this process's one browser. The test fails on an uncaught exception, a
 * console error that `expectedErrors` does not match, or a request to an origin other than its own and
 * `otherOrigins`, which is never sent.
 *
 * @example
 * const page = await openPage(`${url}/projects`, { viewport: PHONE, expectedErrors: /status of 404/ });
 * await page.getByRole("link", { name: "maths" }).click();
 */
export async function openPage(url, { expectedErrors, otherOrigins = [], ...options } = {}) {
  launched ??= chromium.launch({ executablePath: process.env.THUMBWHEEL_CHROMIUM, args: FLAGS });
  const browser = await launched;
  const context = await browser.newContext({ viewport: DESKTOP, reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);

  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("console", (message) => {
    if (message.type() === "error" && !expectedErrors?.test(message.text())) faults.push(message.text());
  });
  await context.route(
    ({ origin }) => origin !== new URL(url).origin && !otherOrigins.includes(origin),
    (route) => {
      faults.push(`Request to another host: ${route.request().url()}`);
      return route.abort();
    },
  );
  cleanUp(async () => {
    await context.close();
    expect(faults, "faults in the browser").toEqual([]);
  });

  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** `expect` for a value that the page reaches in its own time: `await eventually(() => rows.count()).toBe(3)`. */
export function eventually(read, options) {
  return expect.poll(read, { timeout: PATIENCE_MS, ...options });
}

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Fails on any serious or critical finding of axe in the page as it stands, in light and in dark. */
export async function expectAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
    const findings = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
    expect(findings, `accessibility in ${colorScheme}`).toEqual([]);
  }
}
