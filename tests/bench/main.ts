// npm run bench -- [ROW…] [--rounds N]
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildServer } from "../../scripts/build.js";
import { createBuildFolder } from "../support/build-folder.ts";
import { median } from "./measure.ts";
import { ROWS } from "./rows.ts";

const COLUMNS = [
  "Work",
  "Thumbwheel",
  "Baseline",
  "Time ratio",
  "Processor ratio",
  "Memory ratio",
  "Target",
  "Met",
  "Rounds",
];

const tableLine = (cells) => `| ${cells.join(" | ")} |`;

const named = (figures = {}) =>
  Object.entries(figures).map(([unit, value]) => `${+value.toFixed(1)} ${unit}`);

function figuresOf({ seconds, processorSeconds, megabytes, figures, note }) {
  const usual = `${seconds.toFixed(2)} s, ${processorSeconds.toFixed(2)} s of processor, ${Math.round(megabytes)} MB`;
  const all = [usual, ...named(figures)].join(", ");
  return note ? `${all}. ${note}` : all;
}

function typical(measurements) {
  return {
    seconds: median(measurements.map(({ seconds }) => seconds)),
    processorSeconds: median(measurements.map(({ processorSeconds }) => processorSeconds)),
    megabytes: Math.max(...measurements.map(({ megabytes }) => megabytes)),
    figures: Object.fromEntries(
      Object.keys(measurements[0].figures ?? {}).map((unit) => [
        unit,
        median(measurements.map(({ figures }) => figures[unit])),
      ]),
    ),
    note: measurements.at(-1).note,
  };
}

async function measureRow(row, entry, rounds) {
  const folder = mkdtempSync(join(tmpdir(), "thumbwheel-bench-"));
  const contest = await row.prepare({ folder, entry });
  const measured = { thumbwheel: [], baseline: [] };
  try {
    for (let round = 1; round <= rounds; round++) {
      // The order alternates, so that neither side always meets the colder server.
      for (const side of round % 2 ? ["baseline", "thumbwheel"] : ["thumbwheel", "baseline"]) {
        measured[side].push(await contest[side](round));
        console.error(`${row.name}, round ${round}, ${side}: ${figuresOf(measured[side].at(-1))}`);
      }
    }
  } finally {
    await contest.stop();
    rmSync(folder, { recursive: true, force: true });
  }
  return measured;
}

function summarise({ work, target }, { thumbwheel, baseline }) {
  // Ratios are taken within a round, as a machine's speed drifts between rounds.
  const ratioOf = (figure) => median(thumbwheel.map((ours, round) => ours[figure] / baseline[round][figure]));
  const ours = typical(thumbwheel);
  const isMet =
    ratioOf("seconds") <= target.ratio &&
    Object.entries(target.figures ?? {}).every(([unit, most]) => ours.figures[unit] <= most) &&
    ours.megabytes <= (target.megabytes ?? Infinity) &&
    ratioOf("megabytes") <= (target.memoryRatio ?? Infinity);
  const cells = [
    work,
    figuresOf(ours),
    figuresOf(typical(baseline)),
    ratioOf("seconds").toPrecision(3),
    ratioOf("processorSeconds").toFixed(2),
    ratioOf("megabytes").toFixed(2),
    [
      Number(target.ratio.toPrecision(3)),
      target.megabytes && `${target.megabytes} MB`,
      target.memoryRatio && `memory ${target.memoryRatio}`,
      ...named(target.figures),
    ]
      .filter(Boolean)
      .join(", "),
    isMet ? "yes" : "no",
    thumbwheel.length,
  ];
  return { isMet, line: tableLine(cells) };
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string" } },
});
const rounds = values.rounds === undefined ? undefined : Number(values.rounds);
const names = ROWS.map(({ name }) => name);
const areRoundsValid = rounds === undefined || (Number.isInteger(rounds) && rounds > 0);
if (!areRoundsValid || positionals.some((name) => !names.includes(name))) {
  console.error(`Usage: npm run bench -- [${names.join("] [")}] [--rounds N]`);
  process.exit(2);
}

const machine = `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}`;
const load = loadavg()[0].toFixed(1);
const build = createBuildFolder();
await buildServer(build);

const summaries = [];
for (const row of ROWS.filter(({ name }) => positionals.length === 0 || positionals.includes(name))) {
  if (row.skipped) {
    console.error(`${row.name} is skipped: ${row.skipped}.`);
    continue;
  }
  const measured = await measureRow(row, join(build, "server", "main.mjs"), rounds ?? row.rounds ?? 5);
  summaries.push(summarise(row, measured));
  // So that a later row that fails loses none of this.
  console.error(summaries.at(-1).line);
}

console.log(
  [tableLine(COLUMNS), tableLine(COLUMNS.map(() => "---")), ...summaries.map(({ line }) => line)].join("\n"),
);
console.log(`\n${machine}, load average ${load} at the start.`);
process.exitCode = summaries.every(({ isMet }) => isMet) ? 0 : 1;
