import type { NamedCheck } from "../../../shared/checks/check.ts";
import { UserError } from "../../../shared/errors.ts";
import type { Step } from "../../../shared/logs/step.ts";
import { isBlank, isRecord, textOf } from "../../../shared/values.ts";
import { tryParseJson } from "../../base/json.ts";
import type { ToolCall } from "../../models/types.ts";
import { compileValue, isStructured } from "../check-value.ts";
import { brief, everyOf, type Finding, listed, quote, type Rule, type RuleSetup } from "../rule.ts";

function parsed(value: unknown): unknown {
  return (typeof value === "string" ? tryParseJson(value) : undefined) ?? value;
}

function isCounted(name: string, { tools }: NamedCheck): boolean {
  return tools === undefined || [tools].flat().includes(name);
}

export function toolCallsIn(steps: Step[], check: NamedCheck): ToolCall[] {
  const counted = steps.filter(({ kind, name }) => kind === "tool" && isCounted(name, check));
  return counted.map(({ name, input }) => ({ name, arguments: parsed(input) ?? {} }));
}

/** Data sets spell an expected call in several ways. */
function expectedCall(item: unknown): ToolCall {
  if (typeof item === "string") return { name: item.trim(), arguments: undefined };
  const call = isRecord(item) && isRecord(item.function) ? item.function : item;
  if (!isRecord(call) || typeof call.name !== "string") {
    throw new UserError(
      `${quote(textOf(item))} is not a tool call. Write a tool's name, or {name, arguments}.`,
    );
  }
  return { name: call.name, arguments: parsed(call.arguments ?? call.args ?? call.kwargs ?? call.input) };
}

/** Single values compare as text, as a CSV file's 5 is "5". */
function fits(wanted: unknown, given: unknown, exact: boolean): boolean {
  if (Array.isArray(wanted)) {
    if (!Array.isArray(given) || given.length !== wanted.length) return false;
    return wanted.every((item, index) => fits(item, given[index], exact));
  }
  if (!isRecord(wanted)) return !isStructured(given) && String(wanted) === String(given);
  if (!isRecord(given) || (exact && Object.keys(given).length !== Object.keys(wanted).length)) return false;
  return Object.keys(wanted).every(
    (key) => Object.hasOwn(given, key) && fits(wanted[key], given[key], exact),
  );
}

interface Calls {
  expected: ToolCall[];
  made: ToolCall[];
  matches: (expected: ToolCall, made: ToolCall) => boolean;
  inverted: boolean;
}

function show({ name, arguments: given }: ToolCall): string {
  return given === undefined ? name : `${name} ${brief(textOf(given), 100)}`;
}

function toolRule(judge: (calls: Calls) => Finding): (value: unknown, setup: RuleSetup) => Rule {
  return (value, { check, scope, inverted }) => {
    const filled = compileValue(value, scope);
    const { match_arguments: mode = "listed" } = check;
    const matches: Calls["matches"] = (expected, made) =>
      expected.name === made.name &&
      (expected.arguments === undefined || fits(expected.arguments, made.arguments, mode === "exact"));

    return ({ steps, variables }) => {
      const given = parsed(filled(variables));
      // An empty list is not blank: it expects no calls.
      if (given === undefined) return undefined;
      const items = typeof given === "string" ? given.split(",") : [given].flat(2);
      const named = items.filter((item) => !isBlank(item));
      if (named.length === 0 && items.length > 0) return undefined;
      const expected = named
        .map(expectedCall)
        .filter(({ name }) => isCounted(name, check))
        .map((call) => (mode === "none" ? { ...call, arguments: undefined } : call));
      return judge({ expected, made: toolCallsIn(steps, check), matches, inverted });
    };
  };
}

/** Which expected calls can each have a call of their own. An earlier one gives way where it has a choice. */
function paired({ expected, made, matches }: Calls): boolean[] {
  const takenBy = new Map<ToolCall, ToolCall>();
  const place = (wanted: ToolCall, tried: Set<ToolCall>): boolean =>
    made.some((call) => {
      if (tried.has(call) || !matches(wanted, call)) return false;
      const rival = takenBy.get(call);
      tried.add(call);
      if (rival && !place(rival, tried)) return false;
      takenBy.set(call, wanted);
      return true;
    });
  return expected.map((wanted) => place(wanted, new Set()));
}

export const toolCalled = toolRule((calls) => {
  const { expected, made, matches, inverted } = calls;
  if (expected.length === 0) return { holds: !inverted, reason: "no call was named" };
  const found = paired(calls);
  const items = expected.map((call, index) => ({ label: show(call), found: found[index] === true }));
  const finding = everyOf(items, ["called", "did not call"], inverted);
  const lacking = expected[found.indexOf(false)];
  if (inverted || !lacking) return finding;

  if (made.some((call) => matches(lacking, call)))
    return { ...finding, reason: `${finding.reason} often enough` };
  const namesake = made.findLast(({ name }) => name === lacking.name);
  const instead = namesake ? show(namesake) : listed([...new Set(made.map(({ name }) => name))], "and");
  return { ...finding, reason: `${finding.reason}; it called ${instead || "no tool"}` };
});

function sequenceOf(calls: ToolCall[]): string {
  return calls.length === 0 ? "no tool" : brief(calls.map(({ name }) => name).join(", then "), 200);
}

export const toolOrder = toolRule(({ expected, made, matches }) => {
  let reached = 0;
  for (const call of made) if (expected[reached] && matches(expected[reached] as ToolCall, call)) reached++;
  const [previous, lacking] = [expected[reached - 1], expected[reached]];
  if (!lacking)
    return { holds: true, reason: previous ? `called ${sequenceOf(expected)}` : "no call was named" };
  const reason = `did not call ${show(lacking)}${previous ? ` after ${previous.name}` : ""}`;
  return { holds: false, value: reached / expected.length, reason };
});

export const toolSequence = toolRule(({ expected, made, matches }) => {
  for (let index = 0; index < Math.max(expected.length, made.length); index++) {
    const [wanted, call] = [expected[index], made[index]];
    if (wanted && call && matches(wanted, call)) continue;
    const found = call
      ? `call ${index + 1} was ${call.name === wanted?.name ? show(call) : call.name}`
      : `call ${index + 1} was not made`;
    return { holds: false, reason: `${found}, expected ${wanted ? show(wanted) : "no such call"}` };
  }
  return { holds: true, reason: `called ${sequenceOf(made)}` };
});
