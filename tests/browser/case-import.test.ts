import { expect, test } from "vitest";
import { workbook } from "../case-files/support.ts";
import { eventually, expectAccessible } from "../support/browser.ts";
import { openDataset } from "./datasets.ts";

async function drop(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name, { type: "application/vnd.ms-excel" }));
      return transfer;
    },
    [name, [...Buffer.from(content)]],
  );
  await page.dispatchEvent("h1", "dragover", { dataTransfer });
  await page.getByText("Drop to preview it").waitFor();
  await page.dispatchEvent("h1", "drop", { dataTransfer });
}

async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+v");
}

test("a dropped file is previewed, mapped and imported as one version", async () => {
  const held = [{ input: "café", expected: "old" }, { input: "kept" }];
  const { page, button, field, inputs, sees, closed, faq, dataset } = await openDataset(held, {
    expectedErrors: /status of 400/,
  });
  const latin = Buffer.from(
    "Our FAQ\r\n\r\nquestion;prompt;answer\r\ncaf\xe9;p;new\r\ntea;q;2\r\n",
    "latin1",
  );

  await drop(page, "faq.csv", latin);
  await sees("is not UTF-8 text");
  await field("Encoding").selectOption("windows-1252");
  await sees("more than one column that could be the input");
  expect(await page.getByRole("dialog").getByRole("button", { name: "Import" }).isDisabled()).toBe(true);
  await field("Input").selectOption("question");
  await sees("will be at v2: 1 added, 1 changed, 1 left alone.");
  expect(await page.getByRole("dialog").innerText()).toMatch(
    /café\s+p\s+new.*a title above the header.*old\s*new/s,
  );
  await expectAccessible(page);
  expect((await faq.get()).version).toBe(1);
  await page.getByRole("dialog").getByRole("button", { name: "Import" }).click();
  await closed();
  expect(await inputs()).toEqual(["café", "kept", "tea"]);

  for (const [name, content, message] of [
    ["same.jsonl", '{"input":"kept"}', "Nothing to import"],
    ["broken.jsonl", '{"input":"a"}\n{"input":', "broken.jsonl line 2"],
    ["faq.docx", "a", "Cannot tell the format"],
  ]) {
    await drop(page, name, content);
    await sees(message);
    await button("Cancel").click();
    await closed();
  }
  expect((await faq.get()).version).toBe(2);

  await page.getByRole("link", { name: "Datasets", exact: true }).click();
  await sees("in 1 dataset");
  const buffer = await workbook({
    Notes: [["Read me"]],
    Cases: [
      ["text", "intent"],
      ["Lost card", "card"],
    ],
  });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button("Import a file").click()]);
  await chooser.setFiles({ name: "Book 1.xlsx", mimeType: "text/plain", buffer });
  await field("Sheet").selectOption("Cases");
  await field("Input").selectOption("text");
  await field("Expected").selectOption("intent");
  await field("Dataset").fill("bank");
  await button("Import").click();
  await page.waitForURL("**/datasets/bank");
  expect(await dataset("bank").cases()).toMatchObject([{ input: "Lost card", expected: "card" }]);
});

test("rows are pasted from a spreadsheet, with or without their header", async () => {
  const { page, button, inputs, sees, closed, faq } = await openDataset([
    { input: "first", columns: { plan: "free" } },
  ]);
  async function confirm(plan) {
    await sees(plan);
    await page.getByRole("dialog").getByRole("button", { name: "Import" }).click();
    await closed();
  }

  await eventually(inputs).toEqual(["first"]);
  await paste(page, '"Two\nlines, ""quoted"""\t00501\tpro\r\nNo answer\t\tfree\r\n');
  await confirm("v2: 2 added");
  await button("Import").click();
  await page.getByRole("menuitem", { name: "Paste rows" }).click();
  await page.getByLabel("Rows", { exact: true }).focus();
  await paste(page, "Answer\tQuestion\tTags\n4\t2 + 2\teasy, sums\n");
  await confirm("v3: 1 added");
  expect((await faq.cases()).slice(1)).toMatchObject([
    { input: 'Two\nlines, "quoted"', expected: "00501", plan: "pro" },
    { input: "No answer", expected: null },
    { input: "2 + 2", expected: "4", tags: ["easy", "sums"] },
  ]);

  await paste(page, "a\tb\n\tc");
  await sees('line 2, column "input"');
  await button("Cancel").click();
  await closed();
  await paste(page, '"Soon", you said\nWell, when?');
  await confirm("v4: 2 added");
  await eventually(async () => (await inputs()).slice(-2)).toEqual(['"Soon", you said', "Well, when?"]);
});
