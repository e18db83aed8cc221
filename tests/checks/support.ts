import { DefinitionScope } from "../../server/base/definition-scope.ts";
import { describeProblem, validate } from "../../server/base/schema-problems.ts";
import { compileChecks } from "../../server/checks/compile.ts";
import { scoreAll } from "../../server/checks/scoring.ts";
import { checkListSchema, nameChecks } from "../../shared/checks/check.ts";
import { UserError } from "../../shared/errors.ts";

const locate = (problem) => new UserError(describeProblem(problem));

/** Validates and compiles checks as a suite's are. */
export async function compile(definitions, { variables, ...setup } = {}) {
  const { data, problems } = validate(checkListSchema, definitions);
  if (problems) throw locate(problems[0]);
  const scope = new DefinitionScope({ variables, locate });
  return compileChecks(nameChecks(data), { scope, providers: () => undefined, ...setup });
}

export function scoreWith(
  checks,
  output,
  { steps = [], latencyMs = null, cost = null, models, ...columns } = {},
) {
  const variables = { id: "case", input: "question", expected: null, ...columns };
  const call = { signal: new AbortController().signal, timeoutMs: 10_000, retries: 0, repeat: 0, models };
  return scoreAll(checks, { variables, output, steps, latencyMs, cost }, call);
}

/** One check's score of one output, as "pass: reason", "fail: reason", "error: reason" or "skip". */
export async function verdict(definition, output, given) {
  const [score] = await scoreWith(await compile([definition]), output, given);
  if (!score) return "skip";
  return `${score.error ? "error" : score.passed ? "pass" : "fail"}: ${score.reason}`;
}
