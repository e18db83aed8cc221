import { openPage } from "../support/browser.ts";
import { createWorkspace } from "../support/workspace.ts";

/** Sums from `0 + 1` on. `old` is wrong on every third, and `new` only on the first. */
export function sumsSuite(length) {
  const cases = Array.from({ length }, (_, n) => ({
    input: `${n} + 1`,
    expected: String(n + 1),
    old: `It is ${n % 3 === 0 ? -1 : n + 1}.`,
    new: `It is ${n === 0 ? -2 : n + 1}.`,
  }));
  const apps = ["old", "new"].map((name) => ({ name, recorded: name }));
  return { project: "maths", name: "sums", cases, apps, checks: [{ number: "{{ expected }}" }] };
}

export async function runSuite(workspace, args = []) {
  return (await workspace.run(["run", "suite.eval.yaml", "--json", ...args])).json.runs;
}

export function gridUrl(url, project, runs) {
  return `${url}/projects/${project}/grid?runs=${runs.map(({ id }) => id).join(",")}`;
}

/** Runs a suite, and opens its runs side by side. */
export async function openGrid(suite, { args, env, database, ...options } = {}) {
  const workspace = await createWorkspace({ files: { "suite.eval.yaml": suite }, env, database });
  const runs = await runSuite(workspace, args);
  const server = await workspace.serve();
  const page = await openPage(gridUrl(server.url, suite.project, runs), options);
  await page.getByRole("article").first().waitFor();
  return { ...server, workspace, runs, page };
}

/** The row of the case at this place, from 0. The header is row 1 to assistive technology. */
export function rowAt(page, index) {
  return page.locator(`tr[aria-rowindex="${index + 2}"]`);
}

export function cellAt(page, row, column) {
  return rowAt(page, row).locator("> td").nth(column);
}

export async function inputsOnScreen(page) {
  return (await page.getByRole("rowheader").allInnerTexts()).map((text) => text.split("\n")[0]);
}

export function filterNamed(page, name) {
  return page.getByRole("radio", { name, exact: true });
}

export function thumb(within, name) {
  return within.getByRole("button", { name, exact: true });
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Whether its middle is on screen, with nothing over it. */
export function isInSight(locator) {
  return locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}
