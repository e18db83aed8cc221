import { join } from "node:path";
import { expect, test } from "vitest";
import { BROKEN_PDF, EXAMPLE, HTML, NOTE, SVG, sha256 } from "../attachments/files.ts";
import { datasetAt } from "../datasets/support.ts";
import { eventually, expectAccessible, openPage } from "../support/browser.ts";
import { createWorkspace } from "../support/workspace.ts";
import { gridUrl, press, rowAt, runSuite } from "./grid.ts";

const widthOf = async (image) => (await image.boundingBox()).width;

/** The share of a picture's pixels that are dark, which tells a drawn page from an empty one. */
function inkOf(image) {
  return image.evaluate(async (element) => {
    await element.decode();
    const { naturalWidth: width, naturalHeight: height } = element;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(element, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    return data.filter((level, index) => index % 4 === 0 && level < 128).length / (width * height);
  });
}

test("the page-reading example shows each page beside its answers, and zooms it", async () => {
  const workspace = await createWorkspace();
  const { json } = await workspace.run(["run", join(EXAMPLE, "suite.eval.yaml"), "--replay", "--json"]);
  const { url } = await workspace.serve();
  const page = await openPage(gridUrl(url, "page-reading", json.runs));
  const viewer = page.getByRole("dialog");

  const note = rowAt(page, 1).getByAltText("handwritten-note.png");
  expect(await inkOf(note)).toBeGreaterThan(0.01);
  expect(await widthOf(note)).toBeGreaterThan(400);
  expect(await rowAt(page, 1).getByRole("article").last().innerText()).toContain("under the blue pot");
  expect(await inkOf(rowAt(page, 2).getByAltText("blank.png"))).toBe(0);
  await expectAccessible(page);

  await press(page, "j", "j", "v");
  const large = viewer.getByAltText("handwritten-note.png");
  await eventually(() => widthOf(large)).toBeGreaterThan(700);
  const fitted = await widthOf(large);
  // The grid's keys rest meanwhile.
  await press(page, "+", "+", "d");
  await eventually(() => widthOf(large)).toBeCloseTo(fitted * 2, 0);
  await expectAccessible(page);
  await press(page, "Escape");
  await viewer.waitFor({ state: "detached" });
  expect(await page.getByRole("button", { pressed: true }).count()).toBe(0);

  await press(page, "j", "j", "j");
  const guide = rowAt(page, 4);
  const firstInk = await inkOf(guide.getByAltText("kettle-guide.pdf, page 1"));
  await guide.getByRole("button", { name: "Next page" }).click();
  const secondInk = await inkOf(guide.getByAltText("kettle-guide.pdf, page 2"));
  expect(secondInk).toBeGreaterThan(0.01);
  expect(firstInk).toBeGreaterThan(secondInk);
  await guide.getByAltText("kettle-guide.pdf").click();
  await viewer.getByAltText("kettle-guide.pdf, page 2").waitFor();
  await press(page, "p");
  await viewer.getByAltText("kettle-guide.pdf, page 1").waitFor();
});

test("HTML and SVG show as their source and never run, and a damaged file says so", async () => {
  const cases = [
    { input: "Markup", attachments: ["page.html", "drawing.svg", { path: "note.png", selected: false }] },
    { input: "Damaged PDF", attachments: "broken.pdf" },
    { input: "Damaged image", attachments: "cut.png" },
  ];
  const files = {
    "suite.eval.yaml": { cases, apps: [{ recorded: "id" }] },
    "page.html": HTML,
    "drawing.svg": SVG,
    "note.png": NOTE,
    "broken.pdf": BROKEN_PDF,
    "cut.png": Buffer.concat([NOTE.subarray(0, 16), Buffer.alloc(8), NOTE.subarray(24)]),
  };
  const workspace = await createWorkspace({ files });
  const runs = await runSuite(workspace);
  const { url } = await workspace.serve();
  const page = await openPage(gridUrl(url, "default", runs));
  const viewer = page.getByRole("dialog");

  await rowAt(page, 1).getByText("This PDF is damaged").waitFor();
  await rowAt(page, 2).getByText("This image is damaged").waitFor();
  expect(await rowAt(page, 0).getByRole("listitem").last().innerText()).toMatch(/note\.png\s+not selected/);

  for (const [name, source] of [
    ["page.html", HTML],
    ["drawing.svg", SVG],
  ]) {
    await page.getByRole("button", { name: `Open ${name}` }).click();
    await viewer.getByText(source, { exact: true }).waitFor();
    const address = await viewer.getByRole("link", { name: "Download" }).evaluate(({ href }) => href);
    await press(page, "Escape");

    // Following the file's own address saves it, and leaves the page as it is.
    const saved = page.waitForEvent("download");
    await page.evaluate((href) => location.assign(href), address);
    await saved;
  }
  expect(page.url()).toContain("/grid");
  expect(await page.title()).not.toBe("ran");
});

test("the case editor uploads files, marks which are selected, and saves them with the case", async () => {
  const workspace = await createWorkspace();
  const { url, api } = await workspace.serve();
  const dataset = datasetAt(api, "pages");
  await dataset.add({ input: "What is written here?" });
  const page = await openPage(`${url}/projects/default/datasets/pages`, { expectedErrors: /status of 400/ });
  await page.getByText("What is written here?").click();

  const field = page.getByRole("group", { name: "Attachments" });
  const files = {
    "note.png": NOTE,
    "prices.html": Buffer.from(HTML),
    "report.docx": Buffer.from("PK\x03\x04\0\0"),
  };
  await field
    .locator("input[type=file]")
    .setInputFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "text/plain" })));
  await field.getByText("report.docx is not a kind of file that can be attached").waitFor();
  await field.getByRole("checkbox", { name: "Selected: prices.html" }).uncheck();

  // Escape closes the viewer, and not the editor under it.
  await field.getByRole("button", { name: "note.png", exact: true }).click();
  await page.getByRole("dialog", { name: "note.png" }).getByRole("img", { name: "note.png" }).waitFor();
  await press(page, "Escape");
  await page.getByRole("button", { name: "Save", exact: true }).click();

  await eventually(async () => (await dataset.cases())[0].attachments).toEqual([
    { name: "note.png", hash: sha256(NOTE), type: "image/png", selected: true },
    { name: "prices.html", hash: sha256(HTML), type: "text/plain", selected: false },
  ]);
});
