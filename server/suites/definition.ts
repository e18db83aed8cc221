import { UserError } from "../../shared/errors.ts";
import { type SuiteDefinition, suiteSchema } from "../../shared/suite.ts";
import type { YamlFile } from "../base/yaml-file.ts";
import { onlySuiteOf } from "./aispec/spec-file.ts";
import { isAiSpec, isPromptfooConfig } from "./suite-file.ts";

/** A suite or an AI Spec, read without touching any file that it names. `typed` is before defaults. */
export function suiteOfYaml(file: YamlFile): {
  definition: SuiteDefinition;
  typed: unknown;
  notes: string[];
} {
  if (isPromptfooConfig(file.value))
    throw new UserError(`${file.name} is a promptfoo config. "thumbwheel convert" makes a suite of it.`);
  if (!isAiSpec(file.value)) return { definition: file.parse(suiteSchema), typed: file.value, notes: [] };
  const { definition, suite, notes } = onlySuiteOf(file);
  return { definition, typed: suite, notes };
}
