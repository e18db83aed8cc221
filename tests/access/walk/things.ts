async function upload(url, { cookie }, path, body) {
  const reply = await fetch(url + path, { method: "POST", headers: { cookie }, body });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

export const runStart = (project) => ({
  runner: "runner",
  app: { name: `${project}-client`, definition: { function: "one" } },
  dataset: `${project}-cases`,
});

/**
 * Fills a project with one of everything that a request can name, and gives those names. No two projects share
 * one, and every text holds `mark`.
 */
export async function furnish(workspace, { url, admin }, project, mark) {
  const P = `/api/projects/${project}`;
  const named = (noun) => `${project}-${noun}`;
  const [app, dataset, label, view, check, chat] = ["app", "cases", "label", "view", "check", "chat"].map(
    named,
  );
  const topics = ["my card is lost", "the refund is late"];
  const inputs = topics.flatMap((topic) =>
    ["Help,", "Sadly", "Today", "Again"].map((word) => `${word} ${topic}`),
  );

  workspace.write(`${project}.eval.yaml`, {
    project,
    name: dataset,
    cases: inputs.map((input, index) => ({ id: named(`case-${index}`), input: `${input} ${mark}` })),
    apps: [app, named("rival")].map((name) => ({ name, model: name, system_prompt: mark })),
    checks: [{ name: check, judge: "Is polite." }],
  });
  const [run, otherRun] = (await workspace.run(["run", `${project}.eval.yaml`, "--json"])).json.runs;
  const firstLogOf = async ({ id }) =>
    (await workspace.run(["export", "run", id])).stdout.match(/"logId":"(.*?)"/)[1];
  const [log, otherLog] = [await firstLogOf(run), await firstLogOf(otherRun)];

  const logs = inputs.map((input, index) => ({
    ...{ id: index === 0 ? chat : named(`chat-${index}`), userId: index === 7 ? named("customer") : null },
    ...{ input: `${input} now ${mark}`, output: mark },
  }));
  await admin.post(`${P}/logs`, { logs });
  for (const { id } of logs) await admin.post(`${P}/flags`, { logId: id, reason: mark });
  const { id: feedback } = await admin.post(`${P}/feedback`, { logId: chat, verdict: "down", comment: mark });
  const { ids } = await admin.post(`${P}/reviews`, {
    reviews: [{ logId: log, verdict: "down", comment: mark }],
  });
  const edit = await admin.post(`${P}/reviews/${ids[0]}/case-edits`, { check: true });
  await admin.put(`${P}/apps/${app}/labels/${label}`, { version: 1 });
  await admin.put(`${P}/log-views/${view}`, { q: mark });
  await admin.post(`${P}/live/checks`, { check: { name: check, contains: mark } });
  const clientRun = named("client-run-id");
  await admin.put(`${P}/runs/${clientRun}`, runStart(project));
  const member = [`${project}@example.com`, "--name", mark, "--project", project, "--role", "viewer"];
  await workspace.run(["users", "add", ...member, "--link"]);

  return {
    ...{ app, dataset, label, view, check, chat, log, otherLog, clientRun, feedback },
    run: run.id,
    otherRun: otherRun.id,
    case: named("case-0"),
    customer: named("customer"),
    review: ids[0],
    editVersion: edit.version,
    user: (await admin.get(`${P}/members`)).items[0].id,
    invitation: (await admin.post(`${P}/invitations`, { email: "new@example.com", role: "viewer" })).id,
    key: (await admin.post(`${P}/keys`, { scope: "read", name: mark })).id,
    schedule: (await admin.post(`${P}/schedules`, { app, dataset, when: "0 0 29 2 *" })).id,
    hash: (await upload(url, admin, `${P}/attachments?name=note.txt`, mark)).hash,
    upload: (await upload(url, admin, `${P}/uploads?name=more.csv`, `input\n${mark}\n`)).id,
  };
}
