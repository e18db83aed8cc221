import { expect, test } from "vitest";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { D, inboxWorkspace, isJudging, P } from "./support.ts";

const user = (content) => ({ role: "user", content });
const assistant = (content) => ({ role: "assistant", content });
const system = { role: "system", content: "Be old." };

describeOnBothDatabases("promotion", (database) => {
  test("makes a case of the conversation, the correction and the comment", async () => {
    const { api, url, log, report, promote, preview, caseOf } = await inboxWorkspace(database);
    const chat = [user("Hi"), assistant("Hello."), user("Can I return shoes?")];
    const upload = await fetch(`${url}${P}/attachments?name=terms.txt`, { method: "POST", body: "30 days" });
    const { name, hash, type } = await upload.json();
    const steps = [
      { kind: "retrieval", name: "search", output: [{ id: "policy", text: "Returns take 30 days." }] },
      { kind: "tool", name: "order", input: { id: 7 }, output: { phone: "4155550132", state: "sent" } },
      { kind: "model", name: "answer", input: { messages: [system] }, output: "No." },
    ];
    await log(
      { id: "flagged", input: [system, ...chat], output: "No." },
      { id: "whole", input: [system, user("Whole?"), assistant("Never.")], output: null },
      { id: "turn 1", conversationId: "c", input: "Hi", output: "Hello." },
      { id: "turn 2", conversationId: "c", input: "Boots?", output: "No." },
      { id: "turn 3", conversationId: "c", input: "Why?", output: "Because." },
      { id: "sourced", input: [system, user("Where is it?")], output: "No.", steps },
      {
        id: "private",
        input: "I am ann@example.com",
        output: "No.",
        variables: { card: "4111 1111 1111 1111" },
      },
      { id: "echoed", input: "Echo?", output: "No.\n" },
      { id: "liked", input: "Liked?", output: "Yes. " },
      { id: "disputed", input: "Disputed?", output: "Yes." },
      {
        id: "files",
        input: "Read it",
        output: "No.",
        variables: { attachments: [{ name, hash }, "lost.pdf"] },
      },
    );
    await api.post(`${P}/flags`, { logId: "flagged" });
    await report("whole", { correction: "Never." });
    await report("turn 2", { correction: "Yes, boots too.", comment: "Prints {{ name }} at me" });
    await report("private", {
      comment: "Ring 415-555-0132",
      correction: "Mail bob@example.com or ann@example.com",
    });
    await report("echoed", { correction: " No." });
    await report("liked", { verdict: "up", comment: "Lovely" });
    await report("disputed", { verdict: "up", userId: "a" });
    await report("disputed", { userId: "b" });

    const ids = ["flagged", "whole", "turn 2", "sourced", "private", "echoed", "liked", "disputed", "files"];
    const previews = await preview(ids);
    expect((await api.request("GET", D)).status).toBe(404);
    const { version, cases } = await promote(ids);
    expect(version).toBe(1);
    const stored = await Promise.all(cases.map(caseOf));
    expect(stored.map(({ id, ...content }) => content)).toEqual(previews.map((one) => one.case));
    const [flagged, whole, turn, sourced, masked, echoed, liked, disputed, files] = stored;

    expect(flagged).toMatchObject({ input: chat, expected: null, checks: [] });
    expect(whole).toMatchObject({ input: [user("Whole?")], expected: null });
    expect(turn).toMatchObject({
      input: [user("Hi"), assistant("Hello."), user("Boots?")],
      expected: "Yes, boots too.",
      checks: [{ judge: expect.stringContaining("at me") }],
    });
    expect(previews[2].warnings).toEqual([expect.stringContaining("No judge model")]);
    const result = '{"phone":"[phone]","state":"sent"}';
    expect(sourced).toMatchObject({
      input: [
        user("Where is it?"),
        {
          role: "assistant",
          tool_calls: [{ id: "call_1", function: { name: "order", arguments: '{"id":7}' } }],
        },
        { role: "tool", tool_call_id: "call_1", content: result },
      ],
      expected: null,
      columns: { context: `[policy] Returns take 30 days.\n\n[order] ${result}` },
    });
    expect(masked).toMatchObject({
      input: "I am [email]",
      expected: "Mail [email 2] or [email]",
      columns: { card: "[card]" },
      checks: [{ judge: expect.stringContaining("Ring [phone]") }],
    });
    expect(cases[4]).toMatchObject({
      masked: { email: 2, phone: 1, card: 1 },
      warnings: [expect.stringContaining("partly masked")],
    });
    expect([echoed.expected, liked.expected, disputed.expected]).toEqual([null, "Yes.", null]);
    expect(liked.checks).toEqual([]);
    expect(files).toMatchObject({ columns: {}, attachments: [{ name, hash, type, selected: true }] });
    expect(cases[8].warnings[0]).toContain("1 attachment that this project does not hold");
    expect(JSON.stringify(stored)).not.toContain("Be old.");
  });

  test("is safe to repeat, points out duplicates, and stores all or nothing", async () => {
    const { api, log, report, promote, preview, caseOf } = await inboxWorkspace(database);
    const asking = (id, input) => ({ id, input, output: "No." });
    await log(asking("a", "Open today?"), asking("b", "Open today?"), asking("c", [user("open  TODAY")]));
    await log(asking("d", "Other?"), asking("empty", [system]));
    const refusal = async (body) => (await api.request("POST", `${D}/promotions`, body)).body.error?.message;

    await report("d");
    const editing = (item) => ({
      logIds: ["a", "d"],
      edits: [{ logId: "d", case: { input: "x", ...item } }],
    });
    expect(await refusal({ logIds: ["a", "nowhere"] })).toContain('no log "nowhere"');
    expect(await refusal({ logIds: ["a", "empty"] })).toContain('"empty" has no input');
    expect(await refusal(editing({ expected: "No." }))).toContain("the one that was reported");
    expect(await refusal(editing({ checks: [{ command: "true" }] }))).toMatch(/code|suite/i);
    expect((await api.request("GET", D)).status).toBe(404);

    expect((await preview(["a", "c"])).map(({ repeatsLog }) => repeatsLog)).toEqual([null, "a"]);
    const atOnce = await Promise.all([promote(["a", "a"]), promote(["a"])]);
    expect(atOnce.map(({ cases }) => cases[0].added).sort()).toEqual([false, true]);
    const [{ caseId }] = atOnce[0].cases;
    await report("a", { correction: "Later words" });
    const { cases } = await promote(["a", "b", "c"]);
    expect(cases).toMatchObject([
      { caseId, added: false },
      { caseId, added: false },
      { added: true, duplicates: [caseId] },
    ]);

    const edits = [{ logId: "d", case: { input: "Reworded", expected: "Ring 415-555-0132" } }];
    expect(await caseOf((await promote(["d"], { edits })).cases[0])).toMatchObject(edits[0].case);
    expect(await api.get(D)).toMatchObject({ version: 3, cases: 3 });
    const linked = async (query) => (await api.get(`${P}/stories?${query}`)).items;
    expect(await linked("logId=b")).toMatchObject([
      { caseId, logs: [{ logId: "a" }, { logId: "b", attached: true }] },
    ]);
    expect(await linked(`dataset=help&caseId=${caseId}`)).toEqual(await linked("logId=a"));
  });

  test("previews exactly what the next run sends, and pull writes the cases", async () => {
    const handler = (request) =>
      isJudging(request) ? '{"reason": "Fine.", "verdict": "pass"}' : "We open. Yes.";
    const { api, model, workspace, log, report, promote, preview, run } = await inboxWorkspace(database, {
      handler,
    });
    await run();
    await log(
      { id: "text", input: "Shoes {{ too }}?", output: "No." },
      { id: "chat", input: [system, user("Hi"), assistant("Hello."), user("Boots?")], output: "No." },
      {
        id: "named",
        input: { question: "Hats?", size: "M" },
        steps: [{ kind: "retrieval", name: "search", output: "In stock" }],
        output: "No.",
      },
    );
    await report("text", { correction: "Yes", comment: "Prints {{ name }}" });
    const ids = ["text", "chat", "named"];
    const [text, chat, named] = await preview(ids);
    expect(text.apps[0].request.messages).toEqual([
      { role: "system", content: "Be new." },
      user("Q: Shoes {{ too }}?"),
    ]);
    expect(text.apps[0].checks).toEqual([
      { name: "contains", ofCase: false, value: "Yes" },
      { name: "judge", ofCase: true, value: expect.stringContaining("Prints {{ name }}") },
    ]);
    expect(text.warnings).toEqual([
      expect.stringContaining("No judge model is set, so bot v1 will judge its own"),
    ]);
    expect(chat.warnings).toEqual([expect.stringContaining("No check will score")]);
    expect(named.case).toMatchObject({ input: "Hats?", columns: { size: "M" } });

    expect(named.warnings).toContainEqual(expect.stringContaining("will not see what was looked up"));

    await promote(ids);
    const judged = { judge: { model: "judge" } };
    expect(await run(judged)).toMatchObject([{ total: 4, passed: 2, unscored: 2 }]);
    const sent = model.requests.map(({ body }) => body);
    for (const { apps } of [text, chat, named]) expect(sent).toContainEqual(apps[0].request);
    expect(model.requests.find(isJudging).prompt).toContain(text.apps[0].checks[1].value);
    expect((await preview(["text"]))[0].warnings).toEqual([]);

    expect((await workspace.run(["pull", "suite.eval.yaml"])).status).toBe(0);
    for (const words of ["Shoes {{ too }}?,Yes", "Boots?", "Hats?"])
      expect(workspace.read("cases.csv")).toContain(words);
    const http = {
      url: `\${APP:-${model.url}}/chat`,
      headers: { key: "${OPENAI_API_KEY}" },
      body: { q: "{{ input }}" },
    };
    workspace.write("other.eval.yaml", {
      project: "shop",
      cases: { dataset: "help" },
      apps: [{ name: "api", http }],
    });
    model.handler = () => ({ body: "Yes" });
    await workspace.run(["run", "other.eval.yaml"]);
    const [overHttp] = await preview(["text"]);
    expect(overHttp.apps[0].request).toEqual({
      method: "POST",
      url: `${http.url}`,
      body: { q: "Shoes {{ too }}?" },
    });
    expect(overHttp.warnings).toEqual([expect.stringContaining("will be an error for api v1")]);

    const hash = "0".repeat(32);
    await api.put(`${P}/runs/0123456789ab`, {
      runner: "0123456789ab",
      app: { name: "code", definition: { function: hash } },
      dataset: "help",
      checks: [{ name: "polite", function: hash }],
      caseChecks: { judge: "judge" },
    });
    expect(await preview(["text"])).toMatchObject([
      {
        warnings: [],
        apps: [{ request: { expected: "Yes" }, checks: [{ name: "polite" }, { name: "judge" }] }],
      },
    ]);
    const warningsOfChat = async () => (await preview(["chat"]))[0].warnings;
    const lacksExpected = expect.stringContaining("no expected answer");
    expect(await warningsOfChat()).toEqual([lacksExpected]);
    await api.post(`${P}/inbox/reopen`, { logIds: ["chat"] });
    expect(await warningsOfChat()).toEqual([
      expect.stringContaining("code v1 will get a list"),
      lacksExpected,
    ]);
  });
});
