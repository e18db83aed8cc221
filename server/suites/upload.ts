import { UserError } from "../../shared/errors.ts";
import { type SuiteDefinition, suiteSchema } from "../../shared/runs/suite.ts";
import type { Problem } from "../base/schema-problems.ts";
import { task } from "../base/threads.ts";
import { parseYaml, YamlFile } from "../base/yaml-file.ts";
import { convertSpec } from "./aispec/convert.ts";
import { definitionOf } from "./aispec/spec-file.ts";
import { isAiSpec, isPromptfooConfig, keepsDigits } from "./suite-file.ts";

export interface YamlSuite {
  definition: SuiteDefinition;
  /** Before defaults. */
  typed: unknown;
  locate(problem: Problem): UserError;
}

export const suiteYaml = task("suite-yaml", ({ name, text }: { name: string; text: string }) =>
  parseYaml(name, text, { keepsDigits, isUpload: true }),
);

export async function uploadedYaml(name: string, text: string): Promise<YamlFile> {
  return new YamlFile(name, await suiteYaml.run({ name, text }));
}

/** A suite, or those of an AI Spec, read without touching any file that they name. */
export function suitesOfYaml(file: YamlFile): { suites: YamlSuite[]; notes: string[] } {
  if (isPromptfooConfig(file.value))
    throw new UserError(`${file.name} is a promptfoo config. "thumbwheel convert" makes a suite of it.`);
  if (!isAiSpec(file.value)) {
    const locate = (problem: Problem): UserError => file.error(problem);
    return { suites: [{ definition: file.parse(suiteSchema), typed: file.value, locate }], notes: [] };
  }
  const { suites, notes } = convertSpec(file);
  return {
    suites: suites.map((one) => ({ definition: definitionOf(one), typed: one.suite, locate: one.locate })),
    notes,
  };
}
