import { beforeAll, expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { serveWithAccounts, signIn, withKey } from "../support/sign-in.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { operationsOf, policyFaults } from "./walk/operations.ts";
import { requestOf } from "./walk/requests.ts";
import { furnish } from "./walk/things.ts";

const SECRET = "CONFIDENTIAL";

/** Written out again, so that a slip in shared/access/roles.ts fails here. */
const HOLDERS = {
  credentials: "admin editor reviewer viewer ingest app read write",
  account: "admin editor reviewer viewer",
  administrator: "",
  send: "admin editor ingest app write",
  prompts: "admin editor viewer app read write",
  browse: "admin editor reviewer viewer read write",
  read: "admin editor viewer read write",
  review: "admin editor reviewer write",
  write: "admin editor write",
  manage: "admin",
};

const OPEN = [
  "GET /api/health",
  "GET /api/session",
  "POST /api/session",
  "DELETE /api/session",
  "POST /api/session/oidc",
  "GET /api/session/callback/oidc",
  "POST /api/invitations/preview",
  "POST /api/invitations/accept",
];

/** These take a name that is unknown in the project, as a filter or as something new. They still show nothing. */
const TAKE_ANY = {
  "GET P/runs": ["dataset"],
  "GET P/stories": ["dataset", "case", "chat"],
  "POST P/logs": ["chat"],
  "PUT P/log-views/{view}": ["view"],
  "DELETE P/log-views/{view}": ["view"],
  "POST P/datasets/{dataset}/cases": ["dataset"],
  "POST P/datasets/{dataset}/promotions": ["dataset"],
  "POST P/datasets/{dataset}/promotions/preview": ["dataset"],
  "POST P/erasures/preview": ["customer"],
  "POST P/erasures": ["customer"],
  // Feedback may come before its log.
  "POST P/feedback": ["feedback", "chat"],
  "POST P/feedback-tokens": ["chat"],
  "POST P/flags": ["chat"],
  "GET P/logs/{log}/feedback": ["chat"],
  // What is no app of the project is a model to pass on to.
  "POST /v1/chat/completions": ["app"],
};

const isHeldBy = (holder, need) => HOLDERS[need].split(" ").includes(holder);
const isFirstOfItsNeed = (operation, index, all) =>
  all.findIndex(({ need }) => need === operation.need) === index;

function scriptedModel({ path, inputs, body }) {
  if (path.endsWith("/embeddings"))
    return { embeddings: inputs.map((text) => (text.includes("card") ? [1, 0] : [0, 1])) };
  const text = JSON.stringify({ reason: `Rude, says ${body.model}.`, verdict: "fail" });
  return body.stream
    ? { events: [{ choices: [{ delta: { content: text }, finish_reason: "stop" }] }] }
    : text;
}

describeOnBothDatabases("every route", (database) => {
  let team, model, document, operations, guarded, ours, theirs;
  const callers = {};

  /** With no body and no real ids, so a call that is let in changes nothing. */
  function knock(client, { method, path }, project) {
    const url = path.replace("{project}", project).replace(/{\w+}/g, "none");
    return client.request(method, url, undefined, { headers: { "x-thumbwheel-project": project } });
  }

  function send(client, operation, things) {
    const { url, body } = requestOf(operation, things);
    return client.request(operation.method, url, body);
  }

  /** The lines that `judge` gives, over all these operations at once. */
  async function faultsIn(some, judge) {
    return (await Promise.all(some.map(judge))).flat().filter(Boolean);
  }

  beforeAll(async () => {
    model = await startModelServer(scriptedModel);
    const files = { "thumbwheel.yaml": { themes: { model: "namer", embedding_model: "embedder" } } };
    const workspace = await createWorkspace({ database, env: model.env, files });
    team = await serveWithAccounts(workspace, { project: "ours" });
    ours = { project: "ours", ...(await furnish(workspace, team, "ours", "ordinary")) };
    theirs = { project: "theirs", ...(await furnish(workspace, team, "theirs", SECRET)) };
    for (const role of ["admin", "editor", "reviewer", "viewer"]) callers[role] = await team.member(role);
    for (const scope of ["ingest", "app", "read", "write"]) callers[scope] = await team.key(scope);
    document = await team.admin.get("/api/openapi.json");
    operations = operationsOf(document);
    guarded = operations.filter(({ need }) => need && need !== "nothing");
  });

  test("has a policy, which the document states", () => {
    expect(operations.length).toBeGreaterThan(140);
    expect(policyFaults(operations)).toEqual([]);
    expect(document.paths["/api/projects/{project}/reviews"].post.description).toBe(
      "Roles: admin, editor, reviewer. Keys: write.",
    );

    const added = { ...document, paths: { ...document.paths, "/api/projects/{project}/new": { get: {} } } };
    expect(policyFaults(operationsOf(added))).toEqual([expect.stringMatching(/"GET P\/new" has no policy/)]);
  });

  test("is filed under a need that fits its method", () => {
    const namesOf = (isIt) => operations.filter(isIt).map(({ name }) => name);
    expect(namesOf(({ need }) => need === "nothing")).toEqual(OPEN);
    expect(namesOf(({ method, need }) => method === "GET" && need === "send")).toEqual([]);
    // Its questions are too long for a URL. tests/remote holds it to reading.
    expect(guarded.filter(({ method, need }) => method !== "GET" && isHeldBy("read", need))).toMatchObject([
      { name: "POST P/cli/reads/{operation}" },
    ]);
    expect(
      guarded.filter(({ isOfProject, need }) => isOfProject && /credentials|account/.test(need)),
    ).toEqual([]);
  });

  test("refuses no credentials, and those that have ended", async () => {
    const revoked = await team.key("write");
    await team.admin.delete(`/api/projects/ours/keys/${revoked.id}`);
    const left = await signIn(team.url, "admin@example.com");
    await left.delete("/api/session");
    const { token } = await team.admin.post("/api/projects/ours/feedback-tokens", { logId: ours.chat });

    for (const [who, client, some] of [
      ["nobody", team.api, guarded],
      [
        "a feedback token",
        withKey(team.url, token),
        guarded.filter(({ name }) => name !== "POST P/feedback"),
      ],
      ["a revoked key", revoked, guarded.filter(isFirstOfItsNeed)],
      ["an ended session", left, guarded.filter(isFirstOfItsNeed)],
    ]) {
      const faults = await faultsIn(some, async (operation) => {
        const { status } = await knock(client, operation, "ours");
        return status !== 401 && `${operation.name} gave ${who} ${status}`;
      });
      expect(faults).toEqual([]);
    }
  });

  test("refuses each role and scope that is too weak", async () => {
    for (const [holder, client] of Object.entries(callers)) {
      // One route for each need shows that those who hold it are let in.
      const some = guarded.filter(
        (one, ...rest) => !isHeldBy(holder, one.need) || isFirstOfItsNeed(one, ...rest),
      );
      const faults = await faultsIn(some, async (operation) => {
        const { status } = await knock(client, operation, "ours");
        const takesNoCookie = operation.path.startsWith("/v1/") && client.cookie;
        const refusal = takesNoCookie ? 401 : !isHeldBy(holder, operation.need) && 403;
        const isRight = refusal ? status === refusal : ![401, 403, 500].includes(status);
        return !isRight && `${operation.name} gave ${holder} ${status}`;
      });
      expect(faults).toEqual([]);
    }
    expect((await callers.ingest.get("/api/projects")).items).toEqual([]);
  });

  test("refuses another project, in the same words as one that does not exist", async () => {
    for (const client of [callers.admin, callers.write]) {
      const some = guarded.filter(
        ({ isOfProject, path }) => isOfProject && (client.key || !path.startsWith("/v1/")),
      );
      const faults = await faultsIn(some, async (operation) => {
        const { status } = await knock(client, operation, "theirs");
        return status !== 403 && `${operation.name} gave ${status}`;
      });
      expect(faults).toEqual([]);

      const refusalOf = async (name) =>
        (await client.request("GET", `/api/projects/${name}`)).body.error.message;
      expect((await refusalOf("absent")).replace("absent", "theirs")).toBe(await refusalOf("theirs"));
      expect((await client.get("/api/projects")).items.map(({ name }) => name)).toEqual(["ours"]);
    }
  });

  test("calls no model for a viewer, a reviewer or a read key", async () => {
    const before = model.requests.length;
    const reading = guarded.filter(({ isOfProject, method }) => isOfProject && method === "GET");
    const reviewing = guarded.filter(({ need, method }) => need === "review" && method !== "DELETE");
    for (const [holder, some] of [
      ["viewer", reading],
      ["reviewer", [...reading.filter(({ need }) => need === "browse"), ...reviewing]],
    ]) {
      for (const operation of some) await send(callers[holder], operation, ours);
    }
    await team.admin.post("/api/projects/ours/inbox/reopen", { logIds: [ours.chat] });
    const themes = `/api/projects/ours/runs/${ours.run}/themes?by=topic`;
    const unpaid = await callers.read.get(themes);
    expect(unpaid).toMatchObject({ embeddingModel: null, namingModel: null });
    expect(unpaid.warnings[0]).toMatch(/until an editor opens them/);
    expect(model.requests.length).toBe(before);

    // The rival failed on the same questions, so what an editor has paid for serves its themes too.
    expect(await callers.editor.get(themes)).toMatchObject({ embeddingModel: "embedder" });
    const paid = model.requests.length;
    const cached = await callers.viewer.get(themes.replace(ours.run, ours.otherRun));
    expect(cached.embeddingModel).toBe("embedder");
    expect(model.requests.length).toBe(paid);
  });

  test("refuses another project's ids, shows nothing of it, and leaves it as it was", async () => {
    const ofProject = guarded.filter(({ isOfProject }) => isOfProject);
    const clientFor = ({ path }) => (path.startsWith("/v1/") ? callers.write : callers.admin);
    const views = ofProject.filter(({ method, path }) => method === "GET" && !/^\/v1|theme|live$/.test(path));
    const lookAtTheirs = () =>
      Promise.all(views.map(async (view) => [view.name, (await send(team.admin, view, theirs)).body]));
    const before = await lookAtTheirs();
    expect(JSON.stringify(before)).toContain(SECRET);

    const faults = [];
    async function attempt(operation, nouns) {
      const swapped = Object.fromEntries(nouns.map((noun) => [noun, theirs[noun]]));
      const { status, body } = await send(clientFor(operation), operation, { ...ours, ...swapped });
      const given = nouns.length > 0 ? `their ${nouns.join(" and ")}` : "our own ids";
      const said = `${operation.name}, given ${given}, gave ${status}. ${body.error?.message ?? ""}`;
      if (status >= 500 || JSON.stringify(body).includes(SECRET)) faults.push(`Failed or leaked: ${said}`);
      return { status, said };
    }

    const swaps = ofProject.flatMap((operation) => {
      const { named } = requestOf(operation, ours);
      return [...named.map((noun) => [noun]), ...(named.length > 1 ? [named] : [])].map((nouns) => {
        return { operation, nouns, isTaken: nouns.every((noun) => TAKE_ANY[operation.name]?.includes(noun)) };
      });
    });
    expect(swaps.length).toBeGreaterThan(120);
    const refusals = new Set();
    for (const { operation, nouns } of swaps.filter(({ isTaken }) => !isTaken)) {
      const { status, said } = await attempt(operation, nouns);
      if (status < 400) faults.push(`Not refused: ${said}`);
      else refusals.add(`${operation.name} ${status}`);
    }
    // Only now, as these give our project things of their names.
    for (const { operation, nouns } of swaps.filter(({ isTaken }) => isTaken))
      await attempt(operation, nouns);

    // A refusal proves something only if the project's own ids fare otherwise.
    for (const operation of [
      ...ofProject.filter(({ method }) => method === "GET"),
      ...ofProject.filter(({ method }) => !["GET", "DELETE"].includes(method)),
      ...ofProject.filter(({ method }) => method === "DELETE").reverse(),
    ]) {
      if (operation.method !== "GET" && requestOf(operation, ours).named.length === 0) continue;
      const { status, said } = await attempt(operation, []);
      const isFaulty =
        refusals.has(`${operation.name} ${status}`) || (operation.method === "GET" && status >= 300);
      if (isFaulty) faults.push(`Correct its request in tests/access/walk/requests.ts: ${said}`);
    }
    expect(faults).toEqual([]);

    await callers.admin.delete("/api/projects/ours");
    expect(await lookAtTheirs()).toEqual(before);
  });
});
