// npm run stress -- [PART…] [--database sqlite|postgres] [--seed N] [--minutes N] [--rounds N] [--only PATTERN]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildServer } from "../../scripts/build.js";
import { createBuildFolder } from "../support/build-folder.ts";

const DATABASES = ["sqlite", "postgres"];
/** Each is a file here, whose function of the same name gives `{ notes, faults }`. */
const PARTS = ["soak", "kills", "limits", "fuzz", "requests"];
const NUMBERS = ["seed", "minutes", "rounds"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries([...NUMBERS, "database", "only"].map((name) => [name, { type: "string" }])),
});
const numbers = NUMBERS.filter((name) => name in values).map((name) => [name, Number(values[name])]);
if (
  positionals.some((name) => !PARTS.includes(name)) ||
  numbers.some(([, value]) => !(value > 0)) ||
  !DATABASES.includes(values.database ?? "sqlite")
) {
  console.error(
    `Usage: npm run stress -- [${PARTS.join("] [")}] [--database ${DATABASES.join("|")}] ` +
      "[--seed N] [--minutes N] [--rounds N] [--only PATTERN]",
  );
  process.exit(2);
}

const build = process.env.THUMBWHEEL_TEST_BUILD ?? createBuildFolder();
if (!process.env.THUMBWHEEL_TEST_BUILD) await buildServer(build);
const entry = join(build, "server", "main.mjs");
const options = { entry, seed: 1, only: values.only ?? "", ...Object.fromEntries(numbers) };

for (const part of positionals.length > 0 ? positionals : PARTS) {
  const stress = (await import(`./${part}.ts`))[part];
  for (const database of values.database ? [values.database] : DATABASES) {
    console.log(`${part}, ${database}, seed ${options.seed}`);
    const { notes, faults } = await stress({ ...options, database });
    for (const note of notes) console.log(`  ${note}`);
    for (const fault of new Set(faults)) console.log(`  FAULT ${fault}`);
    if (faults.length > 0) process.exitCode = 1;
    else console.log("  No fault.");
  }
}
