import type { CheckKind } from "../../shared/checks/check-kinds.ts";
import { judging } from "./judges/judge.ts";
import { rubric } from "./judges/rubric.ts";
import type { RuleMaker } from "./rule.ts";
import { bleu, rouge } from "./rules/bleu.ts";
import { BUDGETS } from "./rules/budgets.ts";
import { editDistance, similar, tokenF1 } from "./rules/closeness.ts";
import { commandCheck, javascriptCheck, moduleCheck } from "./rules/code.ts";
import { group } from "./rules/group.ts";
import { containsJson, isJson, jsonSchema } from "./rules/json.ts";
import { number } from "./rules/number.ts";
import { hasPart } from "./rules/parts.ts";
import { refusal } from "./rules/refusal.ts";
import { promptfooCode } from "./rules/scripts.ts";
import { cites, retrieved } from "./rules/sources.ts";
import { contains, containsAll, containsAny, endsWith, equals, regex, startsWith } from "./rules/text.ts";
import { toolCalled, toolOrder, toolSequence } from "./rules/tools.ts";

export const MAKERS: { [Kind in CheckKind]: RuleMaker<Kind> } = {
  equals,
  contains,
  contains_any: containsAny,
  contains_all: containsAll,
  starts_with: startsWith,
  ends_with: endsWith,
  regex,
  number,
  refusal,
  token_f1: tokenF1,
  edit_distance: editDistance,
  bleu,
  rouge,
  similar,
  is_json: isJson,
  contains_json: containsJson,
  json_schema: jsonSchema,
  ...BUDGETS,
  tool_called: toolCalled,
  tool_order: toolOrder,
  tool_sequence: toolSequence,
  retrieved,
  cites,
  module: moduleCheck,
  command: commandCheck,
  javascript: javascriptCheck,
  promptfoo_javascript: promptfooCode("javascript"),
  promptfoo_python: promptfooCode("python"),
  judge: judging("judge"),
  correct: judging("correct"),
  relevant: judging("relevant"),
  grounded: judging("grounded"),
  relevant_context: judging("relevant_context"),
  unbiased: judging("unbiased"),
  non_toxic: judging("non_toxic"),
  mentions: judging("mentions"),
  promptfoo_rubric: rubric,
  step: hasPart("step"),
  path: hasPart("path"),
  extract: hasPart("extract"),
  group,
};
