import { UserError } from "../../../shared/errors.ts";
import { formatCount, plural } from "../../../shared/format.ts";
import { textOf } from "../../../shared/values.ts";
import { compileValue, isTemplated } from "../check-value.ts";
import { quote, type Rule, type RuleSetup } from "../rule.ts";
import { countWords } from "../text/words.ts";
import type { Subject } from "../types.ts";
import { toolCallsIn } from "./tools.ts";

interface Measure {
  of: (subject: Subject, setup: RuleSetup) => number;
  verb: string;
  show: (amount: number) => string;
}

function limitOf(value: unknown): number {
  const limit = Number(textOf(value));
  if (limit >= 0) return limit;
  throw new UserError(`A limit must be a plain number, such as 200, not ${quote(textOf(value))}.`);
}

function budget(
  side: "min" | "max",
  { of, verb, show }: Measure,
): (value: unknown, setup: RuleSetup) => Rule {
  return (value, setup) => {
    const filled = compileValue(value, setup.scope);
    if (!isTemplated(String(value))) setup.scope.attempt(() => limitOf(filled({})));
    return (subject) => {
      const given = filled(subject.variables);
      if (given === undefined) return undefined;
      const [amount, limit] = [of(subject, setup), limitOf(given)];
      const holds = side === "max" ? amount <= limit : amount >= limit;
      const broken = side === "max" ? "over the limit of" : "under the minimum of";
      return { holds, reason: `${verb} ${show(amount)}${holds ? "" : `, ${broken} ${show(limit)}`}` };
    };
  };
}

/** A budget that cannot be measured is an error, never a pass. */
function known(amount: number | null, message: string): number {
  if (amount === null) throw new UserError(message);
  return amount;
}

const characters: Measure = {
  of: ({ output }) => Array.from(textOf(output).trim()).length,
  verb: "has",
  show: (count) => plural(count, "character"),
};

const words: Measure = {
  of: ({ output }) => countWords(textOf(output)),
  verb: "has",
  show: (count) => plural(count, "word"),
};

export const BUDGETS = {
  min_length: budget("min", characters),
  max_length: budget("max", characters),
  min_words: budget("min", words),
  max_words: budget("max", words),
  max_latency_ms: budget("max", {
    of: ({ latencyMs }) => known(latencyMs, "The time that this answer took is not known."),
    verb: "took",
    show: (ms) => `${formatCount(ms)} ms`,
  }),
  max_cost: budget("max", {
    of: ({ cost }) =>
      known(cost, 'The cost of this answer is not known. Give the model\'s price under "prices".'),
    verb: "cost",
    show: (dollars) => `$${dollars.toLocaleString("en-US", { maximumSignificantDigits: 4 })}`,
  }),
  max_tool_calls: budget("max", {
    of: ({ steps }, { check }) => toolCallsIn(steps, check).length,
    verb: "made",
    show: (count) => plural(count, "tool call"),
  }),
};
