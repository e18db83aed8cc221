import { runStart } from "./things.ts";

const messages = [{ role: "user", content: "Hello" }];
const logIds = (it) => ({ body: { logIds: [it.chat] } });
const ofClientRun = (it, body) => ({ path: { run: it.clientRun }, body: { runner: "runner", ...body } });
const oneCase = (it) => ({ query: { id: it.case } });
const attached = (it) => ({
  input: "New",
  attachments: [{ name: "note.txt", hash: it.hash, type: "text/plain", selected: true }],
});

/**
 * What a valid request needs beyond its parameters' names. `it` holds the things of things.ts, and each one
 * that is read here is swapped in turn for another project's.
 */
const REQUESTS = {
  "POST /api/reviewers/rename": () => ({ body: { from: "guest 1000", to: "guest 1001" } }),
  "PUT P/members/{user}": () => ({ body: { role: "viewer" } }),
  "PATCH P/datasets/{dataset}": () => ({ body: { archived: false } }),
  "POST P/datasets/{dataset}/versions": (it) => ({ body: { restore: it.editVersion } }),
  "POST P/datasets/{dataset}/cases": (it) => ({ body: { cases: [attached(it)] } }),
  "PATCH P/datasets/{dataset}/cases": (it) => ({ body: { action: "tag", tags: ["seen"], ids: [it.case] } }),
  "GET P/datasets/{dataset}/diff": () => ({ query: { from: 1, to: 2 } }),
  "GET P/datasets/{dataset}/case": oneCase,
  "PUT P/datasets/{dataset}/case": (it) => ({
    ...oneCase(it),
    body: { case: { input: "Edited" }, revision: "stale" },
  }),
  "POST P/uploads/{upload}/preview": () => ({ body: { dataset: "imported" } }),
  "POST P/uploads/{upload}/import": () => ({ body: { dataset: "imported" } }),
  "POST P/apps/{app}/versions": () => ({ body: { definition: { model: "other" } } }),
  "POST P/playground/chat": (it) => ({ body: { app: it.app, version: 1, messages } }),
  "PUT P/apps/{app}/labels/{label}": () => ({ path: { label: "staging" }, body: { version: 1 } }),
  "GET P/prompts/{name}": (it) => ({ path: { name: `${it.app}@1` } }),
  "GET /v1/models/{name}": (it) => ({ path: { name: `${it.app}@1` } }),
  "POST /v1/chat/completions": (it) => ({ body: { model: `${it.app}@1`, messages } }),
  "GET P/runs": () => ({ query: { batchId: "any" } }),
  "POST P/runs": (it) => ({ body: { app: `${it.app}@1`, dataset: it.dataset, checksFrom: it.run } }),
  "PATCH P/runs/{run}": () => ({ body: { name: "Renamed" } }),
  "PUT P/runs/{run}": (it) => ofClientRun(it, runStart("ours")),
  "POST P/runs/{run}/results": (it) => ofClientRun(it, { results: [{ caseId: it.case, position: 1 }] }),
  "POST P/runs/{run}/end": (it) => ofClientRun(it, { stopReason: "Enough." }),
  "POST P/cli/reads/{operation}": (it) => ({
    path: { operation: "read-results" },
    body: { run: it.run, first: 0 },
  }),
  "POST P/cli/writes/{operation}": (it) => ({
    path: { operation: "move-label" },
    body: { app: it.app, label: "ci", version: 1 },
  }),
  "POST P/cli/uploads/{operation}": () => ({ path: { operation: "start-runs" } }),
  "GET P/runs/{run}/case": oneCase,
  "POST P/runs/{run}/rescore": (it) => ({ body: { check: it.check, wording: "Is kind." } }),
  "GET P/comparisons": (it) => ({ query: { base: it.otherRun } }),
  "POST P/logs": (it) => ({ body: { logs: [{ id: it.chat, input: "Mine", output: "Mine" }] } }),
  "POST P/logs/{log}/scores": () => ({ body: { scores: [{ name: "mine", value: 1 }] } }),
  "GET P/log-groups": () => ({ query: { by: "app" } }),
  "PUT P/log-views/{view}": () => ({ body: { q: "mine" } }),
  "POST P/feedback": (it) => ({ body: { id: it.feedback, logId: it.chat, verdict: "down" } }),
  "POST P/feedback-tokens": (it) => ({ body: { logId: it.chat } }),
  "POST P/flags": (it) => ({ body: { logId: it.chat } }),
  "GET P/logs/{log}/feedback": (it) => ({ path: { log: it.chat } }),
  "POST P/inbox/dismiss": logIds,
  "POST P/inbox/reopen": logIds,
  "POST P/datasets/{dataset}/promotions": logIds,
  "POST P/datasets/{dataset}/promotions/preview": logIds,
  "GET P/retention/preview": () => ({ query: { days: 30 } }),
  "POST P/erasures/preview": (it) => ({ body: { userId: it.customer } }),
  "POST P/erasures": (it) => ({ body: { userId: it.customer } }),
  "POST P/live/checks": (it) => ({ body: { stored: { name: it.check } } }),
  "PATCH P/live/checks/{check}": () => ({ body: { paused: true } }),
  "POST P/schedules": (it) => ({ body: { app: it.app, dataset: it.dataset, when: "0 1 29 2 *" } }),
  "GET P/inbox/themes/{theme}": (it) => ({ path: { theme: it.chat } }),
  "GET P/runs/{run}/themes/{theme}": (it) => ({ path: { theme: it.log } }),
  "GET P/preferences/pairs": (it) => ({ query: { runs: `${it.run},${it.otherRun}` } }),
  "GET P/preferences/win-rate": (it) => ({ query: { runs: `${it.run},${it.otherRun}` } }),
  "POST P/preferences": (it) => ({ body: { left: it.log, right: it.otherLog, choice: "left" } }),
  "POST P/reviews": (it) => ({ body: { reviews: [{ logId: it.otherLog, verdict: "up" }] } }),
  "POST P/reviews/retract": (it) => ({ body: { logId: it.otherLog } }),
  "POST P/reviews/{review}/case-edits": () => ({ body: { check: true } }),
  "DELETE P/reviews/{review}/case-edits/{version}": (it) => ({ path: { version: it.editVersion } }),
};

/** Parameters that are not called as their thing is. */
const ALIASES = { runs: "run", caseId: "case", logId: "chat" };
const NAMES_A_THING = /^(app|dataset|run|runs|log|check|ids?)$|[a-z]Ids?$/;

function lacking({ name }, what) {
  return new Error(
    `The walk has no value for ${what} of "${name}". Add it to tests/access/walk/requests.ts.`,
  );
}

/** A valid request, and the things that it names. */
export function requestOf(operation, things) {
  const named = new Set();
  const it = new Proxy(things, { get: (_, noun) => named.add(noun) && things[noun] });
  const { path = {}, query = {}, body } = REQUESTS[operation.name]?.(it) ?? {};
  const thingOf = (name) => ((ALIASES[name] ?? name) in things ? it[ALIASES[name] ?? name] : undefined);

  const filled = operation.path.replace(/{(\w+)}/g, (_, name) => {
    const value = path[name] ?? { project: things.project, version: 1 }[name] ?? thingOf(name);
    if (value === undefined) throw lacking(operation, `{${name}}`);
    return encodeURIComponent(value);
  });
  for (const { name, required } of operation.query) {
    const value = query[name] ?? thingOf(name) ?? (name === "name" ? "note.txt" : undefined);
    if (value !== undefined) query[name] = value;
    else if (required || NAMES_A_THING.test(name)) throw lacking(operation, `?${name}`);
  }
  const field = operation.fields.find((name) => NAMES_A_THING.test(name));
  if (field && body === undefined) throw lacking(operation, `the body's "${field}"`);
  named.delete("editVersion");
  return { url: `${filled}?${new URLSearchParams(query)}`, body, named: [...named] };
}
