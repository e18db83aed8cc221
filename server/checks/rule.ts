import type { CheckKey, NamedCheck } from "../../shared/checks/check.ts";
import type { CheckKind } from "../../shared/checks/check-kinds.ts";
import type { Score } from "../../shared/checks/score.ts";
import { clip } from "../../shared/values.ts";
import type { DefinitionScope } from "../base/definition-scope.ts";
import type { ModelCall } from "../models/types.ts";
import type { CheckCall, CheckSetup, Subject } from "./types.ts";

/** What a rule found, before any `not_` or threshold is applied. */
export interface Finding {
  holds: boolean;
  /** How far it holds, from 0 to 1, for a rule that has degrees. */
  value?: number;
  /** States what was found, in words that stay true when the check is inverted. */
  reason: string;
  /** There was nothing to check, which fails a check and its inverse alike. */
  missing?: boolean;
  /** The reason is a judge's or the user's own, so nothing is added to it. */
  verbatim?: boolean;
  /** `holds` allows for the threshold already, so the value cannot overrule it. */
  settled?: boolean;
  votes?: Score["votes"];
}

export type RuleCall = CheckCall & ModelCall;

/** Gives nothing where it skips the case, and throws where it cannot answer. */
export type Rule = (subject: Subject, call: RuleCall) => Finding | undefined | Promise<Finding | undefined>;

export interface RuleSetup extends CheckSetup {
  check: NamedCheck;
  key: CheckKey;
  inverted: boolean;
  /** The place of the check's value. */
  scope: DefinitionScope;
  /** The place of the check, and so of its other keys. */
  checkScope: DefinitionScope;
}

export type RuleMaker<Kind extends CheckKind> = (
  value: Exclude<NamedCheck[Kind], undefined>,
  setup: RuleSetup,
) => Rule | Promise<Rule>;

const QUOTED_LENGTH = 60;

/** A text as a reason shows it: short, and on one line. */
export function brief(text: string, length = QUOTED_LENGTH): string {
  return clip(text.slice(0, length * 4).replace(/\s*\n\s*/g, " "), length);
}

export function quote(text: string): string {
  return text === "" ? "nothing" : `"${brief(text)}"`;
}

const LISTED = 5;

/** `a, b or c`. */
export function listed(items: string[], word: "and" | "or"): string {
  const shown =
    items.length > LISTED ? [...items.slice(0, LISTED - 1), `${items.length - LISTED + 1} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${word} ${shown.at(-1)}`;
}

/** The finding of a rule that compares what it found with one or more accepted values. */
export function compared(holds: boolean, found: string, accepted: string[], inverted: boolean): Finding {
  if (holds) return { holds, reason: `found ${found}` };
  return { holds, reason: `found ${found}, ${inverted ? "not" : "expected"} ${listed(accepted, "or")}` };
}

/** The finding of a rule that measures by degrees. `measure` names the value, as in "word overlap". */
export function graded(
  measure: string,
  value: number,
  usualThreshold: number,
  { check }: RuleSetup,
): Finding {
  const threshold = check.threshold ?? usualThreshold;
  const holds = value >= threshold;
  // Rounded down, so that a value just short of the threshold never reads as equal to it.
  const shown = Math.floor(value * 100 + 1e-9) / 100;
  return { holds, value, reason: `${measure} is ${shown}, ${holds ? "at least" : "under"} ${threshold}` };
}

/**
 * The finding of a rule that wants every item of a list. Its inverse wants none of them, which is what people
 * mean by "did not call refund, cancel".
 */
export function everyOf(
  items: { label: string; found: boolean }[],
  [did, didNot]: [string, string],
  inverted: boolean,
): Finding {
  const found = items.filter((item) => item.found).map(({ label }) => label);
  const lacking = items.filter((item) => !item.found).map(({ label }) => label);
  const holds = inverted ? found.length > 0 : lacking.length === 0;
  const reason = holds ? `${did} ${listed(found, "and")}` : `${didNot} ${listed(lacking, "or")}`;
  return { holds, reason, value: found.length / items.length };
}
