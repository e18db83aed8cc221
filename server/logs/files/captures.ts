import { stat } from "node:fs/promises";
import { extname } from "node:path";
import { UserError } from "../../../shared/errors.ts";
import { LIMITS, MB } from "../../../shared/limits.ts";
import { readTextPieces, type TextOptions } from "../../base/text-files.ts";
import type { Row } from "../../datasets/reading/types.ts";

export type CaptureOptions = TextOptions & { name: string };

/** The values of a JSON file: the items of its list, or one after another. None is taken apart. */
export async function* valuesIn(path: string, options: CaptureOptions): AsyncGenerator<Row> {
  if ((await stat(path)).size > LIMITS.importBytes) {
    const limit = `the limit of ${LIMITS.importBytes / MB} MB`;
    throw new UserError(`${options.name} is larger than ${limit}. Split it into smaller files.`, "too_large");
  }
  const { readJson } = await import("../../datasets/reading/formats/json.ts");
  yield* readJson(path, options, () => true);
}

/** Whether a file is JSON whose first value fits. `hint` spares the parsing of files that have no such words. */
export async function beginsWith(
  path: string,
  options: CaptureOptions,
  hint: RegExp,
  fits: (value: unknown) => boolean,
): Promise<boolean> {
  if (!/^\.(json|jsonl|ndjson)$/i.test(extname(path))) return false;
  const pieces = readTextPieces(path, options);
  // A file that cannot be read is left to the general reader, whose messages know the remedies.
  const start = await pieces.next().catch(() => undefined);
  await pieces.return(undefined);
  if (!hint.test(start?.value ?? "")) return false;
  for await (const { value } of valuesIn(path, options)) return fits(value);
  return false;
}
