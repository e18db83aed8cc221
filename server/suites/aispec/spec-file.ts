import { dirname } from "node:path";
import { UserError } from "../../../shared/errors.ts";
import { DEFAULT_PROJECT } from "../../../shared/projects/project.ts";
import { type SuiteDefinition, suiteSchema } from "../../../shared/runs/suite.ts";
import { validate } from "../../base/schema-problems.ts";
import type { YamlFile } from "../../base/yaml-file.ts";
import { inlineCases } from "../../datasets/reading/source.ts";
import type { Suite } from "../suite-file.ts";
import { convertSpec, type SpecSuite } from "./convert.ts";

export function definitionOf({ suite, locate }: SpecSuite): SuiteDefinition {
  const parsed = validate(suiteSchema, suite);
  if (!parsed.problems) return parsed.data;
  throw new UserError(parsed.problems.map((problem) => locate(problem).message).join("\n"));
}

export async function readSpec(file: YamlFile, path: string): Promise<Suite[]> {
  const { suites, notes } = convertSpec(file);
  const read: Suite[] = [];
  for (const converted of suites) {
    const definition = definitionOf(converted);
    const { name, cases } = converted.suite;
    const placeOf = (index: number): string => `${file.name} test ${index + 1}`;
    const source =
      cases.length > 0 && (await inlineCases(cases, { name: file.name, placeOf, folder: dirname(path) }));
    read.push({
      path,
      project: definition.project ?? DEFAULT_PROJECT,
      name,
      dataset: name,
      definition,
      ...(source && { cases: { source, file: path } }),
      convertedFrom: "an AI Spec",
      notes: read.length === 0 ? notes : [],
      locate: converted.locate,
    });
  }
  return read;
}
