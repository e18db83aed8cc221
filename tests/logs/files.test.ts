import { expect, test } from "vitest";
import { createWorkspace, describeOnBothDatabases, parseLines } from "../support/workspace.ts";
import { serveLogs } from "./support.ts";

const exported = async (workspace, project, ...flags) =>
  parseLines((await workspace.run(["export", "logs", "--project", project, ...flags])).stdout);

describeOnBothDatabases("a file of logs", (database) => {
  test("is read as people save it, once, and comes back from an export unchanged", async () => {
    const csv = [
      "\ufeffChats of March",
      "",
      " Question ;Response;Timestamp;Score;User ID;zip;seats",
      "Où?;=1+1;02/03/2026 09:30;0,5;ann;00501;3",
      "",
      "Again;Yes;25/03/2026;;;;",
      "Again;Yes;25/03/2026;;;;",
    ].join("\r\n");
    const { workspace, send, found } = await serveLogs({ database, files: { "chats.csv": csv } });
    const load = async (file, project) =>
      (await workspace.run(["import", "logs", file, "--project", project, "--json"])).json;
    expect(await load("chats.csv", "shop")).toMatchObject({ added: 3, unchanged: 0 });
    expect(await load("chats.csv", "shop")).toMatchObject({ added: 0, unchanged: 3 });
    expect((await found({ q: "again" })).split(" ")).toHaveLength(2);
    await send([
      {
        input: [{ role: "user", content: "Hi" }],
        output: "Hello",
        app: "tutor",
        version: "abc",
        steps: [{ kind: "tool", name: "add", input: { a: 1 } }],
        scores: [{ name: "safe", value: true, reason: "Kind" }],
        usage: { inputTokens: 4 },
        latencyMs: 12.5,
      },
    ]);

    const logs = await exported(workspace, "shop");
    expect(logs[0]).toMatchObject({
      input: "Où?",
      output: "=1+1",
      createdAt: "2026-03-02T09:30:00.000Z",
      userId: "ann",
      scores: [{ name: "score", value: 0.5 }],
      metadata: { zip: "00501", seats: 3 },
    });
    expect(await exported(workspace, "shop", "--filter", "seats > 2")).toEqual([logs[0]]);
    for (const format of database === "sqlite" ? ["csv", "xlsx"] : ["jsonl"]) {
      await workspace.run(["export", "logs", "--project", "shop", "--out", `out.${format}`]);
      await load(`out.${format}`, format);
      expect(await exported(workspace, format), format).toEqual(logs);
    }
  });
});

test("other tools' shapes are understood, and a bad row stores nothing", async () => {
  const workspace = await createWorkspace({
    files: {
      "sharegpt.json": [
        {
          conversations: [
            { from: "human", value: "Hi" },
            { from: "gpt", value: "Hello" },
          ],
          created: 1772357400,
        },
      ],
      "langsmith.jsonl": [
        {
          inputs: { question: "2 + 2" },
          outputs: { text: "4" },
          created_at: "2026-03-02 10:00:00.123456+02:00",
        },
      ],
      "broken.jsonl": '{"input":"a","output":"b"}\n{"input":"a","cost":"free"}\n',
      "twice.csv": "id,input,output\n1,a,b\n1,c,d\n",
      "dates.csv": "input,output,date\na,b,02/03/2026\n",
      "unnamed.csv": "said,heard\na,b\n",
    },
  });
  const faults = {
    "broken.jsonl": "broken.jsonl line 2: cost: expected a number",
    "twice.csv": 'line 3: the id "1" is already used at twice.csv line 2',
    "dates.csv": "could have the day or the month first",
    "unnamed.csv": "--input and --output. Columns found: said, heard",
  };
  for (const [file, cause] of Object.entries(faults)) {
    expect(await workspace.run(["import", "logs", file])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
  }
  for (const file of ["sharegpt.json", "langsmith.jsonl"]) await workspace.run(["import", "logs", file]);
  expect(await exported(workspace, "default")).toMatchObject([
    { input: [{ role: "user", content: "Hi" }], output: "Hello", createdAt: "2026-03-01T09:30:00.000Z" },
    { input: "2 + 2", output: "4", createdAt: "2026-03-02T08:00:00.123Z" },
  ]);
});
