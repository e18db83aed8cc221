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
import { convertSpec } from "../suites/aispec/convert.ts";
import { definitionOf } from "../suites/aispec/spec-file.ts";
import { numbered } from "../suites/conversion/names.ts";
import { suiteOf } from "../suites/promptfoo/config-file.ts";
import { convertConfig } from "../suites/promptfoo/convert.ts";
import { isAiSpec, isPromptfooConfig, readDefinitionFile } from "../suites/suite-file.ts";
import { note, print, printJson, say } from "./common/terminal.ts";

export interface ConvertFlags {
  out?: string;
  json?: boolean;
}

interface Converted {
  target: string;
  suite: { cases: unknown[] };
  definition: SuiteDefinition;
}

/** `suite.eval.yaml` becomes `suite-sales.eval.yaml`. */
function targetFor(assistant: string, target: string): string {
  const suffix = assistant.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  return join(dirname(target), basename(target).replace(/(\.eval)?\.\w+$|$/, `-${suffix}$&`));
}

/** Only suites that can be read back are given. */
async function conversionOf(
  file: YamlFile,
  path: string,
  target: string,
): Promise<{ suites: Converted[]; notes: string[] }> {
  if (!isAiSpec(file.value)) {
    const conversion = await convertConfig(file, path, dirname(target));
    const { definition } = await suiteOf(conversion, file, path);
    return { suites: [{ target, suite: conversion.suite, definition }], notes: conversion.notes };
  }
  const { suites: given, notes } = convertSpec(file);
  const distinct = numbered();
  const suites = given.map((one): Converted => {
    const definition = definitionOf(one);
    const assistant = distinct(definition.apps[0]?.name?.toLowerCase() ?? "");
    return { target: given.length > 1 ? targetFor(assistant, target) : target, suite: one.suite, definition };
  });
  const apps = suites.flatMap(({ definition }) => definition.apps);
  if (dirname(target) !== dirname(path) && apps.some((app) => "knowledge" in app || "apis" in app))
    notes.push("Any paths in knowledge and apis are as they were, so check them from the new folder.");
  return { suites, notes };
}

async function write({ target, suite }: Converted, source: string): Promise<void> {
  const text = stringify(suite, { aliasDuplicateObjects: false, lineWidth: 0 });
  try {
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, `# Converted from ${basename(source)}.\n${text}`, { flag: "wx" });
  } catch (error) {
    throw new UserError(`Cannot write ${shownPath(target)}: ${messageOf(error)}.`);
  }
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
  const { suites, notes } = await conversionOf(file, path, target);
  const taken = suites.find((one) => existsSync(one.target));
  if (taken)
    throw new UserError(
      `${shownPath(taken.target)} exists already, so nothing was written. Name another file with --out.`,
    );
  for (const one of suites) await write(one, path);

  const written = suites.map(({ target, suite, definition }) => ({
    file: shownPath(target),
    apps: definition.apps.length,
    cases: suite.cases.length,
  }));
  for (const line of notes) say(note.dim(line));
  if (json) return printJson({ ok: true, suites: written, notes });
  for (const { file, apps, cases } of written)
    print(
      `Wrote ${file}: ${plural(apps, "app")}, ${plural(cases, "case")}. Next: thumbwheel run ${shellWord(file)}`,
    );
}
