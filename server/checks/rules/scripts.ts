import { z } from "zod";
import { UserError } from "../../../shared/errors.ts";
import { textOf } from "../../../shared/values.ts";
import { compileScript, compileTransform } from "../../base/scripts.ts";
import { type Finding, graded, quote, type Rule, type RuleMaker, type RuleSetup } from "../rule.ts";
import { gaveWords, suiteFolder } from "./code.ts";

const gradingSchema = z.object({
  pass: z.boolean().optional(),
  pass_: z.boolean().optional(),
  score: z.number().nullish(),
  reason: z.string().nullish(),
});

function findingOf(result: unknown, setup: RuleSetup): Finding {
  if (typeof result === "boolean") return { holds: result, settled: true, reason: gaveWords(result, setup) };
  if (typeof result === "number" && Number.isFinite(result)) {
    if (setup.check.threshold !== undefined) return graded("the score", result, 0, setup);
    return { holds: result > 0, value: result, reason: `the score is ${result}` };
  }
  const { data } = gradingSchema.safeParse(result);
  // In Python, "pass" is no name for a field.
  const holds = data?.pass ?? data?.pass_;
  if (holds === undefined) {
    throw new UserError(
      `The assertion gave ${quote(textOf(result))}. It must give true, false, a number or {pass, score, reason}.`,
    );
  }
  const own = data?.reason ? { reason: data.reason, verbatim: true } : {};
  return { holds, settled: true, value: data?.score ?? undefined, reason: gaveWords(holds, setup), ...own };
}

export function promptfooCode(
  language: "javascript" | "python",
): RuleMaker<"promptfoo_javascript" | "promptfoo_python"> {
  return async (source, setup) => {
    const place = { scope: setup.scope, folder: suiteFolder(setup) };
    const script = await compileScript(source, { ...place, language, pythonFunction: "get_assert" });
    return async (subject, call) =>
      findingOf(await script(subject.output, { ...subject, config: setup.check.with }, call), setup);
  };
}

/** The same rule, applied to what the check's `transform` makes of the output. */
export async function onTransformed(rule: Rule, setup: RuleSetup): Promise<Rule> {
  const { check, checkScope } = setup;
  if (check.transform === undefined) return rule;
  const transform = await compileTransform(check.transform, checkScope.at("transform"), suiteFolder(setup));
  return async (subject, call) =>
    rule({ ...subject, output: await transform(subject.output, subject, call) }, call);
}
