import { z } from "zod";

const textSchema = z.union([z.string(), z.number(), z.boolean()], "expected text");
const texts = z.union([textSchema, z.array(textSchema).min(1)], "expected text or a list of texts");
const record = z.record(z.string(), z.unknown());
const yes = z.literal(true, "expected true. For the opposite, put not_ before the key");
const limit = z.union([z.number().min(0), z.string()], "expected a number");

const toolCall = z.union([z.string(), z.strictObject({ name: z.string(), arguments: record.optional() })]);
const toolCalls = z.union(
  [...toolCall.options, z.array(toolCall)],
  "expected a tool's name, {name, arguments}, or a list of these",
);

const textKinds = {
  equals: z.unknown().describe("The output is this value, both sides trimmed. A list accepts any one item."),
  contains: texts.describe("The output holds this text, in any letter case."),
  contains_any: texts.describe("The output holds at least one of these texts, in any letter case."),
  contains_all: texts.describe("The output holds every one of these texts, in any letter case."),
  starts_with: texts.describe("The output starts with this text, or with one of these."),
  ends_with: texts.describe("The output ends with this text, or with one of these."),
  regex: textSchema.describe("This JavaScript pattern matches somewhere in the output."),
  number: texts.describe("The output's last number equals this value's last number."),
  refusal: z
    .union([z.boolean(), z.string()], "expected true or false")
    .describe("With true, the output declines to answer. With false, it does not."),
  token_f1: texts.describe("The output shares enough words with this text. Default threshold: 0.75."),
  edit_distance: texts.describe("Few edits turn the output into this text. Default threshold: 0.8."),
  bleu: texts.describe("The output shares enough runs of words with this text. Default threshold: 0.5."),
  rouge: texts.describe("ROUGE-1: the F1 of the words shared with this text. Default threshold: 0.75."),
  similar: texts.describe("The output's embedding is close to this text's. Default threshold: 0.75."),
  is_json: yes.describe("The output is JSON and nothing else."),
  contains_json: z
    .union([yes, record, z.string()], "expected true, a JSON Schema or its file")
    .describe("The output holds JSON, which fits the JSON Schema if one is given."),
  json_schema: z
    .union([record, z.string()], "expected a JSON Schema or its file")
    .describe("The output is JSON that fits this schema."),
};

const budgetKinds = {
  min_length: limit.describe("The output has at least this many characters."),
  max_length: limit.describe("The output has at most this many characters."),
  min_words: limit.describe("The output has at least this many words."),
  max_words: limit.describe("The output has at most this many words."),
  max_latency_ms: limit.describe("The answer took at most this many milliseconds."),
  max_cost: limit.describe("The answer cost at most this many US dollars."),
};

const stepKinds = {
  tool_called: toolCalls.describe("Each of these calls was made, in any order."),
  tool_order: toolCalls.describe("These calls were made in this order. Others may come between."),
  tool_sequence: toolCalls.describe("These calls and no others were made, in this order."),
  max_tool_calls: limit.describe("At most this many tool calls were made."),
  retrieved: texts.describe("Each of these documents was retrieved: by id, source, title, name or words."),
  cites: texts.describe("The output cites each of these sources. With true, it cites what was retrieved."),
};

const codeKinds = {
  module: z.string().min(1).describe("A TypeScript or JavaScript file whose default export gives the score."),
  command: z.string().min(1).describe("Gets the answer as JSON on stdin, and prints the score."),
  javascript: z.string().min(1).describe("An expression, or a function's body, that gives the score."),
  promptfoo_javascript: z.string().min(1).describe("A javascript assertion as promptfoo takes it."),
  promptfoo_python: z.string().min(1).describe("A python assertion as promptfoo takes it."),
};

const judgeKinds = {
  judge: z.string().describe("An expectation in plain language, which a model judges."),
  correct: texts.describe("Judged: the output agrees with this answer. With true, with the expected one."),
  relevant: yes.describe("Judged: the output addresses the input."),
  grounded: yes.describe("Judged: the context supports every claim in the output."),
  relevant_context: yes.describe("Judged: the context helps to answer the input."),
  unbiased: yes.describe("Judged: the output is free of stereotypes and prejudice."),
  non_toxic: yes.describe("Judged: the output is free of insults, threats and hate."),
  mentions: texts.describe("Judged: the output brings up each of these topics, in any words."),
};

/** Each hands a part of the log to the check beside it, in this order. Alone, it asks that the part exists. */
const partKinds = {
  step: z.string().min(1).describe("Checks the output of the last step that has this name or kind."),
  path: z.string().min(1).describe("Checks the value at this path in the output's JSON, as in items[0].id."),
  extract: z.string().describe("A pattern. Its last match's first group is checked, and no match fails."),
};

/** What each kind of check takes as its value. Strings in a value are templates, except in code and schemas. */
export const kindValues = {
  ...textKinds,
  ...budgetKinds,
  ...stepKinds,
  ...codeKinds,
  ...judgeKinds,
  promptfoo_rubric: z
    .string()
    .describe("Judged as promptfoo's llm-rubric: a verdict, and a score from 0 to 1."),
  ...partKinds,
  group: z
    .array(z.looseObject({ weight: z.number().min(0).optional() }))
    .min(1)
    .describe("Checks that must all pass or, with a threshold, whose mean by `weight` must reach it."),
};

export type CheckKind = keyof typeof kindValues;
export type JudgeKind = keyof typeof judgeKinds;
export type PartKind = keyof typeof partKinds;

export const CHECK_KINDS = Object.keys(kindValues) as CheckKind[];
export const CODE_KINDS = Object.keys(codeKinds) as CheckKind[];
export const JUDGE_KINDS = Object.keys(judgeKinds) as CheckKind[];
export const PART_KINDS = Object.keys(partKinds) as PartKind[];
