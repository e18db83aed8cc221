import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import jpeg from "jpeg-js";
import { expect, test } from "vitest";
import { cleanUp } from "../support/cleanup.ts";
import { startModelServer } from "../support/model-server.ts";
import { suiteWorkspace } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { BROKEN_PDF, dataUrl, FORM, GUIDE, NOTE, scannedPdf, sha256 } from "./files.ts";

const POLICY = "Refunds take {{ days }} days. Grüße!";
const files = { "note.png": NOTE, "guide.pdf": GUIDE, "policy.md": POLICY, "old.txt": "No refunds." };
const MIXED = {
  input: "Read these",
  attachments: ["note.png", "guide.pdf", "policy.md", { path: "old.txt", selected: false }],
};

const image = (png) => ({ type: "image_url", image_url: { url: dataUrl(png) } });
const text = (words) => ({ type: "text", text: words });
const document = (name, words) => text(`<document name="${name}">\n${words}\n</document>`);

async function storedSteps(workspace, runs) {
  const { api } = await workspace.serve();
  const results = (await Promise.all(runs.map(workspace.resultsOf))).flat();
  return Promise.all(results.map(({ logId }) => api.get(`/api/projects/default/logs/${logId}`)));
}

/** Answers with what it was sent: the JSON's files, or the form's, by their hashes. */
async function startFileServer() {
  const server = createServer(async (request, response) => {
    const sent = new Response(await buffer(request), { headers: request.headers });
    const received = [];
    if (request.url === "/form") {
      for (const [field, value] of await sent.formData()) {
        const isFile = typeof value !== "string";
        const bytes = isFile && Buffer.from(await value.arrayBuffer());
        received.push(isFile ? [field, value.name, value.type, sha256(bytes)] : [field, value]);
      }
    } else {
      for (const { name, selected, data } of (await sent.json()).attachments)
        received.push([name, selected, sha256(Buffer.from(data, "base64"))]);
    }
    response.setHeader("content-type", "application/json").end(JSON.stringify(received));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanUp(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

describeOnBothDatabases("attachments", (database) => {
  test("a model gets the selected ones as parts, and only references are logged and recorded", async () => {
    const model = await startModelServer(() => "Read.");
    const cases = [
      MIXED,
      { attachments: "note.png" },
      { turns: ["What is it?", "When?"], attachments: "note.png" },
      { input: [{ role: "user", content: [image(FORM), text("Inline")] }] },
    ];
    const suite = { cases, apps: [{ model: "any" }], concurrency: 1, recordings: "replies.jsonl" };
    const workspace = await suiteWorkspace(suite, { database, files, env: model.env });
    const { json } = await workspace.runSuite("--record");

    const [mixed, alone, , secondTurn, inline] = model.requests.map(({ messages }) => messages);
    expect(mixed[0].content).toEqual([
      image(NOTE),
      text(
        expect.stringMatching(
          /^<document name="guide.pdf">\n\[Page 1]\nUsing your kettle\n.*\[Page 2].*two years/s,
        ),
      ),
      document("policy.md", POLICY),
      text("Read these"),
    ]);
    expect(alone).toEqual([{ role: "user", content: [image(NOTE)] }]);
    expect(secondTurn.map(({ content }) => content)).toEqual([
      [image(NOTE), text("What is it?")],
      "Read.",
      "When?",
    ]);
    expect(inline[0].content).toEqual([image(FORM), text("Inline")]);

    const steps = JSON.stringify((await storedSteps(workspace, json.runs)).map((log) => log.steps));
    for (const stored of [steps, workspace.read("replies.jsonl")]) {
      expect(stored).toContain(sha256(NOTE));
      expect(stored).toContain(sha256(FORM));
      expect(stored.length).toBeLessThan(6000);
    }

    // Neither a recording nor the cache may answer for a file that has changed under the same name.
    workspace.write("note.png", FORM);
    const replayed = await workspace.results("--replay");
    expect(replayed.map(({ status }) => status)).toEqual(["error", "error", "error", "unscored"]);
    expect((await workspace.runSuite()).json.runs[0]).toMatchObject({ total: 4, cached: 1 });
    expect(model.requests.at(-1).messages[0].content[0]).toEqual(image(FORM));
  });

  test("http, module and command apps get every file, with its mark", async () => {
    const url = await startFileServer();
    const reader = `
      import { createHash } from "node:crypto";
      import { readFileSync } from "node:fs";
      export default ({ attachments }) => attachments.map(({ name, selected, path, text }) =>
        ({ name, selected, path, text, hash: createHash("sha256").update(readFileSync(path)).digest("hex") }));`;
    const command = `
      import { json } from "node:stream/consumers";
      import read from "./reader.mjs";
      console.log(JSON.stringify(read(await json(process.stdin))));`;
    const apps = [
      { name: "json", http: { url } },
      { name: "form", http: { url: `${url}/form`, files: "upload", body: { question: "{{ input }}" } } },
      { module: "reader.mjs" },
      { command: "node command.mjs" },
      {
        name: "own body",
        http: {
          url,
          body: { attachments: [{ name: "a", selected: true, data: "{{ attachments[0].data }}" }] },
        },
      },
      { name: "default form", http: { url: `${url}/form`, files: "upload" } },
    ];
    const workspace = await suiteWorkspace(
      { cases: [MIXED], apps },
      { database, files: { ...files, "reader.mjs": reader, "command.mjs": command } },
    );
    const logs = await storedSteps(workspace, (await workspace.runSuite()).json.runs);
    const [inJson, inForm, inModule, inCommand, inOwnBody, inDefaultForm] = logs.map(({ output }) => output);

    const all = Object.entries(files).map(([name, bytes]) => ({
      name,
      selected: name !== "old.txt",
      hash: sha256(bytes),
    }));
    const types = ["image/png", "application/pdf", "text/plain", "text/plain"];
    expect(inJson).toEqual(all.map(Object.values));
    expect(inForm).toEqual([
      ["question", "Read these"],
      ...all.map(({ name, hash }, index) => ["upload", name, types[index], hash]),
    ]);
    expect(inOwnBody).toEqual([["a", true, sha256(NOTE)]]);
    expect(inDefaultForm).toContainEqual(["selected", '["note.png","guide.pdf","policy.md"]']);
    for (const seen of [inModule, JSON.parse(inCommand)]) {
      expect(seen).toMatchObject(all);
      expect(seen.map((file) => file.text)).toEqual([
        null,
        expect.stringContaining("kettle"),
        POLICY,
        "No refunds.",
      ]);
      expect(seen.filter(({ path }) => existsSync(path))).toEqual([]);
    }
    for (const log of logs) expect(JSON.stringify(log).length).toBeLessThan(5000);
  });
});

test("a PDF goes as images where it has no text or the app asks, and one that cannot is that case's error", async () => {
  const model = await startModelServer(() => "Read.");
  const pdfs = {
    "scan.pdf": scannedPdf(2),
    "guide.pdf": GUIDE,
    "long.pdf": scannedPdf(21),
    "broken.pdf": BROKEN_PDF,
  };
  const cases = Object.keys(pdfs).map((name) => ({ input: name, attachments: name }));
  const apps = [{ model: "auto" }, { model: "images", pdf: "images" }];
  const workspace = await suiteWorkspace({ cases, apps }, { files: pdfs, env: model.env });
  const { json } = await workspace.runSuite();

  const sent = (app, name) =>
    model.requests.find(({ body, prompt }) => body.model === app && prompt.at(-1).text === name).prompt;
  const kinds = (app, name) => sent(app, name).map(({ type }) => type);
  expect(model.requests).toHaveLength(4);
  expect(kinds("auto", "scan.pdf")).toEqual(["image_url", "image_url", "text"]);
  expect(kinds("auto", "guide.pdf")).toEqual(["text", "text"]);
  expect(kinds("images", "guide.pdf")).toEqual(["image_url", "image_url", "text"]);

  const [head, data] = sent("auto", "scan.pdf")[0].image_url.url.split(",");
  const picture = jpeg.decode(Buffer.from(data, "base64"));
  expect([head, picture.width, picture.height]).toEqual(["data:image/jpeg;base64", 2000, 1000]);
  expect([...picture.data.subarray(0, 3)].map((level) => Math.round(level / 255))).toEqual([1, 0, 0]);

  const [, , long, broken] = await storedSteps(workspace, json.runs.slice(0, 1));
  expect(long.error).toMatch(/long\.pdf has 21 pages, and the limit is 20/);
  expect(broken.error).toMatch(/broken\.pdf is damaged, or locked/);
});

test("a prompt can place documents itself, and files go with the question rather than an example", async () => {
  const model = await startModelServer(() => "Read.");
  const example = [
    { role: "user", content: "An example" },
    { role: "assistant", content: "Its answer" },
  ];
  const apps = [
    { model: "placed", prompt: "{{ input }}: {{ attachments[1].text }}" },
    { model: "chat", messages: [...example, { role: "user", content: "{{ input }}" }] },
    { module: "own.mjs", chat: { model: "own" } },
  ];
  const own = `
    import { readFileSync } from "node:fs";
    export default async ({ attachments: [{ type, path }] }, { chat }) => {
      const url = \`data:\${type};base64,\${readFileSync(path, "base64")}\`;
      return (await chat({ messages: [{ role: "user", content: [{ type: "image_url", image_url: { url } }] }] })).text;
    };`;
  const cases = [{ input: "Why", attachments: ["note.png", "policy.md"] }];
  const workspace = await suiteWorkspace(
    { cases, apps, recordings: "replies.jsonl" },
    { files: { ...files, "own.mjs": own }, env: model.env },
  );
  await workspace.runSuite("--record");

  const sent = Object.fromEntries(model.requests.map(({ body, messages }) => [body.model, messages]));
  expect(sent).toEqual({
    placed: [{ role: "user", content: [image(NOTE), text(`Why: ${POLICY}`)] }],
    chat: [...example, { role: "user", content: [image(NOTE), document("policy.md", POLICY), text("Why")] }],
    own: [{ role: "user", content: [image(NOTE)] }],
  });
  expect(workspace.read("replies.jsonl").length).toBeLessThan(3000);
  const { json } = await workspace.runSuite("--replay");
  expect(json.runs.map(({ errors, cached }) => [errors, cached])).toEqual(Array(3).fill([0, 1]));
});

test("a judge that sees the input sees its files too, unless it is told not to", async () => {
  const model = await startModelServer(() => '{"reason": "So.", "verdict": "pass"}');
  const cases = [{ ...MIXED, attachments: ["note.png", "policy.md", MIXED.attachments[3]], said: "Soon." }];
  const checks = [{ grounded: true }, { judge: "Is kind.", attachments: false }, { non_toxic: true }];
  const suite = { cases, apps: [{ recorded: "said" }], checks, judge: { model: "j" }, recordings: "r.jsonl" };
  const workspace = await suiteWorkspace(suite, { files, env: model.env });
  expect((await workspace.runSuite("--record")).json.runs[0].passed).toBe(1);

  expect(model.requests.map(({ messages }) => messages.at(-1).content)).toEqual([
    [
      image(NOTE),
      document("policy.md", POLICY),
      text(expect.stringContaining("<context>\n[note.png] All of")),
    ],
    expect.any(String),
    expect.any(String),
  ]);
  expect(workspace.read("r.jsonl")).not.toContain("base64");
});

test("a review carries over only while the attachments are the same", async () => {
  const cases = [{ id: "a", input: "Read", attachments: "note.png" }];
  const workspace = await suiteWorkspace({ cases, apps: [{ recorded: "id" }] }, { files });
  const [{ logId }] = await workspace.results();
  const { api } = await workspace.serve();
  await api.post("/api/projects/default/reviews", { reviews: [{ logId, verdict: "up" }] });

  expect((await workspace.runSuite()).json.runs[0].review).toMatchObject({ up: 1, pending: 0 });
  workspace.write("note.png", FORM);
  expect((await workspace.runSuite()).json.runs[0].review).toMatchObject({ up: 0, pending: 1 });
});
