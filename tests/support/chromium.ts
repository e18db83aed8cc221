import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import { executePackage, findOnPath } from "../../scripts/tools.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The path of the browser that is set, or on PATH, or else of Playwright's own, installed if need be. */
export async function findChromium() {
  const named = process.env.THUMBWHEEL_CHROMIUM;
  if (named && !existsSync(named))
    throw new Error(`THUMBWHEEL_CHROMIUM names ${named}, which does not exist.`);
  const found = named || NAMES.map(findOnPath).find(Boolean);
  if (found) return found;

  if (!existsSync(chromium.executablePath())) {
    await executePackage("playwright-core", ["install", "chromium", "--no-shell"]).catch(() => {
      throw new Error(
        "Chromium could not be downloaded. Put it on PATH, or set THUMBWHEEL_CHROMIUM to its path.",
      );
    });
  }
  // The download is the browser alone, without the system's libraries that it loads.
  if (process.platform === "linux" && spawnSync(chromium.executablePath(), ["--version"]).status !== 0) {
    throw new Error(
      "The Chromium that was downloaded does not start. Run: npx playwright-core install-deps chromium",
    );
  }
  return chromium.executablePath();
}
