import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { stringify } from "yaml";
import { messageOf, UserError } from "../../shared/errors.ts";
import { plural } from "../../shared/format.ts";
import type { SuiteDefinition } from "../../shared/runs/suite.ts";
import { shellWord } from "../../shared/shell-words.ts";
import { shownPath } from "../base/paths.ts";
import type { YamlFile } from "../base/yaml-file.ts";
import { onlySuiteOf } from "../suites/aispec/spec-file.ts";
import { suiteOf } from "../suites/promptfoo/config-file.ts";
import { convertConfig } from "../suites/promptfoo/convert.ts";
import { isAiSpec, isPromptfooConfig, readDefinitionFile } from "../suites/suite-file.ts";
import { note, print, printJson, say } from "./terminal.ts";

export interface ConvertFlags {
  out?: string;
  json?: boolean;
}

interface Converted {
  suite: { cases: unknown[] };
  definition: SuiteDefinition;
  notes: string[];
}

/** Only a suite that can be read back is given. */
async function conversionOf(file: YamlFile, path: string, folder: string): Promise<Converted> {
  if (isAiSpec(file.value)) {
    const converted = onlySuiteOf(file);
    const readsFiles = converted.definition.apps.some((app) => "knowledge" in app || "apis" in app);
    if (readsFiles && folder !== dirname(path))
      converted.notes.push(
        "Any paths in knowledge and apis are as they were, so check them from the new folder.",
      );
    return converted;
  }
  const conversion = await convertConfig(file, path, folder);
  return { ...conversion, definition: (await suiteOf(conversion, file, path)).definition };
}

export async function convert(given: string, { out, json }: ConvertFlags): Promise<void> {
  const path = resolve(given);
  const file = await readDefinitionFile(path);
  if (!isPromptfooConfig(file.value) && !isAiSpec(file.value)) {
    throw new UserError(
      `${file.name} is not a promptfoo config, which has "prompts" and "providers", ` +
        'nor an AI Spec, which has "assistants".',
    );
  }
  const target = resolve(out ?? join(dirname(path), "suite.eval.yaml"));
  const name = shownPath(target);
  if (existsSync(target))
    throw new UserError(`${name} exists already, so nothing was written. Name another file with --out.`);

  const { suite, definition, notes } = await conversionOf(file, path, dirname(target));
  const text = stringify(suite, { aliasDuplicateObjects: false, lineWidth: 0 });
  try {
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, `# Converted from ${basename(path)}.\n${text}`, { flag: "wx" });
  } catch (error) {
    throw new UserError(`Cannot write ${name}: ${messageOf(error)}.`);
  }

  const [apps, cases] = [definition.apps.length, suite.cases.length];
  for (const line of notes) say(note.dim(line));
  if (json) printJson({ file: name, apps, cases, notes });
  else
    print(
      `Wrote ${name}: ${plural(apps, "app")}, ${plural(cases, "case")}. Next: thumbwheel run ${shellWord(name)}`,
    );
}
