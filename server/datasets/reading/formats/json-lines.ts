import { messageOf, UserError } from "../../../../shared/errors.ts";
import { isRecord } from "../../../../shared/values.ts";
import { parseJson, tryParseJson } from "../../../base/json.ts";
import { readLines, readTextPieces, type TextOptions } from "../../../base/text-files.ts";
import type { Row } from "../types.ts";

export async function* readJsonLines(path: string, options: TextOptions): AsyncGenerator<Row> {
  for await (const { text, line } of readLines(path, options)) {
    let value: unknown;
    try {
      value = parseJson(text);
    } catch (error) {
      throw new UserError(
        `${options.name} line ${line} is not valid JSON: ${messageOf(error)}. ` +
          'Each line must be one whole value, such as {"input": "2 + 2", "expected": "4"}.',
      );
    }
    yield { value, line };
  }
}

/** Whether a file that is named JSONL is really one JSON list, or objects with a key to a line. */
export async function spansLines(path: string, options: TextOptions): Promise<boolean> {
  for await (const piece of readTextPieces(path, options)) {
    const [first = "", second] = piece.trim().split("\n", 2);
    const list = second === undefined ? undefined : tryParseJson(first);
    // A row such as ["2 + 2", "4"] is one case, and not a list of two.
    if (Array.isArray(list) && !list.every(isRecord)) return false;
    return /^\s*(?:\{\s*\n\s*"|\[(?!.*"role"))/.test(piece);
  }
  return false;
}
