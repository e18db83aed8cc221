import { basename, extname } from "node:path";
import type { UserError } from "../../../shared/errors.ts";
import { canonicalJson, type Path, textOf } from "../../../shared/values.ts";
import type { Problem } from "../../base/schema-problems.ts";
import type { YamlFile } from "../../base/yaml-file.ts";
import { Entry, Findings } from "../conversion/entry.ts";
import { asName, numbered } from "../conversion/names.ts";
import { appOf } from "./assistant.ts";
import { isUnset, nameOthers, SUITE_KEYS } from "./fields.ts";
import { casesOf, EXPECTATION_CHECK } from "./tests.ts";

export interface SpecSuite {
  /** As a suite's file would hold it. */
  suite: Record<string, unknown> & { name: string; cases: Record<string, unknown>[] };
  /** Reports a fault in the suite at its place in the spec. */
  locate(problem: Problem): UserError;
}

interface Assistant {
  index: number;
  name: string;
  app: Record<string, unknown>;
  cases: Record<string, unknown>[];
}

function nameIn(...entries: Entry[]): string | undefined {
  return entries.map(({ value }) => asName(textOf(value))).find(Boolean);
}

function assistantsOf(spec: Entry, appName: string): Assistant[] {
  const entries = spec.at("assistants").items();
  if (entries.length === 0) spec.at("assistants").refuse("an AI Spec needs at least one assistant");
  const strays = spec.at("tests");
  if (!isUnset(strays.value))
    strays.note('"tests" is misplaced: it belongs in an assistant. These are run against every assistant');
  const nameOf = numbered();
  return entries.map((entry, index) => {
    const own = entries.length > 1 ? nameIn(entry.at("name"), entry.at("id")) : undefined;
    const name = nameOf(own ?? appName);
    const cases = casesOf([...entry.at("tests").items(), ...strays.items()]);
    return { index, name, app: appOf(entry, name, spec.at("providers").value), cases };
  });
}

/** Assistants that have the same tests share one suite, side by side. Otherwise each has its own. */
export function convertSpec(file: YamlFile): { suites: SpecSuite[]; notes: string[] } {
  const findings = new Findings();
  const root = Entry.ofFile(file, findings);
  const top: Path = root.at("spec").isSet ? ["spec"] : [];
  const spec = top.length > 0 ? root.at("spec") : root;
  if (spec !== root) nameOthers(root, "resource");
  nameOthers(spec, "app");
  const name =
    nameIn(root.at("metadata").at("name"), spec.at("name")) ??
    asName(basename(file.name, extname(file.name)));
  const assistants = assistantsOf(spec, name);
  findings.throwIfRefused(file.name);

  const own = spec.fields().filter(([key, { value }]) => SUITE_KEYS.includes(key) && (value ?? "") !== "");
  const settings = Object.fromEntries(own.map(([key, { value }]) => [key, value]));
  const suiteOf = (suiteName: string, members: Assistant[]): SpecSuite => {
    const cases = members[0]?.cases ?? [];
    const checks = spec.at("checks").items();
    const hasExpectations = cases.some((item) => canonicalJson(item).includes('"expected":'));
    return {
      suite: {
        name: suiteName,
        ...settings,
        apps: members.map(({ app }) => app),
        checks: [...checks.map(({ value }) => value), ...(hasExpectations ? [EXPECTATION_CHECK] : [])],
        cases,
      },
      locate({ path, message }) {
        const [list, place, ...rest] = path;
        const index = list === "apps" ? members[Number(place)]?.index : undefined;
        if (index === undefined) return file.error({ path: [...top, ...path], message });
        const lacksModel = rest[0] === "model" && message.includes("OPENAI_MODEL is not set");
        return file.error({
          path: [...top, "assistants", index, ...rest],
          message: lacksModel ? 'this assistant names no model. Add a "model", or pass --model' : message,
        });
      },
    };
  };

  const areAlike = new Set(assistants.map(({ cases }) => canonicalJson(cases))).size === 1;
  const suites = areAlike
    ? [suiteOf(name, assistants)]
    : assistants.map((one) => suiteOf(asName(`${name} - ${one.name}`), [one]));
  return { suites, notes: [...findings.notes] };
}
