import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./tools.js";

const SUITE = join(ROOT, "datasets", "maths-assistant", "suite.eval.yaml");

/** A file remembers that a database has had the example, so that deleting the project is final. */
function markerOf(database) {
  if (/^postgres(ql)?:\/\//i.test(database)) {
    const hash = createHash("sha256").update(database).digest("hex").slice(0, 12);
    const marker = join(".thumbwheel", `postgres-${hash}.had-example`);
    return { marker, hadExample: existsSync(marker) };
  }
  const marker = `${database}.had-example`;
  return { marker, hadExample: existsSync(marker) && existsSync(database) };
}

/** Replays the example through the CLI at `entry`, once for each database. */
export function addExampleOnce(entry) {
  const { marker, hadExample } = markerOf(process.env.THUMBWHEEL_DB || ".thumbwheel/thumbwheel.db");
  if (hadExample) return;

  const { stdout, stderr, status } = spawnSync(
    process.execPath,
    [entry, "run", SUITE, "--replay", "--json"],
    {
      encoding: "utf8",
      // It is for the database that is about to be served.
      env: { ...process.env, THUMBWHEEL_URL: "" },
    },
  );
  // Status 1 is expected, as some of the example's answers are wrong.
  if (status === 2 || !stdout) {
    console.error(`The example could not be run.\n${stderr}`);
    return;
  }
  const counts = JSON.parse(stdout).runs.map((run) => `v${run.version} passed ${run.passed} of ${run.total}`);
  console.error(`Ran the example, maths-assistant, from recorded replies: ${counts.join(", ")}.`);
  mkdirSync(dirname(marker), { recursive: true });
  writeFileSync(marker, "");
}
