import {
  CST,
  type Document,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  Lexer,
  LineCounter,
  parseDocument,
  visit,
} from "yaml";
import type { z } from "zod";
import { messageOf, UserError } from "../../shared/errors.ts";
import { formatCount } from "../../shared/format.ts";
import { LIMITS } from "../../shared/limits.ts";
import { isDeeperThan, type Path } from "../../shared/values.ts";
import { shownPath } from "./paths.ts";
import { describeProblem, type Problem, validate } from "./schema-problems.ts";
import { readText, type TextOptions } from "./text-files.ts";

export interface YamlOptions extends TextOptions {
  /** Says, from the keys that lead to it, where a number such as `00501` or `1.50` must stay as typed. */
  keepsDigits?: (keys: string[]) => boolean;
  /** It is read by a server, whose memory others need too. */
  isUpload?: boolean;
}

/** The parser takes about a kilobyte for each. */
const MOST_UPLOADED_VALUES = 500_000;
const STARTS_A_VALUE = /^(scalar|\w+-quoted-scalar|alias|flow-\w+-start|seq-item-ind)$/;

function refuseManyValues(name: string, text: string): void {
  let count = 0;
  for (const token of new Lexer().lex(text)) {
    if (!STARTS_A_VALUE.test(CST.tokenType(token) ?? "") || ++count <= MOST_UPLOADED_VALUES) continue;
    const limit = `the limit of ${formatCount(MOST_UPLOADED_VALUES)} keys and values for YAML`;
    throw new UserError(`${name} has more than ${limit}. Split it into smaller files.`, "too_large");
  }
}

function tooDeep(name: string): UserError {
  return new UserError(`${name} is nested deeper than the limit of ${LIMITS.jsonDepth} levels.`);
}

function remedyFor(line: string): string {
  if (/^[\s-]*\w+:\s+[^\s"'{[][^:]*:(\s|$)/.test(line))
    return "This value holds a colon, so put the whole of it in quotes.";
  if (/(:|-)\s+\{\{/.test(line)) return 'Put a value that starts with {{ in quotes, as in "{{ input }}".';
  return "Check the indentation, and put text that holds a colon, a # or a quote in quotes.";
}

/** A parsed YAML (or JSON) file that can say on which line each of its values stands. */
export class YamlFile {
  readonly name: string;
  readonly value: unknown;
  readonly #document: Document;
  readonly #lines = new LineCounter();

  static async read(path: string, options: YamlOptions = {}): Promise<YamlFile> {
    return new YamlFile(options.name ?? shownPath(path), await readText(path, options), options);
  }

  constructor(name: string, source: string, { keepsDigits, isUpload }: YamlOptions = {}) {
    // YAML counts a lone carriage return as a line end, but the parser does not.
    const text = source.replace(/\r(?!\n)/g, "\n");
    this.name = name;
    if (isUpload) refuseManyValues(name, text);
    try {
      this.#document = parseDocument(text, { lineCounter: this.#lines, prettyErrors: false, merge: true });
    } catch (error) {
      // The parser runs out of stack in two ways: it throws, or it notes an error.
      throw error instanceof RangeError ? tooDeep(name) : error;
    }
    const [fault] = this.#document.errors;
    if (this.#document.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) throw tooDeep(name);
    if (fault?.code === "MULTIPLE_DOCS") {
      const { line } = this.#lines.linePos(fault.pos[0]);
      throw new UserError(`${name} line ${line}: a second document begins at "---". Give each its own file.`);
    }
    if (fault) throw this.#syntaxError(fault.pos[0], fault.message, text);

    visit(this.#document, {
      // Stops long before this walk would exhaust the stack. The parents of a map's value include its pair.
      Collection: (_, __, parents) => {
        if (parents.length > 2 * LIMITS.jsonDepth + 1) throw tooDeep(name);
      },
      Pair: (_, { key }) => {
        // A bare {{ name }} is valid YAML, a map with a map for its key, but never what was meant.
        if (isCollection(key)) throw this.#syntaxError(key.range?.[0] ?? 0, "this is not a valid key", text);
      },
      Scalar: (_, node, parents) => {
        if (typeof node.value !== "number" || String(node.value) === node.source) return;
        if (keepsDigits?.(parents.filter(isPair).map(({ key }) => String(key)))) node.value = node.source;
      },
    });
    try {
      this.value = this.#document.toJS();
    } catch (error) {
      throw new UserError(`${name}: ${messageOf(error)}.`);
    }
    if (isDeeperThan(this.value, LIMITS.jsonDepth)) throw tooDeep(name);
  }

  /** The line of a value, or of the nearest thing around it that the file has. */
  lineOf(path: Path): number {
    const parent = this.#document.getIn(path.slice(0, -1), true);
    const pair = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))
      : undefined;
    const node = pair?.key ?? this.#document.getIn(path, true);
    if (isNode(node) && node.range) return this.#lines.linePos(node.range[0]).line;
    return path.length === 0 ? 1 : this.lineOf(path.slice(0, -1));
  }

  error(...problems: Problem[]): UserError {
    const located = problems.map((problem) => ({ line: this.lineOf(problem.path), problem }));
    const lines = located.map(
      ({ line, problem }) => `${this.name} line ${line}: ${describeProblem(problem)}`,
    );
    return new UserError(lines.slice(0, 10).join("\n"));
  }

  parse<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    const result = validate(schema, this.value);
    if (result.problems) throw this.error(...result.problems);
    return result.data;
  }

  #syntaxError(offset: number, cause: string, text: string): UserError {
    const { line } = this.#lines.linePos(offset);
    const remedy = remedyFor(text.split("\n")[line - 1] ?? "");
    return new UserError(`${this.name} line ${line}: ${cause}. ${remedy}`);
  }
}
