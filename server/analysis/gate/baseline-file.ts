import { existsSync } from "node:fs";
import { z } from "zod";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { shownPath } from "../../base/paths.ts";
import { describeProblem, validate } from "../../base/schema-problems.ts";
import { readText } from "../../base/text-files.ts";
import { snapshotSchema } from "../comparison/snapshot.ts";

const entrySchema = snapshotSchema.extend({ project: z.string(), dataset: z.string(), app: z.string() });
export type BaselineEntry = z.infer<typeof entrySchema>;

const fileSchema = z.object({
  thumbwheelBaseline: z.literal(1, "expected 1, the format that this release reads"),
  runs: z.array(entrySchema),
});

export async function readBaselineFile(path: string): Promise<BaselineEntry[]> {
  if (!existsSync(path)) return [];
  const refuse = (cause: string): UserError =>
    new UserError(
      `${shownPath(path)} is not a baseline that Thumbwheel can read. ${cause}\n` +
        "If a merge has spoilt it, restore it, or delete it and run with --save-baseline.",
    );
  const text = await readText(path);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw refuse(messageOf(error));
  }
  const { problems, ...read } = validate(fileSchema, value);
  if ("data" in read) return read.data.runs;
  throw refuse((problems ?? []).slice(0, 1).map(describeProblem).join(""));
}

function keyOf({ project, dataset, app, tags }: BaselineEntry): string {
  return JSON.stringify([project, dataset, app, tags]);
}

/** A line a case, in a fixed order and with no date or number, so that a diff shows just what changed. */
function entryText({ project, dataset, app, tags, checks, cases }: BaselineEntry): string {
  const fields = Object.entries({ project, dataset, app, tags, checks }).map(
    ([key, value]) => `      "${key}": ${JSON.stringify(value)},\n`,
  );
  const lines = cases
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map((item) => `        ${JSON.stringify(item)}`);
  return `    {\n${fields.join("")}      "cases": [\n${lines.join(",\n")}\n      ]\n    }`;
}

/** The file's text with these runs in it. Those of other suites, apps and tags stay, so one file can serve all. */
export async function baselineFileWith(path: string, entries: BaselineEntry[]): Promise<string> {
  const replaced = new Set(entries.map(keyOf));
  const kept = (await readBaselineFile(path)).filter((entry) => !replaced.has(keyOf(entry)));
  const all = [...kept, ...entries].sort((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
  return `{\n  "thumbwheelBaseline": 1,\n  "runs": [\n${all.map(entryText).join(",\n")}\n  ]\n}\n`;
}
