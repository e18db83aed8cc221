import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { gridAddress, scriptKilobytes, startBrowser } from "./browsing.ts";
import { SCRIPTS } from "./grid-open.ts";
import { median } from "./measure.ts";
import { seededRuns } from "./run-seed.ts";
import { whileServing } from "./serving.ts";
import { casesOf } from "./suite-run.ts";

const FRAME_MS = 1000 / 60;
const THUMBS = 9;
export const SLOW_FRAMES = "% of frames late";
export const THUMB_FRAMES = "frames from a click to its thumb";

/** Runs in the page. Gives the time from each frame to the next, and how far it got. */
async function scroll(table, { frames, pixelsPerFrame }) {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const scroller = table.parentElement;
  const gaps = [];
  for (let before = await nextFrame(); gaps.length < frames; before += gaps.at(-1)) {
    scroller.scrollTop += pixelsPerFrame;
    gaps.push((await nextFrame()) - before);
  }
  return { gaps, pixels: scroller.scrollTop };
}

async function timeScrolling(page, work) {
  const { gaps, pixels } = await page.locator("table").evaluate(scroll, work);
  const late = gaps.filter((gap) => gap > 1.5 * FRAME_MS);
  return {
    seconds: gaps.reduce((total, gap) => total + gap) / 1000,
    figures: {
      [SLOW_FRAMES]: (100 * late.length) / gaps.length,
      "ms for the longest frame": Math.max(...gaps),
      "pixels scrolled": pixels,
    },
  };
}

/** Runs in the page. It times the next click, up to the end of the first frame that shows the button pressed. */
function watchThumb(button) {
  window.thumb = new Promise((resolve) => {
    function look(clicked) {
      if (button.ariaPressed !== "true") requestAnimationFrame(() => look(clicked));
      else setTimeout(() => resolve(performance.now() - clicked));
    }
    const onClick = ({ timeStamp }) => requestAnimationFrame(() => look(timeStamp));
    addEventListener("click", onClick, { capture: true, once: true });
  });
}

async function timeThumbs(page) {
  const times = [];
  for (let row = 0; row < THUMBS; row++) {
    const button = page.locator(`tr[data-index="${row}"]`).getByRole("button", { name: "Approve" }).last();
    await button.evaluate(watchThumb);
    await button.click({ delay: 80 });
    times.push(await page.evaluate(() => window.thumb));
    await page.waitForTimeout(250);
  }
  return { [THUMB_FRAMES]: median(times) / FRAME_MS, "ms for the slowest thumb": Math.max(...times) };
}

/** Rows of the same height with no script, which shows the most that this browser and machine can do. */
function plainPage({ frames, pixelsPerFrame }) {
  const rows = casesOf(Math.ceil((frames * pixelsPerFrame) / 56) + 20).map(
    ({ question }) => `<tr style="height: 56px">${`<td>${question}</td>`.repeat(3)}</tr>`,
  );
  const page = `<div style="height: 95vh; overflow: auto"><table width="100%">${rows.join("")}</table></div>`;
  return `data:text/html,${encodeURIComponent(page)}`;
}

/** Processor time and memory are the server's, which is idle beside the plain page. */
export function gridInUse(work) {
  return async (given) => {
    const seeded = await seededRuns(given, work);
    const browser = await startBrowser(given.entry);
    function serving(name, use) {
      // Reviews are added, so each round has its own copy.
      const env = { THUMBWHEEL_DB: join(given.folder, `${name}.db`) };
      copyFileSync(seeded, env.THUMBWHEEL_DB);
      return whileServing([given.entry, "serve", "--port", "0"], env, use);
    }

    async function useGrid(page) {
      await page.getByRole("heading", { name: /better/ }).waitFor();
      const kilobytes = await scriptKilobytes(page);
      const { seconds, figures } = await timeScrolling(page, work);
      assert(figures["pixels scrolled"] > 0, "the grid scrolls");
      await page.locator("table").evaluate((table) => table.parentElement.scrollTo(0, 0));
      return { seconds, figures: { ...figures, ...(await timeThumbs(page)), [SCRIPTS]: kilobytes } };
    }
    return {
      thumbwheel: (round) =>
        serving(`grid-${round}`, async (origin) => browser.visit(await gridAddress(origin, [1, 2]), useGrid)),
      baseline: (round) =>
        serving(`plain-${round}`, () => browser.visit(plainPage(work), (page) => timeScrolling(page, work))),
      stop: browser.stop,
    };
  };
}
