import { expect, test } from "vitest";
import { groupEntries } from "../../server/themes/grouping/grouping.ts";
import { entriesOf } from "../../server/themes/inbox-texts.ts";

const entries = (texts) => texts.map((text, index) => ({ logId: String(index), text }));

async function themesOf(texts) {
  const groups = await groupEntries(entries(texts));
  const places = ({ typical }) => typical.flat().map(({ logId }) => Number(logId));
  return Object.fromEntries(groups.map((group) => [group.name, places(group).sort((a, b) => a - b)]));
}

test.each([
  ["nothing", [], {}],
  ["one text", ["Where is my refund?"], {}],
  ["blank texts", ["", " ", ""], {}],
  ["texts that share only stop words", ["The app is slow", "What is the weather", "Who is the boss"], {}],
  [
    "five texts",
    ["Where is my refund?", "My refund is late", "I cannot log in", "🙂", "Hello"],
    { Refund: [0, 1] },
  ],
  ["identical texts", Array(4).fill("it crashed"), { "It crashed": [0, 1, 2, 3] }],
  [
    "reasons that differ in their numbers",
    ["HTTP 500 after 3 s", "found 48, expected -48", "HTTP 500 after 12 s", "found 1.5, expected 2"],
    { "HTTP 500 after N s": [0, 2], "Found N, expected N": [1, 3] },
  ],
  [
    "German and Japanese",
    [
      ...["Wo ist meine Rückerstattung?", "Die Rückerstattung ist nicht angekommen"],
      ...["Ich habe mein Passwort vergessen", "Wie kann ich das Passwort ändern?"],
      ...["パスワードを忘れました", "パスワードを変更したいです", "返金はいつですか", "返金がまだ届きません"],
    ],
    { Rückerstattung: [0, 1], Passwort: [2, 3], パスワード: [4, 5], 返金: [6, 7] },
  ],
])("groups %s", async (_, texts, expected) => {
  expect(await themesOf(texts)).toEqual(expected);
});

test("the order in which items come plays no part", async () => {
  const topics = ["refund", "password reset", "delivery", "invoice"];
  const details = ["late", "missing", "broken", "twice", "abroad", "today"];
  const given = entries(topics.flatMap((topic) => details.map((detail) => `My ${topic} is ${detail}`)));
  const groups = await groupEntries(given);
  expect(groups.length).toBeGreaterThan(1);
  expect(await groupEntries(given.toReversed())).toEqual(groups);
});

test("a comment joins the question only where it says something of its own", async () => {
  const comments = ["That policy is outdated", "Wrong answer!", ...[1, 2, 3].map((n) => `Too long by ${n}`)];
  const items = comments.map((comment, logId) => ({ logId, input: "Refund?", reports: [{ comment }] }));
  const textsBy = async (by) => (await entriesOf(items, by)).map(({ text }) => text);
  expect(await textsBy("topic")).toEqual(["Refund?\nThat policy is outdated", ...Array(4).fill("Refund?")]);
  expect(await textsBy("problem")).toEqual(comments);
});
