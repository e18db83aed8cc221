import {
  askingKeys,
  type CheckDefinition,
  isJudge,
  judgeKindOf,
  kindOfKey,
  withMembers,
} from "../../../shared/checks/check.ts";
import { type CheckKind, CODE_KINDS } from "../../../shared/checks/check-kinds.ts";
import { isBlank, mapStrings } from "../../../shared/values.ts";
import { Template, variable } from "../../base/template.ts";
import { isTemplated } from "../../checks/check-value.ts";
import { CRITERIA } from "../../checks/judges/criteria.ts";
import { contextOf } from "../../checks/judges/judge.ts";
import type { Subject } from "../../checks/types.ts";
import { answerOf } from "../../feedback/promotion/conversation.ts";
import type { StoredLog } from "../../logs/logs.ts";
import type { CheckSource } from "../tables.ts";

// What a check needs of a case, and whether a production log has it.

function kindsIn(check: CheckDefinition): string[] {
  return withMembers(check).flatMap(askingKeys).map(kindOfKey);
}

export function callsModel(check: CheckDefinition): boolean {
  return isJudge(check) || kindsIn(check).includes("similar");
}

export function mayBeSlow(check: CheckDefinition): boolean {
  return callsModel(check) || CODE_KINDS.some((kind) => kindsIn(check).includes(kind));
}

/** The variables that its templates read or, with `needed`, cannot do without. */
export function variablesRead(check: CheckDefinition, { needed = false } = {}): string[] {
  const names = new Set<string>();
  mapStrings(check, (text, path) => {
    if (!isTemplated(text) || path.includes("examples") || path[0] === "name") return;
    if (needed && /\|\s*default\b/.test(text)) return;
    try {
      for (const name of new Template(text).names) names.add(name);
    } catch {
      // Compiling the check reports a broken template, and code is none.
    }
  });
  return [...names];
}

/** Why no production log could ever be scored by this check, if none could. */
export function unfitness({ definition, names }: CheckSource): string | undefined {
  if ("function" in definition) return "it is a function in an SDK's process. Send its scores with the logs";
  if (definition.only) return 'its "only" picks cases. Use a check without it, and a filter';
  const expected = ["expected", names?.expected?.toLowerCase()];
  const needsExpected =
    variablesRead(definition, { needed: true }).some((name) => expected.includes(name.toLowerCase())) ||
    withMembers(definition).some(
      (one) =>
        one.correct === true || one.not_correct === true || /\bexpected\b/.test(String(one.javascript ?? "")),
    );
  return needsExpected ? "it needs an expected answer, and production logs have none" : undefined;
}

export function subjectOf(log: StoredLog, { names }: CheckSource): Subject {
  const { id, input, steps, latencyMs, cost } = log;
  const variables = {
    ...(names?.input && { [names.input]: input }),
    ...log.variables,
    id,
    input,
    expected: null,
  };
  return { variables, output: answerOf(log), steps, latencyMs, cost };
}

/** Code is handed the steps too, so it decides for itself. */
const NEED_NO_ANSWER: CheckKind[] = [
  ...(["tool_called", "tool_order", "tool_sequence", "max_tool_calls", "retrieved"] as const),
  ...(["max_latency_ms", "max_cost", "relevant_context", "group"] as const),
  ...CODE_KINDS,
];

function kindsOnAnswer(check: CheckDefinition): CheckKind[] {
  const kinds = withMembers(check).flatMap((one) => (one.step ? [] : askingKeys(one).map(kindOfKey)));
  return kinds.filter((kind) => !NEED_NO_ANSWER.includes(kind));
}

/** An empty answer is the app's fault, unless the model has asked for a tool and will answer in a later log. */
function lackOfAnswer({ output, steps }: Subject, kinds: CheckKind[]): string | undefined {
  if (kinds.length === 0 || !isBlank(output)) return undefined;
  const last = steps.at(-1);
  if (last?.kind === "tool" && (last.output ?? last.error ?? null) === null) {
    // A judge is shown the call, and its user's own wording may be about that.
    const isJudged = kinds.every((kind) => kind === "judge");
    return isJudged ? undefined : "The model asked for a tool, and has not answered yet.";
  }
  return output === null ? "The log has no output." : undefined;
}

/** Gives the function that says what a log lacks for this check, if anything. */
export function lackFinder(check: CheckDefinition): (subject: Subject) => string | undefined {
  const [names, kinds] = [variablesRead(check, { needed: true }), kindsIn(check)];
  const needsContext = withMembers(check).some((one) => {
    const kind = judgeKindOf(one);
    return kind && CRITERIA[kind].needs === "context" && one.context === undefined;
  });
  const onAnswer = kindsOnAnswer(check);
  return (subject) => {
    const missing = names.find((name) => variable(subject.variables, name) === undefined);
    if (missing !== undefined) return `The log has no variable "${missing}".`;
    if (needsContext && isBlank(contextOf(subject)))
      return "The log has no retrieval, tool result or context.";
    if (kinds.includes("max_cost") && subject.cost === null) return "The log has no cost.";
    if (kinds.includes("max_latency_ms") && subject.latencyMs === null) return "The log has no latency.";
    return lackOfAnswer(subject, onAnswer);
  };
}
