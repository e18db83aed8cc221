import { basename, dirname, resolve } from "node:path";
import { nameSchema } from "../../shared/api.ts";
import { takesText } from "../../shared/checks/check.ts";
import { UserError } from "../../shared/errors.ts";
import { DEFAULT_PROJECT } from "../../shared/projects/project.ts";
import { type SuiteDefinition, suiteSchema } from "../../shared/runs/suite.ts";
import { isRecord } from "../../shared/values.ts";
import type { Problem } from "../base/schema-problems.ts";
import { YamlFile } from "../base/yaml-file.ts";
import { inlineCases, openCaseFile } from "../datasets/reading/source.ts";
import type { CaseSource } from "../datasets/reading/types.ts";

/** A suite that has been read and found well formed, with its cases. */
export interface Suite {
  /** Absolute. */
  path: string;
  project: string;
  name: string;
  dataset: string;
  definition: SuiteDefinition;
  /** Absent where the suite runs a stored dataset. */
  cases?: { source: CaseSource; file: string };
  /** What `path` is, where `definition` was made from another format. */
  convertedFrom?: "a promptfoo config" | "an AI Spec";
  /** What the user should know about that conversion. */
  notes?: string[];
  /** Turns a fault in the definition into an error with its file and line. */
  locate(problem: Problem): UserError;
}

/** `00501` and `1.50` stay as typed in a case, in what a check looks for, and in a version. */
export function keepsDigits(keys: string[]): boolean {
  const [top, key = ""] = keys;
  if (keys.includes("tests") && keys.at(-2) === "steps") return true;
  if (top === "gate") return ["required_cases", "baseline"].includes(key);
  if (keys.includes("checks")) return takesText(keys.at(-1));
  return top === "cases" || (top === "apps" && ["version", "examples"].includes(key));
}

async function casesOf(
  cases: SuiteDefinition["cases"],
  file: YamlFile,
  path: string,
): Promise<Suite["cases"]> {
  if (Array.isArray(cases)) {
    const placeOf = (index: number): string => `${file.name} line ${file.lineOf(["cases", index])}`;
    return {
      source: await inlineCases(cases, { name: file.name, placeOf, folder: dirname(path) }),
      file: path,
    };
  }
  if (typeof cases !== "string" && "dataset" in cases) return undefined;
  const { file: name, ...options } = typeof cases === "string" ? { file: cases } : cases;
  const casesPath = resolve(dirname(path), name);
  try {
    return {
      source: await openCaseFile(casesPath, { ...options, folder: dirname(casesPath) }),
      file: casesPath,
    };
  } catch (error) {
    if (!(error instanceof UserError && error.message.startsWith("Cannot read"))) throw error;
    throw file.error({ path: ["cases"], message: `${error.message} Paths are relative to the suite` });
  }
}

/** A suite's `providers` is a map, and it has none of the other keys. */
export function isPromptfooConfig(value: unknown): boolean {
  if (!isRecord(value) || "apps" in value || "cases" in value) return false;
  return "prompts" in value || "targets" in value || ("providers" in value && !isRecord(value.providers));
}

/** The plain form, or the Kubernetes one, whatever its `apiVersion` and `kind` say. */
export function isAiSpec(value: unknown): boolean {
  if (!isRecord(value) || "apps" in value) return false;
  return "assistants" in value || ["apiVersion", "kind", "spec"].every((key) => key in value);
}

export function readDefinitionFile(path: string): Promise<YamlFile> {
  if (!/\.[cm]?[jt]s$/.test(path)) return YamlFile.read(path, { keepsDigits });
  throw new UserError(`${basename(path)} is code. A suite or a promptfoo config must be YAML or JSON.`);
}

interface ReadOptions {
  /** False where only the apps are wanted. A suite without cases then reads as one of a stored dataset. */
  needsCases?: boolean;
}

async function suiteIn(file: YamlFile, path: string, { needsCases = true }: ReadOptions): Promise<Suite> {
  if (!isRecord(file.value)) {
    throw new UserError(
      `${file.name} is not a suite, which needs "cases" and "apps". "thumbwheel init" writes one.`,
    );
  }
  const typed = file.parse(needsCases ? suiteSchema : suiteSchema.partial({ cases: true }));
  const name = typed.name ?? nameSchema.catch("suite").parse(basename(path).replace(/(\.eval)?\.\w+$/, ""));
  const { cases: given = [], project = DEFAULT_PROJECT } = typed;
  const cases = !needsCases && Array.isArray(given) && given.length === 0 ? { dataset: name } : given;
  const definition = { ...typed, cases };
  return {
    path,
    project,
    name,
    dataset: isRecord(cases) && "dataset" in cases ? cases.dataset : name,
    definition,
    cases: await casesOf(cases, file, path),
    locate: (problem) => file.error(problem),
  };
}

/** A file holds one suite, unless it is an AI Spec whose assistants have different tests. */
export async function readSuites(given: string, options: ReadOptions = {}): Promise<Suite[]> {
  const path = resolve(given);
  const file = await readDefinitionFile(path);
  if (isAiSpec(file.value)) return (await import("./aispec/spec-file.ts")).readSpec(file, path);
  if (isPromptfooConfig(file.value))
    return [await (await import("./promptfoo/config-file.ts")).readConfig(file, path)];
  return [await suiteIn(file, path, options)];
}

export async function readSuite(given: string): Promise<Suite> {
  const [only, another] = await readSuites(given);
  if (only && !another) return only;
  throw new UserError(
    `The assistants of ${basename(given)} have different tests, so they make several suites. ` +
      '"thumbwheel convert" writes a file for each.',
  );
}
