import { expect, test } from "vitest";
import { expectAccessible } from "../support/browser.ts";
import { startModelServer } from "../support/model-server.ts";
import { choose, NOTES, startApi } from "../tools/support.ts";
import { openGrid, press } from "./grid.ts";

test("a failing case's drawer shows each request, why it was made, and the write that was not sent", async () => {
  const api = await startApi(() => ({ status: 400, body: { message: "Field 'deadline' does not exist." } }));
  const replies = [
    choose("listNotes"),
    '{"q": "deadline < today()", "limit": 500}',
    '{"q": "deadline < today()"}',
    choose("addNote"),
    '{"body": {"text": "Chase the overdue notes"}}',
    choose("answer"),
    "I could not list the overdue notes, but I added a reminder.",
  ];
  const model = await startModelServer(({ index }) => replies[index]);
  const suite = {
    project: "notes",
    cases: [{ input: "Which notes are overdue? Remind me to chase them." }],
    apps: [
      { model: "small-model", apis: [{ url: api.url, schema: NOTES }], agent: { tool_calls: "prompted" } },
    ],
    checks: [{ tool_called: { name: "listNotes", arguments: { q: "due < today()" } } }],
  };
  const { page } = await openGrid(suite, { env: model.env });
  await press(page, "j", "Enter");
  const steps = page.getByRole("region", { name: "Steps", exact: true }).getByRole("listitem");
  const figure = (index, name) => steps.nth(index).getByRole("figure", { name, exact: true }).innerText();

  expect(await figure(3, "Request")).toContain("/notes?q=deadline < today()");
  expect(await figure(3, "Response, HTTP 400")).toContain("does not exist");
  expect(await steps.nth(3).innerText()).toContain("It needs listNotes.");
  expect(await steps.nth(1).innerText()).toMatch(/Write request.*invalid.*tokens 10 in, 5 out/s);
  expect(await steps.nth(6).innerText()).toMatch(/addNote.*not sent.*POST \/notes/s);

  for (const index of [2, 6]) await steps.nth(index).locator("summary").click();
  expect(await figure(2, "Prompt")).toContain("limit must be <= 50");
  expect(await figure(6, "Stand-in response")).toContain("Chase the overdue notes");
  await expectAccessible(page);
});
