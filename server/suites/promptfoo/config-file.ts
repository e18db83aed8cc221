import { basename, dirname, extname } from "node:path";
import { nameSchema } from "../../../shared/api.ts";
import { UserError } from "../../../shared/errors.ts";
import { suiteSchema } from "../../../shared/runs/suite.ts";
import { describeProblem, type Problem, validate } from "../../base/schema-problems.ts";
import type { YamlFile } from "../../base/yaml-file.ts";
import { inlineCases } from "../../datasets/reading/source.ts";
import { asName } from "../conversion/names.ts";
import type { Suite } from "../suite-file.ts";
import { type Conversion, convertConfig } from "./convert.ts";

/** The converted suite, whose faults are still reported at their places in the config. */
export async function suiteOf(
  { suite, notes, origins }: Conversion,
  file: YamlFile,
  path: string,
): Promise<Suite> {
  function locate(problem: Problem): UserError {
    const [list = "", index = 0] = problem.path;
    const unset = list === "providers" && /variable (\w+) is not set/.exec(problem.message)?.[1];
    if (unset) {
      const remedy = "Set it, or send every provider to one OpenAI-compatible server with --base-url";
      return new UserError(`${file.name}: the provider "${index}" needs ${unset}. ${remedy}.`);
    }
    const origin = Object.hasOwn(origins, list)
      ? origins[list as keyof typeof origins][Number(index)]
      : undefined;
    return new UserError(origin?.describe(problem.message) ?? `${file.name}: ${describeProblem(problem)}`);
  }
  const parsed = validate(suiteSchema, suite);
  if (parsed.problems) throw locate(parsed.problems[0] as Problem);
  const placeOf = (index: number): string => `${file.name} test ${index + 1}`;
  const source = await inlineCases(suite.cases, { name: file.name, placeOf, folder: dirname(path) });
  const name = nameSchema.catch("suite").parse(asName(basename(path, extname(path))));
  return {
    path,
    project: suite.project,
    name,
    dataset: name,
    definition: parsed.data,
    cases: { source, file: path },
    convertedFrom: "a promptfoo config",
    notes,
    locate,
  };
}

export async function readConfig(file: YamlFile, path: string): Promise<Suite> {
  return suiteOf(await convertConfig(file, path), file, path);
}
