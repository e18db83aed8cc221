import { messageOf, UserError } from "../../../shared/errors.ts";
import { parseJson } from "../../base/json.ts";
import { readLines, type TextOptions } from "../../base/text-files.ts";
import type { Row } from "./types.ts";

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
