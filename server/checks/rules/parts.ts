import type { NamedCheck } from "../../../shared/checks/check.ts";
import { PART_KINDS, type PartKind } from "../../../shared/checks/check-kinds.ts";
import type { Step } from "../../../shared/logs/step.ts";
import { contentText } from "../../../shared/messages.ts";
import { isRecord, textOf, valueAt } from "../../../shared/values.ts";
import type { DefinitionScope } from "../../base/definition-scope.ts";
import { embeddedJson } from "../../base/embedded-json.ts";
import { compileTexts } from "../check-value.ts";
import { quote, type Rule, type RuleMaker, type RuleSetup } from "../rule.ts";
import { compilePatterns, lastCapture, noMatch } from "../text/patterns.ts";
import type { Subject } from "../types.ts";

/** The part to check, or why there is none. Undefined where the case is skipped. */
type Picker = (subject: Subject) => { part: unknown } | { lack: string } | undefined;

function outputOfStep({ kind, output }: Step): unknown {
  return kind === "model" && isRecord(output) && isRecord(output.message)
    ? contentText(output.message.content)
    : output;
}

const PICKERS: Record<PartKind, (source: string, setup: Pick<RuleSetup, "check" | "scope">) => Picker> = {
  step(source, { scope }) {
    const names = compileTexts(source, scope);
    return ({ steps, variables }) => {
      const [name] = names(variables);
      if (name === undefined) return undefined;
      const step =
        steps.findLast((step) => step.name === name) ?? steps.findLast(({ kind }) => kind === name);
      if (!step) return { lack: `there was no step ${quote(name)}` };
      return step.error
        ? { lack: `the step ${quote(name)} failed: ${step.error}` }
        : { part: outputOfStep(step) };
    };
  },

  path(source, { scope }) {
    const paths = compileTexts(source, scope);
    return ({ output, variables }) => {
      const [path] = paths(variables);
      if (path === undefined) return undefined;
      const values = typeof output === "string" ? embeddedJson(output).map(({ value }) => value) : [output];
      const parts = values.map((value) => valueAt(value, path.replace(/^\$(?=[.[])/, "")));
      const part = parts.findLast((found) => found !== undefined);
      if (part !== undefined) return { part };
      return { lack: values.length > 0 ? `has nothing at ${path}` : "holds no JSON" };
    };
  },

  extract(source, { check, scope }) {
    const patterns = compilePatterns(source, scope, check.case_sensitive);
    return ({ output, variables }) => {
      const tried = patterns(variables);
      if (tried.length === 0) return undefined;
      const part = tried
        .map((pattern) => lastCapture(pattern, textOf(output)))
        .find((found) => found !== undefined);
      return part === undefined ? { lack: noMatch(tried) } : { part };
    };
  },
};

/** Hands `rule` a part of the log in place of the output. Without that part, the check fails either way. */
export function onPart(kind: PartKind, source: string, rule: Rule, setup: RuleSetup): Rule {
  const pick = PICKERS[kind](source, { ...setup, scope: setup.checkScope.at(kind) });
  return (subject, call) => {
    const picked = pick(subject);
    if (picked && "part" in picked) return rule({ ...subject, output: picked.part }, call);
    return picked && { holds: false, reason: picked.lack, missing: true };
  };
}

/** The subject as the check's rule gets it. Nothing where a part is missing. */
export function narrowed(check: NamedCheck, whole: Subject, scope: DefinitionScope): Subject | undefined {
  let subject = whole;
  for (const kind of PART_KINDS) {
    const source = check[kind];
    if (source === undefined) continue;
    const picked = PICKERS[kind](source, { check, scope })(subject);
    if (!picked || !("part" in picked)) return undefined;
    subject = { ...subject, output: picked.part };
  }
  return subject;
}

export function hasPart(kind: PartKind): RuleMaker<PartKind> {
  return (source, setup) => {
    const pick = PICKERS[kind](source, setup);
    return (subject) => {
      const picked = pick(subject);
      if (picked && "part" in picked) return { holds: true, reason: `found ${quote(textOf(picked.part))}` };
      return picked && { holds: false, reason: picked.lack };
    };
  };
}
