import {
  CST,
  type Document,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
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
  if (line.startsWith("```")) return "Remove the code fence around the text.";
  if (/(:|^\s*-?)\u00a0/.test(line)) return "This line has a no-break space. Type a plain one in its place.";
  if (/^ *\t/.test(line)) return "Indent with spaces, not tabs.";
  if (/^[\s-]*\w+:\s+[^\s"'{[][^:]*:(\s|$)/.test(line))
    return "This value holds a colon, so put the whole of it in quotes.";
  if (/(:|-)\s+\{\{/.test(line)) return 'Put a value that starts with {{ in quotes, as in "{{ input }}".';
  return "Check the indentation, and put text that holds a colon, a # or a quote in quotes.";
}

/** The line of a value or, for a list or a map, that line and those of what it holds. */
type Lines = number | [line: number, within: Lines[] | Map<unknown, Lines>];

/** Plain data, so that a thread can give it. */
export interface ParsedYaml {
  value: unknown;
  lines: Lines;
}

/** A map's value counts as standing where its key does. */
function linesOf(node: unknown, counter: LineCounter, start = node): Lines {
  const line = isNode(start) && start.range ? counter.linePos(start.range[0]).line : 1;
  if (isSeq(node)) return [line, node.items.map((item) => linesOf(item, counter))];
  if (!isMap(node)) return line;
  const pairs = node.items.map(
    ({ key, value }) => [isScalar(key) && key.value, linesOf(value, counter, key)] as const,
  );
  return [line, new Map(pairs)];
}

export function parseYaml(
  name: string,
  source: string,
  { keepsDigits, isUpload }: YamlOptions = {},
): ParsedYaml {
  // YAML counts a lone carriage return as a line end, but the parser does not.
  const text = source.replace(/\r(?!\n)/g, "\n");
  const counter = new LineCounter();
  const syntaxError = (offset: number, cause: string): UserError => {
    const { line } = counter.linePos(offset);
    return new UserError(`${name} line ${line}: ${cause}. ${remedyFor(text.split("\n")[line - 1] ?? "")}`);
  };
  if (isUpload) refuseManyValues(name, text);
  let document: Document;
  try {
    document = parseDocument(text, { lineCounter: counter, prettyErrors: false, merge: true });
  } catch (error) {
    // The parser runs out of stack in two ways: it throws, or it notes an error.
    throw error instanceof RangeError ? tooDeep(name) : error;
  }
  const [fault] = document.errors;
  if (document.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) throw tooDeep(name);
  if (fault?.code === "MULTIPLE_DOCS") {
    const { line } = counter.linePos(fault.pos[0]);
    throw new UserError(`${name} line ${line}: a second document begins at "---". Give each its own file.`);
  }
  if (fault) throw syntaxError(fault.pos[0], fault.message);

  visit(document, {
    // Stops long before this walk would exhaust the stack. The parents of a map's value include its pair.
    Collection: (_, __, parents) => {
      if (parents.length > 2 * LIMITS.jsonDepth + 1) throw tooDeep(name);
    },
    Pair: (_, { key }) => {
      // A bare {{ name }} is valid YAML, a map with a map for its key, but never what was meant.
      if (isCollection(key)) throw syntaxError(key.range?.[0] ?? 0, "this is not a valid key");
    },
    Scalar: (_, node, parents) => {
      if (typeof node.value !== "number" || String(node.value) === node.source) return;
      if (keepsDigits?.(parents.filter(isPair).map(({ key }) => String(key)))) node.value = node.source;
    },
  });
  let value: unknown;
  try {
    value = document.toJS();
  } catch (error) {
    throw new UserError(`${name}: ${messageOf(error)}.`);
  }
  if (isDeeperThan(value, LIMITS.jsonDepth)) throw tooDeep(name);
  return { value, lines: linesOf(document.contents, counter) };
}

/** A parsed YAML (or JSON) file that can say on which line each of its values stands. */
export class YamlFile {
  readonly name: string;
  readonly value: unknown;
  readonly #lines: Lines;

  static async read(path: string, options: YamlOptions = {}): Promise<YamlFile> {
    return new YamlFile(options.name ?? shownPath(path), await readText(path, options), options);
  }

  constructor(name: string, source: string | ParsedYaml, options?: YamlOptions) {
    const { value, lines } = typeof source === "string" ? parseYaml(name, source, options) : source;
    this.name = name;
    this.value = value;
    this.#lines = lines;
  }

  /** The line of a value, or of the nearest thing around it that the file has. */
  lineOf(path: Path): number {
    let lines = this.#lines;
    for (const key of path) {
      const within = typeof lines === "number" ? [] : lines[1];
      const inner = Array.isArray(within) ? within[Number(key)] : within.get(key);
      if (inner === undefined) break;
      lines = inner;
    }
    return typeof lines === "number" ? lines : lines[0];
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
}
