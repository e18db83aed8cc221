import Papa from "papaparse";
import { UserError } from "../../../shared/errors.ts";
import { isBlank, isRecord, mapStrings, textOf } from "../../../shared/values.ts";
import { YamlFile } from "../../base/yaml-file.ts";
import { escapePattern } from "../../checks/text/patterns.ts";
import { verbatim } from "./templates.ts";

/** An assertion of one test. */
export interface Assertion {
  value: unknown;
  threshold?: number;
  hasContext: boolean;
  /** Fills a template for this test. */
  render(source: unknown): string;
  /** The same as a suite's template, which goes on reading the case's columns where it can. */
  template(source: unknown): string;
  /** Inline code once it is filled, or a file as the suite names it. */
  code(): string;
}

/** A check's kind, its value and its options. */
export type Conversion = [kind: string, value: unknown, options?: object];
type Converter = (assertion: Assertion) => Conversion;

/** A check skips a case for which its value is blank, so white space is spelled as a pattern. */
function spelledOut(text: string): string {
  return verbatim(
    escapePattern(text).replace(/\s/g, (space) => `\\u${space.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
}

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

function text({ value, render, template }: Assertion): string {
  if (isBlank(render(value))) throw new UserError('this needs a "value" that is not blank');
  return template(value);
}

function texts(assertion: Assertion): string | string[] {
  const { value } = assertion;
  return Array.isArray(value) ? value.map((item) => text({ ...assertion, value: item })) : text(assertion);
}

/** A list, or a text with commas, in which double quotes keep an item whole. */
function list(assertion: Assertion): string[] {
  if (Array.isArray(assertion.value)) return [texts(assertion)].flat();
  const line = assertion.render(assertion.value).trim().replace(/,\s+"/g, ',"');
  const items = Papa.parse<string[]>(line, { delimiter: ",", newline: "\r" }).data.flat();
  return items.flatMap((item) => verbatim(item.trim()) || []);
}

function matching(kind: string, anchor: string, options: object): Converter {
  return (assertion) => {
    const wanted = assertion.render(assertion.value);
    if (wanted !== "" && isBlank(wanted)) return ["regex", anchor + spelledOut(wanted)];
    return [kind, text(assertion), options];
  };
}

function equals({ value, render, template }: Assertion): Conversion {
  // To `equals`, a list is a choice of answers.
  if (Array.isArray(value))
    return ["json_schema", { const: value.map((item) => (typeof item === "string" ? render(item) : item)) }];
  if (isRecord(value)) return ["equals", mapStrings(value, verbatim)];
  if (value === undefined) throw new UserError('this needs a "value"');
  const wanted = render(value);
  return isBlank(wanted)
    ? ["regex", `^${spelledOut(wanted)}$`]
    : ["equals", template(value), { trim: false }];
}

function schemaOf({ value, render }: Assertion): object | undefined {
  if (isBlank(value)) return undefined;
  const schema = typeof value === "string" ? new YamlFile("the schema", render(value)).value : value;
  if (!isRecord(schema)) throw new UserError("the value must be a JSON Schema");
  return { $schema: "http://json-schema.org/draft-07/schema#", ...schema };
}

function limit({ threshold }: Assertion): number {
  if (threshold === undefined) throw new UserError('this needs a "threshold"');
  return threshold;
}

function wordCount({ value, render }: Assertion): Conversion {
  const { min, max } = isRecord(value) ? value : { min: render(value), max: render(value) };
  const bounds = [
    ...(isBlank(min) ? [] : [{ min_words: Number(min) }]),
    ...(isBlank(max) ? [] : [{ max_words: Number(max) }]),
  ];
  if (bounds.length === 0) throw new UserError("the value must be a number, or have a min or a max");
  return ["group", bounds];
}

function graded(kind: string): Converter {
  return (assertion) => [kind, texts(assertion), { threshold: assertion.threshold }];
}

function code(kind: string): Converter {
  return (assertion) => [kind, assertion.code(), { threshold: assertion.threshold }];
}

/** promptfoo measures these by degrees. A judge's verdict is 1 or 0, so any threshold above 0 asks for a pass. */
function measured(kind: string, value: (assertion: Assertion) => unknown = () => true): Converter {
  return (assertion) => {
    if (kind !== "relevant" && !assertion.hasContext)
      throw new UserError('this needs a variable named "context"');
    return [kind, value(assertion), { threshold: assertion.threshold ?? 0 }];
  };
}

function rubric(usualThreshold?: number): Converter {
  return (assertion) => {
    const { value, threshold = usualThreshold } = assertion;
    const criteria = isRecord(value) ? verbatim(textOf(value)) : [texts(assertion)].flat().join("\n");
    return ["promptfoo_rubric", criteria, { threshold }];
  };
}

const factuality: Converter = (assertion) => [
  "judge",
  `Does not disagree with this reference on any fact, though it may say more or less: ${text(assertion)}`,
];

export const CONVERTERS: Record<string, Converter> = {
  equals,
  contains: matching("contains", "", { case_sensitive: true, trim: false }),
  icontains: matching("contains", "", { trim: false }),
  "starts-with": matching("starts_with", "^", { trim: false }),
  "contains-any": (assertion) => ["contains_any", list(assertion), { case_sensitive: true }],
  "contains-all": (assertion) => ["contains_all", list(assertion), { case_sensitive: true }],
  "icontains-any": (assertion) => ["contains_any", list(assertion)],
  "icontains-all": (assertion) => ["contains_all", list(assertion)],
  regex(assertion) {
    const pattern = assertion.render(assertion.value);
    if (pattern === "") throw new UserError('this needs a "value" that is not blank');
    if (!isPattern(pattern)) throw new UserError(`/${pattern}/ is not a valid pattern`);
    return ["regex", isBlank(pattern) ? spelledOut(pattern) : verbatim(pattern)];
  },
  "is-json"(assertion) {
    const schema = schemaOf(assertion);
    return schema ? ["json_schema", schema] : ["is_json", true];
  },
  "contains-json": (assertion) => ["contains_json", schemaOf(assertion) ?? true],
  "is-refusal": () => ["refusal", true],
  "word-count": wordCount,
  levenshtein: (assertion) => [
    "edit_distance",
    text(assertion),
    { max_edits: Math.floor(assertion.threshold ?? 5), trim: false },
  ],
  latency: (assertion) => ["max_latency_ms", limit(assertion)],
  cost: (assertion) => ["max_cost", limit(assertion)],
  similar: graded("similar"),
  "similar:cosine": graded("similar"),
  "rouge-n": graded("rouge"),
  bleu: graded("bleu"),
  javascript: code("promptfoo_javascript"),
  python: code("promptfoo_python"),
  "llm-rubric": rubric(),
  "g-eval": rubric(0.7),
  "model-graded-closedqa": (assertion) => ["judge", text(assertion)],
  factuality,
  "model-graded-factuality": factuality,
  "answer-relevance": measured("relevant"),
  "context-faithfulness": measured("grounded"),
  "context-relevance": measured("relevant_context"),
  "context-recall": measured(
    "judge",
    (assertion) => `Whatever the answer says, the context supports every part of this: ${text(assertion)}`,
  ),
};

/** promptfoo's other types. A CSV cell that starts with one must be refused, and not read as an exact answer. */
const UNSUPPORTED = `agent-rubric classifier contains-html contains-sql contains-xml conversation-relevance
  finish-reason gleu guardrails is-html is-sql is-valid-function-call is-valid-openai-function-call
  is-valid-openai-tools-call is-xml max-score meteor moderation perplexity perplexity-score pi ruby search-rubric
  select-best similar:dot similar:euclidean skill-used tool-call-f1 trace-error-spans trace-span-count
  trace-span-duration trajectory webhook`.split(/\s+/);

export function isAssertionType(type: string): boolean {
  return Object.hasOwn(CONVERTERS, type) || UNSUPPORTED.includes(type);
}
