import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import { openDatabase } from "../../server/db/open.ts";
import { ingestLogs } from "../../server/logs/ingest/batch.ts";
import { getProject } from "../../server/projects/projects.ts";
import { Dice } from "./dice.ts";
import { isClear, PARSERS } from "./parsers.ts";

/** Gives `work` a folder and a database for the parsers to use, which is a new SQLite file unless it is named. */
export async function withPlace(location, work) {
  const folder = mkdtempSync(join(tmpdir(), "thumbwheel-fuzz-"));
  const db = await openDatabase(location ?? join(folder, "fuzz.db"));
  try {
    const log = { input: "Refund?", metadata: { plan: "pro" }, scores: [{ name: "helpful", value: 1 }] };
    await ingestLogs(db, "default", [log]);
    return await work({ folder, db, projectId: (await getProject(db, "default")).id });
  } finally {
    await db.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Each input comes from the seed, the parser and the round alone. Faults that begin alike are told once. */
export async function fuzzParser(name, place, { seed, rounds, onRound }) {
  const { make, read } = PARSERS[name];
  const faults = new Map();
  let accepted = 0;
  for (let round = 0; round < rounds; round++) {
    const input = await make(new Dice(`${seed} ${name} ${round}`));
    await onRound?.(round);
    try {
      await read(input, { ...place, round });
      accepted++;
    } catch (error) {
      if (isClear(error)) continue;
      const cause = error.cause instanceof Error ? error.cause : error;
      const frames = cause.stack
        .match(/^ +at .*$/gm)
        ?.slice(0, 3)
        .join("\n");
      const shown = inspect(input, { maxStringLength: 500, maxArrayLength: 5, breakLength: Infinity });
      if (!faults.has(frames))
        faults.set(
          frames,
          `${name}, round ${round}: ${String(cause).slice(0, 300)}\n${frames}\n    ${shown}`,
        );
    }
  }
  return { accepted, faults: [...faults.values()] };
}
