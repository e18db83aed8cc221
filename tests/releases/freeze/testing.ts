import { rmSync } from "node:fs";
import { parseLines } from "../../support/workspace.ts";
import { sums, USERS_CODE } from "./files.ts";
import { P, until } from "./steps.ts";

const EIGHT = Array.from({ length: 8 }, (_, index) => ({ id: `c${index}`, input: "2 + 2", n: index }));

/** Runs every suite, releases an app and takes the release back. */
export async function runSuites({ workspace, cli }) {
  workspace.write({
    "draft.yaml": sums("careless"),
    "imported.jsonl": EIGHT,
  });
  await cli("run sums.eval.yaml --record --no-baseline --save-baseline");
  await cli("run sums.eval.yaml --model careless --no-baseline");
  await cli("run sums.eval.yaml --replay --tag easy");
  await cli("run sums.eval.yaml");
  await cli("rescore 1 sums.eval.yaml");
  workspace.write(USERS_CODE);
  await cli("run checks.eval.yaml apps.eval.yaml shapes.eval.yaml");
  for (const name of Object.keys(USERS_CODE)) rmSync(workspace.path(name));
  await cli("import cases imported.jsonl --dataset imported --project maths --note First");
  await cli("apply sums.eval.yaml --label production");
  await cli("apply draft.yaml --label production");
  await cli("label rollback tutor production --project maths");
  await cli("label set tutor@2 staging --project maths");
  await cli("label remove tutor staging --project maths");
}

/** What people do in the dashboard, and an SDK through the same routes. */
export async function editAndRun({ api }) {
  await api.post(`${P}/datasets`, { name: "written" });
  const cases = ["kept", "edited", "archived"].map((id) => ({ id, input: "2 + 2", expected: "4" }));
  await api.post(`${P}/datasets/written/cases`, { cases, author: "editor", note: "By hand" });
  const { revision } = await api.get(`${P}/datasets/written/case?id=edited`);
  await api.put(`${P}/datasets/written/case?id=edited`, {
    revision,
    case: { input: "3 - 1", tags: ["easy"] },
  });
  await api.patch(`${P}/datasets/written/cases`, { action: "archive", ids: ["archived"] });
  await api.post(`${P}/datasets`, { name: "misnamed" });
  await api.patch(`${P}/datasets/misnamed`, { name: "shelved", archived: true });

  await api.post(`${P}/apps`, { name: "drafted" });
  for (const model of ["careful", "careless"])
    await api.post(`${P}/apps/drafted/versions`, { definition: { model } });
  const suite = { name: "pasted", cases: [{ input: "2 + 2" }], apps: [{ name: "pasted", model: "careful" }] };
  await api.post(`${P}/suites/import`, { name: "pasted.eval.yaml", text: JSON.stringify(suite) });
  const run = await api.post(`${P}/runs`, { app: "drafted@1", dataset: "imported", checks: [{ number: 4 }] });
  await until("a run on the server ends", async () => (await api.get(`${P}/runs/${run.id}`)).finishedAt);

  for (const [index, stopReason] of [undefined, "Interrupted."].entries()) {
    const path = `${P}/runs/00000000-0000-4000-8000-00000000000${index}`;
    const runner = "00000000-0000-4000-8000-00000000000a";
    await api.put(path, {
      ...{ runner, name: "From an SDK", dataset: "written", commit: "0123abc" },
      app: { name: "function", definition: { function: "0".repeat(64) } },
      checks: [{ name: "own", function: "1".repeat(64) }],
    });
    const { items } = await api.get(`${path}/pending`);
    const scores = [{ name: "own", source: "check", value: 0, passed: false, reason: "Too short." }];
    const results = items.map(({ case: item, position }) => ({
      caseId: item.id,
      position,
      output: "4",
      scores,
    }));
    await api.post(`${path}/results`, { runner, results: stopReason ? results.slice(1) : results });
    await api.post(`${path}/end`, { runner, stopReason });
  }
}

export async function review({ api, cli }) {
  const logsOf = async (run) =>
    parseLines(await cli(`export run ${run} --project maths`)).map((row) => row.logId);
  const [right, wrong, disputed, undone] = await logsOf(1);
  await api.post(`${P}/reviews`, {
    reviews: [
      { logId: right, verdict: "up", reviewer: "first", picked: "audit" },
      {
        logId: wrong,
        verdict: "down",
        reviewer: "first",
        comment: "No sign.",
        correction: "-48",
        tags: ["sign"],
      },
      { logId: disputed, verdict: "up", reviewer: "first", picked: "queue" },
      { logId: disputed, verdict: "down", reviewer: "second", picked: "grid" },
      { logId: undone, verdict: "down", reviewer: "second" },
    ],
  });
  await api.post(`${P}/reviews/retract`, { logId: undone, reviewer: "second" });
  const [other] = await logsOf(2);
  await api.post(`${P}/preferences`, { left: right, right: other, choice: "left", reviewer: "first" });
}
