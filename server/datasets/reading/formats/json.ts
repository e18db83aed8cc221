import { Tokenizer, TokenParser, TokenType } from "@streamparser/json";
import { UserError } from "../../../../shared/errors.ts";
import { LIMITS } from "../../../../shared/limits.ts";
import { clip, isRecord } from "../../../../shared/values.ts";
import { parseJson } from "../../../base/json.ts";
import { readTextPieces, refuseLongRow, type TextOptions } from "../../../base/text-files.ts";
import type { IsKnownColumn, Row } from "../types.ts";
import { paced } from "./paced.ts";
import { listKeyOf } from "./wrapper.ts";

class ExactTokenizer extends Tokenizer {
  /** The token parser passes on whatever it gets, so a number too long for a double can stay text. */
  protected override parseNumber(digits: string): number {
    return parseJson(digits) as number;
  }
}

/** The items of a JSON list, which is streamed, or of the list inside an object, or objects one after another. */
export async function* readJson(
  path: string,
  options: TextOptions & { name: string },
  isKnown: IsKnownColumn,
): AsyncGenerator<Row> {
  const { name } = options;
  const ready: Row[] = [];
  let line = 1;
  let depth = 0;
  /** For each depth, the line on which its latest value began. */
  const starts: number[] = [];
  const itemLines = new WeakMap<object, number[]>();

  function parserFor(isList: boolean): TokenParser {
    const parser = new TokenParser(
      isList ? { paths: ["$.*"], keepStack: false, separator: "" } : { paths: ["$", "$.*.*"], separator: "" },
    );
    parser.onValue = ({ value, parent }) => {
      const start = starts[depth] ?? line;
      if (!isList && Array.isArray(parent)) {
        itemLines
          .set(parent, itemLines.get(parent) ?? [])
          .get(parent)
          ?.push(start);
      }
      if (!isList && depth > 0) return;
      const key = isList ? undefined : listKeyOf(value, name, isKnown);
      const list = key !== undefined && isRecord(value) ? value[key] : undefined;
      if (!Array.isArray(list)) ready.push({ value, line: start });
      else
        for (const [index, item] of list.entries())
          ready.push({ value: item, line: itemLines.get(list)?.[index] ?? start });
    };
    return parser;
  }

  let parser: TokenParser | undefined;
  let sinceToken = 0;
  const tokenizer = new ExactTokenizer();
  tokenizer.onToken = (parsed) => {
    const { token } = parsed;
    sinceToken = 0;
    parser ??= parserFor(token === TokenType.LEFT_BRACKET);
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
    else starts[depth] = line;
    if ((token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) && depth++ > LIMITS.jsonDepth) {
      throw new UserError(
        `${name} line ${line} is nested deeper than the limit of ${LIMITS.jsonDepth} levels.`,
      );
    }
    parser.write(parsed);
  };

  function feed(text: string): void {
    try {
      tokenizer.write(text);
    } catch (error) {
      if (error instanceof UserError) throw error;
      throw new UserError(
        `${name} line ${line} is not valid JSON, at or just before: ${clip(text.trim(), 60)}\n` +
          "Check for a comma too many or too few, a comment, or text that is not in double quotes.",
      );
    }
  }

  for await (const piece of readTextPieces(path, options)) {
    for (const text of piece.split(/(?<=\n)/)) {
      feed(text);
      if (text.endsWith("\n")) line++;
    }
    refuseLongRow(`${name} line ${line}`, sinceToken);
    sinceToken += piece.length;
    yield* paced(ready.splice(0));
  }
  if (depth > 0 || !endsCleanly(tokenizer)) {
    throw new UserError(
      `${name} ends at line ${line}, before its JSON does. Check that the file is complete.`,
    );
  }
  yield* paced(ready);
}

function endsCleanly(tokenizer: Tokenizer): boolean {
  try {
    tokenizer.end();
    return true;
  } catch {
    return false;
  }
}
