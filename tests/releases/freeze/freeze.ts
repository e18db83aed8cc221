import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT } from "../../../scripts/tools.js";
import { createWorkspace } from "../../support/workspace.ts";
import { commandNames, pythonNames, typescriptNames } from "../names.ts";
import { operationsSchema } from "../operations.ts";
import { releaseIn, restore, standIns } from "../release.ts";
import { startScript } from "../script.ts";
import { rowsIn, SNAPSHOTS, swapped } from "../snapshot.ts";
import { USERS_CODE, usersFiles } from "./files.ts";
import { gapsIn } from "./gaps.ts";
import { logTraffic, raiseAlerts } from "./production.ts";
import { questionsFor } from "./questions.ts";
import { commandsIn, until } from "./steps.ts";
import { addTeam, leaveWorkUndone } from "./team.ts";
import { editAndRun, review, runSuites } from "./testing.ts";

const EXPORTS = {
  "exported-cases.csv": "export dataset sums",
  "exported-cases.xlsx": "export dataset sums",
  "exported-cases.jsonl": "export dataset sums",
  "exported-logs.jsonl": "export logs --search kumquat",
};

const asJson = (value) => `${JSON.stringify(value, null, 2)}\n`;

function keep(folder, name, content) {
  const bytes = Buffer.from(content);
  const local = [join(tmpdir(), "thumbwheel"), ROOT, join(homedir(), "/")].find((path) =>
    bytes.includes(path),
  );
  if (local) throw new Error(`${name} holds ${local}, a path of this machine.`);
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), name.endsWith(".gz") ? gzipSync(bytes, { level: 9 }) : bytes);
}

/** Uses Thumbwheel as a team would, and keeps the database. Gives the files that the team is left with. */
async function keepDatabase(folder, database) {
  const script = await startScript();
  const files = usersFiles(script.origin);
  const workspace = await createWorkspace({ database, files, env: script.env });
  const cli = commandsIn(workspace);
  await runSuites({ workspace, cli });
  const server = await workspace.serve({ fresh: true });
  const place = { workspace, script, cli, server, api: server.api, url: server.url };
  await editAndRun(place);
  await review(place);
  const feedbackToken = await logTraffic(place);
  await raiseAlerts(place);
  for (const [name, command] of Object.entries(EXPORTS))
    await cli(`${command} --project maths --out ${name}`);
  const { admin, access } = await addTeam(place);
  const [{ last }] = await workspace.query("select max(settles_at) as last from logs");
  await until("the trace is complete", () => new Date(last) < new Date());
  await leaveWorkUndone(place, admin);

  const gaps = gapsIn(await rowsIn(workspace, database), database);
  if (gaps.length > 0)
    throw new Error(`Add steps to tests/releases/freeze. On ${database}: ${gaps.join(", ")}.`);
  const swaps = { ...standIns(workspace, script), [server.url]: "http://thumbwheel.example.com" };
  keep(folder, SNAPSHOTS[database].file, SNAPSHOTS[database].save(workspace, swaps));
  keep(folder, `${database}/access.json`, asJson({ frozenAt: new Date(), ...access, feedbackToken }));

  workspace.write("thumbwheel.yaml", swapped(workspace.read("thumbwheel.yaml"), swaps));
  const names = [...Object.keys({ ...files, ...EXPORTS }), "replies.jsonl", "baseline.json"];
  return names.map((name) => [name, readFileSync(workspace.path(name))]);
}

/** Asks the kept database, as the tests will. Gives the OpenAPI document. */
async function keepReplies(folder, database) {
  const { workspace, serve } = await restore(releaseIn(folder), database);
  const { admin, ask } = await serve();
  const document = await admin.get("/api/openapi.json");
  const replies = {};
  for (const question of await questionsFor(document, admin, workspace))
    replies[question] = await ask(question);
  const refused = Object.entries(replies).filter(([, { status }]) => ![0, 200].includes(status));
  if (refused.length > 0)
    throw new Error(`Mend freeze/questions.ts:\n${refused.map((pair) => JSON.stringify(pair)).join("\n")}`);
  keep(folder, `${database}/replies.json.gz`, JSON.stringify(replies));
  return document;
}

export async function freeze(folder) {
  const onBoth = (work) => Promise.all(Object.keys(SNAPSHOTS).map((database) => work(folder, database)));
  const [files] = await onBoth(keepDatabase);
  for (const [name, bytes] of [...files, ...Object.entries(USERS_CODE)]) keep(folder, `files/${name}`, bytes);
  const [document] = await onBoth(keepReplies);
  keep(folder, "openapi.json.gz", JSON.stringify(document));
  keep(folder, "operations.schema.json.gz", JSON.stringify(operationsSchema()));
  keep(folder, "suite.schema.json.gz", await commandsIn(await createWorkspace())("schema"));
  keep(
    folder,
    "names.json",
    asJson({ cli: commandNames(), typescript: typescriptNames(), python: pythonNames() }),
  );
}
