import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { globSync } from "tinyglobby";
import { ROOT } from "../../scripts/tools.js";
import { apiAt } from "../support/api.ts";
import { createWorkspace } from "../support/workspace.ts";
import { startScript } from "./script.ts";
import { SNAPSHOTS, swapped } from "./snapshot.ts";

export const FOLDER = join(ROOT, "tests", "releases");
export const RELEASES = readdirSync(FOLDER)
  .filter((name) => /^\d/.test(name))
  .map((name) => releaseIn(join(FOLDER, name), name));

export function releaseIn(folder, version) {
  const bytes = (name) => (name.endsWith(".gz") ? gunzipSync : Buffer.from)(readFileSync(join(folder, name)));
  return { version, folder, bytes, json: (name) => JSON.parse(bytes(name).toString()) };
}

/** What is kept in place of a folder and a port, which differ each time. They are swapped back before any use. */
export const standIns = (workspace, script) => ({
  [workspace.folder]: "/frozen-workspace",
  [new URL(script.origin).host]: "script.example.com",
});

/**
 * A workspace with a release's database, as a user's is right after an upgrade. `addFiles` brings the suites, whose
 * code costs each later command a new process.
 */
export async function restore(release, database) {
  const script = await startScript();
  const workspace = await createWorkspace({ database, env: script.env });
  const hiding = standIns(workspace, script);
  const showing = Object.fromEntries(Object.entries(hiding).map((pair) => pair.reverse()));
  const file = (name) => release.bytes(join("files", name));
  workspace.write("thumbwheel.yaml", swapped(file("thumbwheel.yaml").toString(), showing));
  const addFiles = ({ withCode }) => {
    const ignore = ["thumbwheel.yaml", ...(withCode ? [] : ["*.mjs"])];
    const names = globSync("**", { cwd: join(release.folder, "files"), ignore });
    for (const name of names) workspace.write(name, file(name));
  };
  await SNAPSHOTS[database].restore(workspace, release.bytes(SNAPSHOTS[database].file), showing);
  const access = release.json(`${database}/access.json`);

  async function serve() {
    const NODE_OPTIONS = `--import=${new URL("clock.js", import.meta.url)}`;
    const server = await workspace.serve({ env: { NODE_OPTIONS, FROZEN_AT: access.frozenAt } });
    const admin = apiAt(server.url, { cookie: access.cookie });
    const portable = (text) => swapped(text, { ...hiding, [server.url]: "http://thumbwheel.example.com" });

    /** What is answered to a path, or printed for a command. Lines of JSON become a list. */
    async function ask(question) {
      if (question.startsWith("/")) {
        const { status, body } = await admin.request("GET", question);
        return JSON.parse(portable(JSON.stringify({ status, body })));
      }
      const { status, stdout } = await workspace.run(question.split(" "));
      const text = portable(stdout).trim();
      if (question.endsWith("--json")) return { status, body: JSON.parse(text) };
      return {
        status,
        body: text.split("\n").map((line) => (line.startsWith("{") ? JSON.parse(line) : line)),
      };
    }
    return { ...server, admin, ask };
  }
  return { workspace, access, serve, addFiles };
}
