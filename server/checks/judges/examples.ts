import {
  type CheckDefinition,
  judgeKindOf,
  type NamedCheck,
  withMembers,
} from "../../../shared/checks/check.ts";
import { PART_KINDS } from "../../../shared/checks/check-kinds.ts";
import type { JudgeExample } from "../../../shared/checks/judge.ts";
import { canonicalJson, isBlank, textOf } from "../../../shared/values.ts";
import type { DefinitionScope } from "../../base/definition-scope.ts";
import { tryParseJson } from "../../base/json.ts";
import { compileTexts, compileValue } from "../check-value.ts";
import { narrowed } from "../rules/parts.ts";
import type { Subject } from "../types.ts";
import { CRITERIA, type Section } from "./criteria.ts";
import { answerOf, contextOf, inputOf } from "./judge.ts";

type Answer = { input: unknown; output: unknown };

/** Spacing, the order of keys and the quotes around a number do not survive being typed into a suite. */
function plain(value: unknown): string {
  const parsed = typeof value === "string" && /^\s*[[{]/.test(value) ? (tryParseJson(value) ?? value) : value;
  const text = typeof parsed === "object" && parsed !== null ? canonicalJson(parsed) : textOf(parsed);
  return text.replace(/\s+/g, " ").trim();
}

/**
 * Tells whether an answer is among the check's examples, by what the judge sees of both. It errs towards yes,
 * as an example that slipped through would flatter the judge. Nothing for a check without examples.
 */
export function exampleMatcher(check: CheckDefinition): ((answer: Answer) => boolean) | undefined {
  const shown = withMembers(check).flatMap((judge) => {
    const kind = judgeKindOf(judge);
    if (!kind) return [];
    const { sees } = CRITERIA[kind];
    const reshapes = [check, judge].some((one) => [...PART_KINDS, "transform"].some((key) => key in one));
    return (judge.examples ?? []).map(({ input, output }) => ({
      input: isBlank(input) ? undefined : plain(input),
      output: plain(output),
      seesInput: sees.includes("input"),
      seesWholeOutput: sees.includes("output") && !reshapes,
    }));
  });
  if (shown.length === 0) return undefined;
  return (answer) => {
    const [input, output] = [plain(answer.input), plain(answer.output)];
    return shown.some((example) => {
      // An answer without words is shown as its tool calls, which its output does not hold.
      if (!example.seesWholeOutput || output === "")
        return example.input === undefined ? output.includes(example.output) : example.input === input;
      return example.output === output && (!example.seesInput || (example.input ?? input) === input);
    });
  };
}

/** An answer as this judge sees it, without a verdict. Nothing where it lacks the part that the check looks at. */
export function exampleOf(
  check: NamedCheck,
  subject: Subject,
  scope: DefinitionScope,
): Omit<JudgeExample, "verdict" | "reason"> | undefined {
  const seen = narrowed(check, subject, scope);
  const kind = judgeKindOf(check);
  if (!seen || !kind) return undefined;
  const { sees } = CRITERIA[kind];
  const { variables } = seen;
  const isOwnAnswer = kind === "correct" && (check.correct ?? check.not_correct) !== true;
  const sections = {
    // Even where the judge is not shown it, the input tells which review this is.
    input: inputOf(seen),
    expected: isOwnAnswer
      ? compileTexts(check.correct ?? check.not_correct, scope)(variables).join("\nor\n")
      : variables.expected,
    context: check.context === undefined ? contextOf(seen) : compileValue(check.context, scope)(variables),
  };
  const shown = Object.entries(sections).filter(
    ([name, value]) => !isBlank(value) && (name === "input" || sees.includes(name as Section)),
  );
  return { ...Object.fromEntries(shown), output: answerOf(seen) ?? "" };
}
