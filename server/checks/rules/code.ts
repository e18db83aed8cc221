import { statSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { textOf } from "../../../shared/values.ts";
import { withTimeout } from "../../base/calls.ts";
import { runShell } from "../../base/shell.ts";
import { importUserModule } from "../../base/user-module.ts";
import { compileValue } from "../check-value.ts";
import { type Finding, graded, quote, type Rule, type RuleMaker, type RuleSetup } from "../rule.ts";
import type { Subject } from "../types.ts";

/** What a check's code is given. */
interface Answer extends Subject {
  input: unknown;
  expected: unknown;
  options: unknown;
}

type Code = (answer: Answer, context: { signal: AbortSignal }) => unknown;

const resultSchema = z.object({
  passed: z.boolean().optional(),
  pass: z.boolean().optional(),
  value: z.number().optional(),
  score: z.number().optional(),
  reason: z.string().nullish(),
});

/** Names the code, as a list of results shows a reason without the name of its check. */
export function gaveWords(holds: boolean, { check, key }: RuleSetup): string {
  return `${quote(textOf(check[key]).trim())} gave ${holds}`;
}

function findingOf(result: unknown, setup: RuleSetup): Finding | undefined {
  // Only null skips. Undefined is a forgotten `return`, which must not switch the check off.
  if (result === null) return undefined;
  const spelledOut =
    typeof result === "boolean"
      ? { passed: result }
      : typeof result === "number"
        ? { value: result }
        : result;
  const { data } = resultSchema.safeParse(spelledOut);
  const [holds, value] = [data?.passed ?? data?.pass, data?.value ?? data?.score];
  const own = data?.reason ? { reason: data.reason, verbatim: true } : {};
  // A threshold overrules the code's own verdict, so the reason must not quote that.
  const goesByValue = value !== undefined && setup.check.threshold !== undefined;
  if (holds !== undefined && !goesByValue) return { holds, value, reason: gaveWords(holds, setup), ...own };
  if (value !== undefined) return { ...graded("the score", value, 0.5, setup), ...own };
  throw new UserError(
    `The check's code gave ${quote(typeof result === "number" ? String(result) : textOf(result))}. ` +
      "It must give true, false, a number, {passed, value, reason}, or null to skip the case.",
  );
}

export function suiteFolder({ folder, scope }: RuleSetup): string {
  if (folder !== undefined) return folder;
  throw scope.error(
    "a stored case may run no code, nor may a request. Put this check in the suite, and limit it with `only`",
  );
}

function codeRule(code: Code, setup: RuleSetup): Rule {
  const options = compileValue(setup.check.with, setup.checkScope.at("with"));
  return async (subject, call) => {
    const { variables } = subject;
    // A copy, so that the code cannot change what is stored or what the next check sees.
    const answer = structuredClone({
      ...subject,
      input: variables.input,
      expected: variables.expected,
      options: options(variables),
    });
    return findingOf(await withTimeout(call, async (signal) => code(answer, { signal })), setup);
  };
}

/** Many cases may name the same file, and compiling TypeScript is slow. An edit loads it afresh. */
const modules = new Map<string, Promise<Record<string, unknown>>>();

export const moduleCheck: RuleMaker<"module"> = async (file, setup) => {
  const path = resolve(suiteFolder(setup), file);
  const key = `${path} ${statSync(path, { throwIfNoEntry: false })?.mtimeMs}`;
  const loading = modules.get(key) ?? importUserModule(path);
  modules.set(key, loading);
  const exports = await loading.catch((error: unknown) => {
    modules.delete(key);
    throw setup.scope.error(messageOf(error));
  });
  return codeRule(exports.default as Code, setup);
};

const PYTHON_WORDS = new Map(Object.entries({ True: "true", False: "false", None: "null" }));

export const commandCheck: RuleMaker<"command"> = (source, setup) => {
  const cwd = suiteFolder(setup);
  return codeRule(async (answer, { signal }) => {
    const printed = (await runShell(source, { cwd, stdin: JSON.stringify(answer), signal })).trim();
    try {
      return JSON.parse(PYTHON_WORDS.get(printed) ?? printed);
    } catch {
      return printed;
    }
  }, setup);
};

const ANSWER_FIELDS = "{ output, input, expected, variables, steps, latencyMs, cost, options }";

export const javascriptCheck: RuleMaker<"javascript"> = (source, setup) => {
  suiteFolder(setup);
  const define = (body: string): Code => new Function(`return async (${ANSWER_FIELDS}) => ${body}`)();
  const isBody = /\breturn\b/.test(source);
  let fault: unknown;
  // An expression may hold a `return` too, in a function of its own, so only parsing tells the two apart.
  for (const body of [`(${source.trim().replace(/;$/, "")}\n)`, ...(isBody ? [`{{${source}\n}}`] : [])]) {
    try {
      return codeRule(define(body), setup);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      fault = error;
    }
  }
  throw setup.scope.error(`${messageOf(fault)}. Write one expression, or statements that end in a return`);
};
