import type { CheckKey, CheckKind, NamedCheck } from "../../shared/check.ts";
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
