import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { measure } from "./measure.ts";
import { casesOf, writeLines } from "./suite-run.ts";

/** An import holds at most 500 MB. */
const BYTES_PER_IMPORT = 100e6;
const FILLER = "The parcel left the depot on Monday, and the customer has asked twice where it is. ";
const TAGS = ["billing", "delivery", "returns"];

/** Run 1 fails every 7th case and run 2 every 11th. Two thirds of `bytes` are in the input, and the rest in run 2's answer. */
function answered({ question, expected }, index, bytes) {
  const filler = (thirds) => FILLER.repeat((thirds * bytes) / 3 / FILLER.length);
  const answer = (every) => ((index + 1) % every ? `You asked: Answer briefly. ${question}` : "No idea.");
  return {
    question: `${question} ${filler(2)}`.trim(),
    expected,
    tags: [TAGS[index % TAGS.length]],
    before: answer(7),
    after: `${answer(11)} ${filler(1)}`.trim(),
  };
}

async function seed(folder, entry, { cases, bytes }) {
  const command = (...args) => measure([entry, ...args], { cwd: folder, env: { THUMBWHEEL_DB: "runs.db" } });
  const all = casesOf(cases);
  const perImport = Math.min(cases, Math.floor(BYTES_PER_IMPORT / bytes));
  for (let start = 0; start < cases; start += perImport) {
    const part = all.slice(start, start + perImport).map((item, at) => answered(item, start + at, bytes));
    writeLines(join(folder, "cases.jsonl"), part);
    await command("import", "cases", "cases.jsonl", "--dataset", "orders");
  }
  for (const column of ["before", "after"]) {
    const suite = {
      cases: { dataset: "orders" },
      apps: [{ name: "bench", recorded: column }],
      checks: [{ contains: "{{ expected }}" }],
      gate: { min_pass_rate: 0.5 },
    };
    writeFileSync(join(folder, "orders.eval.yaml"), stringify(suite));
    await command("run", "orders.eval.yaml");
  }
}

/**
 * A folder that `fill` has filled. That takes minutes, so THUMBWHEEL_BENCH_RUNS may name a place that keeps such
 * folders for the next time.
 */
export async function keptFolder(scratch, name, fill) {
  const kept = process.env.THUMBWHEEL_BENCH_RUNS ?? scratch;
  const folder = join(kept, name);
  if (!existsSync(folder)) {
    console.error(`Storing ${name}.`);
    mkdirSync(kept, { recursive: true });
    const partial = mkdtempSync(`${folder}-partial-`);
    await fill(partial);
    rmSync(join(partial, "cases.jsonl"));
    renameSync(partial, folder);
  }
  return folder;
}

/** The path of a SQLite file whose project `default` has runs 1 and 2, of two versions of an app over the same cases. */
export async function seededRuns({ folder, entry }, { cases, bytes = 0 }) {
  const name = `${cases}-cases${bytes ? `-of-${bytes}-bytes` : ""}`;
  const kept = await keptFolder(folder, name, (empty) => seed(empty, entry, { cases, bytes }));
  // Any command migrates a file that an earlier version kept.
  const env = { THUMBWHEEL_DB: join(kept, "runs.db") };
  await measure([entry, "export", "logs"], { env });
  rmSync(`${env.THUMBWHEEL_DB}.backups`, { recursive: true, force: true });
  return env.THUMBWHEEL_DB;
}
