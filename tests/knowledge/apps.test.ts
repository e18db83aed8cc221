import { rmSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { paragraph, startSite, wordFile } from "./support.ts";

const P = "/api/projects/default";
const RUN = ["run", "help.eval.yaml", "--json"];
const eventually = (work) => vi.waitFor(work, { timeout: 30_000, interval: 100 });

/** Answers with the first passage that it is shown. To it, holidays mean leave. */
function startReader() {
  return startModelServer(({ path, inputs, messages }) => {
    if (path.endsWith("/embeddings"))
      return { embeddings: inputs.map((text) => (/leave|holiday/i.test(text) ? [1, 0] : [0, 1])) };
    const found = /^\[1\] .*\n(.*)/m.exec(messages.map(({ content }) => content).join("\n"));
    return found ? `${found[1]} [1]` : "I do not know.";
  });
}

async function ask(api, content) {
  const reply = await api.post("/v1/chat/completions", {
    model: "help",
    messages: [{ role: "user", content }],
  });
  return reply.choices[0].message.content;
}

describeOnBothDatabases("knowledge", (database) => {
  test("files are searched, cited and versioned, embedded once, and served when they are gone", async () => {
    const model = await startReader();
    const knowledge = [
      { name: "hr", source: { files: "docs" }, rag_settings: { embedding_model: "embedder" } },
    ];
    const suite = {
      cases: [
        { id: "meaning", input: "Any holidays?", from: "leave.md" },
        { id: "words", input: "When is payday?", from: "pay.docx" },
        { id: "selected", input: "Any holidays?", from: "pay.docx", documents: "pay.docx" },
        { id: "slip", input: "Any holidays?", from: "leave.md", documents: "docs/leve.md" },
      ],
      apps: [{ name: "help", model: "any", knowledge }],
      checks: [{ retrieved: "{{ from }}", top: 1 }, { cites: "{{ from }}" }],
    };
    const files = {
      "help.eval.yaml": suite,
      "docs/leave.md": "Leave lasts 25 days.",
      "docs/pay.docx": await wordFile(paragraph("Payday is Friday.")),
      "docs/empty.txt": "",
      "docs/.env": "KEY=hidden",
    };
    const workspace = await createWorkspace({ database, env: model.env, files });
    const embedded = () =>
      model.requests.flatMap(({ inputs }) => inputs).filter((text) => !text.endsWith("?"));

    const first = await workspace.run(RUN);
    expect(first.stderr).toContain('Knowledge "hr": docs/empty.txt has no text.');
    expect(first.json.runs[0]).toMatchObject({ version: 1, passed: 3, errors: 1 });

    workspace.write("docs/leave.md", "Leave lasts 30 days.");
    expect((await workspace.run(RUN)).json.runs[0]).toMatchObject({ version: 2, passed: 3 });
    rmSync(workspace.path("docs"), { recursive: true });
    const { api, url } = await workspace.serve();

    expect(await ask(api, "Any holidays?")).toBe("Leave lasts 30 days. [1]\n\nSources:\n- [1] docs/leave.md");
    expect(embedded()).toEqual(["Leave lasts 25 days.", "Payday is Friday.", "Leave lasts 30 days."]);
    const { items } = await api.get(`${P}/apps/help/versions/1/knowledge`);
    expect(items[0].documents.map(({ name }) => name)).toEqual(["docs/leave.md", "docs/pay.docx"]);
    expect(items[0].skipped).toEqual([{ name: "docs/empty.txt", reason: "has no text" }]);

    // What is made through HTTP takes uploads, and reaches stored files only within their project.
    const upload = (body) => fetch(`${url}${P}/knowledge/documents?name=a.docx`, { method: "POST", body });
    const document = await (await upload(files["docs/pay.docx"])).json();
    expect(document).toEqual({ name: "a.docx", text: "Payday is Friday." });
    expect((await (await upload(Buffer.from(" "))).json()).error.message).toBe("a.docx has no text.");
    const { definition } = await api.get(`${P}/apps/help/versions/1`);
    await api.post("/api/projects/other/apps", { name: "copy" });
    const save = (source) =>
      api.request("POST", "/api/projects/other/apps/copy/versions", {
        definition: { model: "any", knowledge: [{ source }] },
      });
    expect((await save(definition.knowledge[0].source)).body.error.message).toContain("reads no local files");
    expect((await save({ web: { urls: [model.url] } })).body.error.message).toContain(
      "may not send requests",
    );
    expect((await save({ documents: [document] })).status).toBe(200);
  });

  test("a crawl is refreshed when due or asked, with no new version, and runs say which they saw", async () => {
    const model = await startReader();
    const site = await startSite({ "/": "<p>We open at 9." });
    const knowledge = [
      { name: "site", source: { web: { urls: [site.url] } }, refresh_schedule: "@every 2h" },
    ];
    const suite = {
      cases: [{ input: "When do you open?" }],
      apps: [{ name: "help", model: "any", knowledge }],
      checks: [{ contains: "open at 9" }],
    };
    const workspace = await createWorkspace({ database, env: model.env, files: { "help.eval.yaml": suite } });
    const [before] = (await workspace.run(RUN)).json.runs;

    site.pages["/"] = "<p>We open at 10.";
    await workspace.query(
      `update knowledge_crawls set crawled_at = ${database === "sqlite" ? 0 : "'2020-01-01'"}`,
    );
    const { api } = await workspace.serve();
    await eventually(async () => expect(await ask(api, "When do you open?")).toContain("We open at 10."));

    const path = `${P}/apps/help/versions/1/knowledge`;
    async function refresh() {
      await api.post(`${path}/refresh`);
      return eventually(async () => {
        const { crawl } = (await api.get(path)).items[0];
        expect(crawl.refreshing).toBe(false);
        return crawl;
      });
    }
    site.pages["/"] = "<p>We open at 11.";
    const { crawledAt, nextAt } = await refresh();
    expect(Date.parse(nextAt) - Date.parse(crawledAt)).toBe(2 * 3_600_000);
    site.pages["/"] = { status: 403 };
    expect(await refresh()).toMatchObject({ crawledAt, error: expect.stringContaining("HTTP 403") });
    expect(await ask(api, "When do you open?")).toContain("We open at 11.");

    const [after] = (await workspace.run(RUN)).json.runs;
    expect(after).toMatchObject({
      version: 1,
      failed: 1,
      knowledge: [{ name: "site", crawl: { crawledAt } }],
    });
    const { json } = await workspace.run(["compare", before.id, after.id, "--json"]);
    expect(json.warnings).toEqual([expect.stringContaining('different crawls of the knowledge "site"')]);
  });
});

test("a recorded run replays with no site and no model, and a custom search gets the contract's requests", async () => {
  const model = await startReader();
  const site = await startSite({ "/": "<p>Leave lasts 25 days." });
  const service = await startSite({
    "/index": () => ({}),
    "/query": () => [{ document_id: "d", source: "theirs.md", content: "Ask HR.", distance: 0.1 }],
  });
  const urls = { index_url: `${service.url}/index`, query_url: `${service.url}/query` };
  const knowledge = [
    { name: "site", source: { web: { urls: [site.url] } }, rag_settings: { embedding_model: "embedder" } },
    { name: "own", source: { content: "Ask HR." }, rag_settings: { ...urls, results_count: 0 } },
  ];
  const suite = {
    cases: [{ input: "Any holidays?" }],
    apps: [{ model: "any", knowledge }],
    checks: [{ contains: "25" }, { retrieved: "theirs.md" }],
    recordings: "replies.jsonl",
  };
  const workspace = await createWorkspace({ files: { "help.eval.yaml": suite } });

  expect((await workspace.run([...RUN, "--record"], { env: model.env })).status).toBe(0);
  const [indexed, queried] = service.requests.map(({ posted }) => posted);
  expect(indexed).toMatchObject({ source: "own", content: "Ask HR.", document_id: expect.any(String) });
  expect(queried).toEqual({
    prompt: "Any holidays?",
    data_entity_id: indexed.data_entity_id,
    distance_threshold: 0.4,
    distance_function: "cosine",
    max_results: 3,
  });

  site.close();
  model.close();
  const replay = await workspace.run([...RUN, "--replay"], {
    env: { THUMBWHEEL_DB: workspace.path("new.db") },
  });
  expect(replay.json.runs[0]).toMatchObject({ passed: 1 });
});
