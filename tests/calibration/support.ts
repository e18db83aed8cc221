import { startModelServer } from "../support/model-server.ts";
import { suiteWorkspace } from "../support/suites.ts";

export const P = "/api/projects/default";

export function verdict(passes, reason = "So it seems.") {
  return JSON.stringify({ reason, verdict: passes ? "pass" : "fail" });
}

export function answerIn(prompt) {
  return /<answer>\n(.*)\n<\/answer>/s.exec(prompt)[1];
}

/** Cases with recorded answers, from counts by kind: `{ kind: 2 }` gives the answers "kind 0" and "kind 1". */
export function casesOf(counts) {
  return Object.entries(counts).flatMap(([kind, count]) =>
    Array.from({ length: count }, (_, index) => ({
      id: `${kind}-${index}`,
      input: `Question ${index}`,
      reply: `${kind} ${index}`,
    })),
  );
}

/** Reviews each result for which `opinionOf` gives the fields of a review. */
export function review(api, results, opinionOf) {
  const reviews = results.flatMap((result) => {
    const opinion = opinionOf(result);
    return opinion ? { logId: result.logId, ...opinion } : [];
  });
  return api.post(`${P}/reviews`, { reviews });
}

/**
 * A reviewed run of 40 replies and 10 unreviewed ones. Its judge lets the 12 curt replies through until its
 * wording mentions them.
 */
export async function toneWorkspace({ suite: more, ...options } = {}) {
  const model = await startModelServer(({ prompt }) => {
    const answer = answerIn(prompt);
    const isStrict = prompt.includes("never curt");
    return verdict(!answer.startsWith("rude") && !(isStrict && answer.startsWith("curt")));
  });
  const suite = {
    cases: casesOf({ kind: 20, curt: 12, rude: 8, fresh: 10 }),
    apps: [{ name: "support", recorded: "reply" }],
    checks: [
      { name: "tone", judge: "Is polite." },
      { name: "short", javascript: "output.length < 8" },
    ],
    judge: { model: "judge-model" },
    ...(typeof more === "function" ? more(model) : more),
  };
  const workspace = await suiteWorkspace(suite, { env: model.env, ...options });
  const [run] = (await workspace.runSuite()).json.runs;
  const server = await workspace.serve();
  const results = await workspace.resultsOf(run);
  await review(server.api, results, ({ caseId }) => {
    if (caseId.startsWith("kind")) return { verdict: "up", picked: "audit" };
    if (caseId.startsWith("curt")) return { verdict: "down", picked: "grid", comment: "Too curt." };
    return caseId.startsWith("rude") && { verdict: "down", picked: "audit" };
  });
  const logOf = (id) => results.find(({ caseId }) => caseId === id).logId;
  return { ...workspace, model, suite, first: run, api: server.api, url: server.url, results, logOf };
}
