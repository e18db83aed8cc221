import { servedWorkspace } from "../datasets/support.ts";
import { openPage } from "../support/browser.ts";

/** Short ways to reach the controls of the datasets' pages. */
function controlsOf(page) {
  const button = (name) => page.getByRole("button", { name, exact: true });
  return {
    page,
    button,
    field: (name, within = page) => within.getByLabel(name, { exact: true }),
    inputs: () => page.getByRole("table", { name: "Cases" }).getByRole("link").allInnerTexts(),
    sees: (text) => page.getByText(text).first().waitFor(),
    closed: () => page.getByRole("dialog").waitFor({ state: "detached" }),
    async choose(menu, item) {
      await button(menu).click();
      await page.getByRole("menu").getByText(item).click();
    },
  };
}

/** Opens the dataset `faq & more` with these cases, each added by Ada. */
export async function openDataset(cases, { query = "", expectedErrors, ...options } = {}) {
  const workspace = await servedWorkspace(options);
  const faq = workspace.dataset("faq & more");
  await faq.add(...cases);
  const page = await openPage(`${workspace.url}${faq.path.replace("/api", "")}${query}`, { expectedErrors });
  return { ...workspace, ...controlsOf(page), faq };
}
