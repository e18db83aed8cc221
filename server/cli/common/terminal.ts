import { stripVTControlCharacters } from "node:util";
import picocolors from "picocolors";
import { codeOf } from "../../../shared/errors.ts";
import { clip } from "../../../shared/values.ts";

export const EXIT = { holds: 0, fails: 1, cannotRun: 2, interrupted: 130 } as const;

function colorsFor(stream: NodeJS.WriteStream): ReturnType<typeof picocolors.createColors> {
  return picocolors.createColors(stream.isTTY ? stream.hasColors() : Number(process.env.FORCE_COLOR) > 0);
}

/** Colours for results, which go to stdout, and for messages, which go to stderr. */
export const ink = colorsFor(process.stdout);
export const note = colorsFor(process.stderr);

const writeOut = process.stdout.write.bind(process.stdout);

// A reader such as `head` may stop listening, which is no fault.
process.stdout.on("error", (error) => {
  if (codeOf(error) !== "EPIPE") throw error;
});

/** Sends what the user's own code prints to stderr, so that stdout holds only the result. */
export function reserveStdout(): void {
  process.stdout.write = process.stderr.write.bind(process.stderr);
}

export function print(text: string): void {
  writeOut(`${text}\n`);
}

/** All that `--json` prints. `ok` is true just where the exit status is 0. */
export function printJson(result: object, ok = true): void {
  print(JSON.stringify({ ok, ...result }, null, 2));
}

export function say(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function sayWarning(text: string): void {
  say(`${note.yellow("warning:")} ${text}`);
}

export function sayError(text: string): void {
  say(`${note.red("error:")} ${text}`);
}

/** Waits for pipes to take all that was written, which `process.exit` would not. */
export async function flushed(): Promise<void> {
  await new Promise((done) => writeOut("", done));
  await new Promise((done) => process.stderr.write("", done));
}

/** Text from a case or a model on one line, unable to move the cursor or recolour the terminal. */
export function oneLine(text: string, length: number): string {
  return clip(
    stripVTControlCharacters(text)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim(),
    length,
  );
}

/** Rows in columns. The first `leftAligned` are text, and the rest are figures. */
export function table(rows: string[][], leftAligned = 1): string {
  const widthOf = (cell = ""): number => stripVTControlCharacters(cell).length;
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => widthOf(row[column]))));
  const pad = (cell: string, column: number): string => {
    const gap = " ".repeat((widths[column] ?? 0) - widthOf(cell));
    return column < leftAligned ? cell + gap : gap + cell;
  };
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
