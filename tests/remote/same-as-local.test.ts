import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { NOTE } from "../attachments/files.ts";
import { startModelServer } from "../support/model-server.ts";
import { createKey, withKey } from "../support/sign-in.ts";
import { createWorkspace, describeOnBothDatabases, parseLines } from "../support/workspace.ts";
import { checkout, P, PROJECT } from "./support.ts";

const SUITE = "evals/sums.eval.yaml";

const suiteWith = (system_prompt, gate = { min_pass_rate: 0.5 }) => ({
  project: PROJECT,
  cases: "cases.jsonl",
  apps: [
    {
      ...{ name: "tutor", model: "small", system_prompt, prompt: "{{ question }}" },
      knowledge: [{ source: { files: "notes.md" } }],
    },
  ],
  checks: [{ number: "{{ expected }}" }, { name: "tone", judge: "Is polite." }],
  gate,
});

const span = { traceId: "ab".repeat(16), spanId: "cd".repeat(8), name: "chat" };
const FILES = {
  [SUITE]: suiteWith("Be right."),
  "evals/notes.md": "To add, count on.",
  "evals/note.png": NOTE,
  "evals/cases.jsonl": [
    { id: "one", question: "1 + 1", answer: "2", tags: ["easy"], attachments: ["note.png"] },
    { id: "two", question: "2 + 2", answer: "4", big: "9007199254740993" },
    { id: "three", question: "3 + 3", answer: "6", checks: [{ contains: "is" }] },
  ],
  "more.csv": "id,question,answer\nfour,4 + 4,8\n",
  "chats.jsonl": [
    { id: "chat", input: "Müller?", output: "東京", userId: "ann", createdAt: "2025-01-02T03:04:05Z" },
  ],
  "trace.json": {
    resourceSpans: [
      {
        scopeSpans: [
          {
            spans: [
              {
                ...{
                  ...span,
                  startTimeUnixNano: "1735787045000000000",
                  endTimeUnixNano: "1735787046000000000",
                },
                attributes: [{ key: "gen_ai.request.model", value: { stringValue: "small" } }],
              },
            ],
          },
        ],
      },
    ],
  },
};

function tutor({ messages }) {
  const said = JSON.stringify(messages);
  if (said.includes("Is polite.")) return JSON.stringify({ reason: "Kind.", verdict: "pass" });
  const term = Number(said.match(/(\d) \+ \d/)[1]);
  return `It is ${said.includes("Be sloppy.") && term > 1 ? 0 : 2 * term}.`;
}

/** Leaves out what differs between any two runs: ids, times and durations. */
function steady(text, url) {
  return text
    .replaceAll(url, "SERVER")

    .replace(" (while thumbwheel serve runs)", "")
    .replace(/\b[0-9a-f]{8}-[0-9a-f-]{27}\b|\b[0-9a-f]{12}\b/g, "ID")
    .replace(/20(?!25-01-02)\d\d-\d\d-\d\d[T ][\d:.]+Z?/g, "TIME")
    .replace(/("\w*(latency|Ms)\w*": ?)(\{[^}]*\}|[\d.e-]+)/gi, "$1DURATION")
    .replace(/[\d.]+ m?s\b|time="[\d.]+"/g, "DURATION")
    .replace(/ +/g, " ");
}

/** A team's day, as each command's status, what it printed and the files that it wrote. */
async function dayAt(workspace, api, url) {
  const day = [];
  async function run(line, ...files) {
    const { status, stdout, stderr } = await workspace.run(line.split(" "));
    const texts = [stdout, stderr, ...files.map(workspace.read)].map((text) => steady(text, url));
    day.push({ line, status, texts });
    return stdout;
  }

  await run(`run ${SUITE} --save-baseline base.json`, "base.json");
  const [, reviewed] = parseLines(await run("export run 1"));
  await api.post(`${P}/reviews`, {
    reviews: [{ logId: reviewed.logId, verdict: "down", reviewer: "Rae (key write)" }],
  });
  await run("calibrate 1 --check tone");
  await run(`apply ${SUITE} --label production --require-gate`);

  workspace.write(SUITE, suiteWith("Be right.", { max_rejected: 0 }));
  await run(`run ${SUITE} --json`);
  workspace.write(SUITE, suiteWith("Be sloppy.", { baseline: "production", confirm: 1 }));
  await run("run evals --junit r.xml --markdown r.md --html r.html", "r.xml", "r.md", "r.html");
  await run(`run ${SUITE} --tag easy --no-baseline`);
  await run("compare 1 3");
  await run(`rescore 3 ${SUITE}`);
  await run(`apply ${SUITE} --label production --require-gate`);
  await run(`apply ${SUITE} --label staging --dry-run`);
  for (const line of [
    "set tutor@2 production",
    "rollback tutor",
    "history tutor",
    "list",
    "remove tutor nope",
  ])
    await run(`label ${line}`);

  await run(`import cases more.csv --dataset sums --project ${PROJECT}`);
  await run(`pull ${SUITE}`, "evals/cases.jsonl");
  await run("export dataset sums --out sums.csv", "sums.csv");
  await run(`import logs chats.jsonl --project ${PROJECT}`);
  await run(`import logs trace.json --project ${PROJECT}`);
  await run("export logs --format csv");
  await run("erase ann --dry-run");
  await run("compare 1 99");
  workspace.write(SUITE, suiteWith("Be right.", { required_cases: ["five"] }));
  await run(`run ${SUITE}`);
  return day;
}

describeOnBothDatabases("through a server", (database) => {
  test("every command prints, writes and exits as it does on a database", async () => {
    const [here, there] = [await startModelServer(tutor), await startModelServer(tutor)];
    const local = await createWorkspace({ files: FILES, env: here.env });
    const beside = await local.serve();
    const host = await createWorkspace({ database });
    const key = await createKey(host, PROJECT, "write");
    const { url } = await host.serve();
    const job = await checkout({ ...there.env, THUMBWHEEL_URL: `${url}/`, THUMBWHEEL_API_KEY: key }, FILES);

    const expected = await dayAt(local, beside.api, beside.url);
    const day = await dayAt(job, withKey(url, key), url);

    expect(day).toEqual(expected);
    expect(day.map(({ status }) => status).join("")).toBe("0000110011000002000000022");
    expect(there.requests).toHaveLength(here.requests.length);
    expect(readFileSync(job.path("attachments", "note.png"))).toEqual(NOTE);
    expect(existsSync(job.path(".thumbwheel"))).toBe(false);
    expect((await job.run(["compare", "1", "3"])).stdout).toContain(`${url}/projects/maths/grid?runs=`);
    expect((await job.run(["erase", "ann", "--json"])).json).toMatchObject({ ok: true, logs: 1 });
  }, 180_000);
});
