import type { JudgeKind } from "../../../shared/checks/check-kinds.ts";
import type { JudgeExample } from "../../../shared/checks/judge.ts";
import type { Attachment } from "../../../shared/datasets/attachment.ts";
import { UserError } from "../../../shared/errors.ts";
import { isMessages } from "../../../shared/messages.ts";
import { isBlank, textOf } from "../../../shared/values.ts";
import { attachmentsIn } from "../../apps/attachments.ts";
import { partsOf } from "../../apps/model/attachments.ts";
import { promptOf } from "../../base/scripts.ts";
import { variable } from "../../base/template.ts";
import { compileTexts, compileValue } from "../check-value.ts";
import type { Finding, RuleMaker, RuleSetup } from "../rule.ts";
import type { Subject } from "../types.ts";
import { CRITERIA } from "./criteria.ts";
import { compilePanel } from "./panel.ts";
import { evidenceOf, judgeMessages } from "./prompt.ts";
import type { Verdict } from "./verdict.ts";
import { WORKED_EXAMPLES } from "./worked-examples.ts";

/** What the app had to go on: its retrievals and tool results, or else the case's `context` column. */
export function contextOf({ steps, variables }: Subject): unknown {
  const sources = steps.filter(
    ({ kind, output }) => kind === "retrieval" || (kind === "tool" && output !== undefined),
  );
  if (sources.length === 0) return variable(variables, "context");
  return sources.flatMap(({ kind, name, output }) =>
    kind === "tool" ? { name, text: textOf(output) } : output,
  );
}

/** A case that has only other columns is known to the judge by the prompt that they filled. */
export function inputOf({ history = [], steps, variables: { input } }: Subject): unknown {
  if (history.length === 0) return input ?? promptOf(steps);
  return [...history, ...(isMessages(input) ? input : [{ role: "user", content: textOf(input) }])];
}

/** An answer that is only a call of a tool has no words, so the judge is shown the call. */
export function answerOf({ output, steps }: Subject): unknown {
  if (!isBlank(output)) return output;
  const calls = steps.filter(({ kind }) => kind === "tool");
  return calls.map(({ name, input }) => `(calls the tool ${name} with ${textOf(input)})`).join("\n");
}

function withFilesNamed(context: unknown, files: Attachment[]): unknown {
  const named = files.map(({ name }) => ({ name, text: "All of this file, which is attached above." }));
  return named.length > 0 ? [context ?? [], named].flat() : context;
}

function findingOf(verdicts: Verdict[], { check, inverted }: RuleSetup): Finding {
  const holding = verdicts.filter(({ passed }) => passed).length;
  const holds = holding / verdicts.length >= (check.threshold ?? 0.5);
  const { reason } = verdicts.find(({ passed }) => passed === holds) ?? (verdicts[0] as Verdict);
  const finding = { holds, value: holding / verdicts.length, reason, verbatim: true };
  if (verdicts.length === 1) return finding;
  const pass = inverted ? verdicts.length - holding : holding;
  const votes = { pass, fail: verdicts.length - pass };
  const split = votes.pass > 0 && votes.fail > 0 ? `Split vote, ${pass} of ${verdicts.length} to pass. ` : "";
  return { ...finding, votes, reason: split + reason };
}

export function judging(kind: JudgeKind): RuleMaker<JudgeKind> {
  const { sees, needs, task, inverseTask } = CRITERIA[kind];
  return (value, setup) => {
    const { check, scope, checkScope, inverted } = setup;
    if (value === false) throw scope.error(`expected text. For the opposite, write not_${kind}`);
    const texts = compileTexts(kind === "correct" && value === true ? "{{ expected }}" : value, scope);
    const ownContext =
      check.context === undefined ? undefined : compileValue(check.context, checkScope.at("context"));
    const panel = compilePanel(setup);
    const seesFiles = sees.includes("input") && (check.attachments ?? setup.judge?.attachments ?? true);

    const asksInverse = inverted && inverseTask !== undefined;
    // An example gives the check's verdict, and a judge that is asked the plain question must give the other.
    const reviewed = (check.examples ?? []).map(
      (example): JudgeExample =>
        inverted && !asksInverse
          ? { ...example, verdict: example.verdict === "pass" ? "fail" : "pass" }
          : example,
    );
    const examples = [...WORKED_EXAMPLES[asksInverse ? "not_mentions" : kind], ...reviewed];
    const instructions = { task: asksInverse ? inverseTask : task, sees, examples };

    return async (subject, call) => {
      const { variables } = subject;
      const items = texts(variables);
      const contents = seesFiles ? call.attachments : undefined;
      const files = contents ? attachmentsIn(variables).filter(({ selected }) => selected) : [];
      const retrieved = ownContext ? ownContext(variables) : contextOf(subject);
      // An answer may rest on the user's own file as well as on what the app found.
      const context = kind === "grounded" && !ownContext ? withFilesNamed(retrieved, files) : retrieved;
      if (items.length === 0) return undefined;
      if (needs === "context" && context === undefined && !ownContext) {
        throw new UserError(
          'There is no context to judge by, as nothing was retrieved. Give the check a "context".',
        );
      }
      if (needs === "context" && isBlank(context)) return undefined;

      // An `expected` that is the expectation itself describes an answer, and must not be shown as one.
      const reference = items.includes(textOf(variables.expected)) ? undefined : variables.expected;
      const expected = needs === "expected" ? items.join("\nor\n") : reference;
      const evidence = evidenceOf(sees, {
        input: inputOf(subject),
        context,
        expected,
        output: answerOf(subject),
      });
      const list = items.length > 1 ? items.map((item) => `- ${item}`).join("\n") : items.join("");
      const graded = [...evidence.map(([, text]) => text), ...files.map(({ text }) => text ?? "")].join("\n");
      const messages = judgeMessages(instructions, list.trim(), evidence);
      const parts = contents && (await partsOf(files, messages.slice(-1), contents));
      const verdicts = await panel({ messages, parts, graded }, call);
      const held = verdicts.map(({ passed, reason }) => ({ passed: passed !== asksInverse, reason }));
      return findingOf(held, setup);
    };
  };
}
