import { z } from "zod";
import { UserError } from "../../../shared/errors.ts";
import { isRecord, textOf } from "../../../shared/values.ts";
import { shownPath } from "../../base/paths.ts";
import { type Entry, flatMapInOrder } from "../conversion/entry.ts";
import { type ConfigFiles, holdsCode, holdsData } from "./files.ts";
import { readTableTests } from "./table-tests.ts";

/** A test, with all that it takes from its scenario and from `defaultTest`. */
export interface Test {
  entry: Entry;
  description?: string;
  vars: Record<string, Entry>;
  /** The variables that it does not take from `defaultTest`, by which it is known across runs. */
  ownNames: string[];
  assert: Entry[];
  threshold?: number;
  metadata: Record<string, unknown>;
  options: Record<string, Entry>;
}

const TEST_KEYS = ["description", "vars", "assert", "threshold", "metadata", "options"];
const OPTIONS = ["prefix", "suffix", "transform", "provider", "disableVarExpansion", "disableDefaultAsserts"];

function setFields(entry: Entry): Record<string, Entry> {
  return Object.fromEntries(entry.fields().filter(([, field]) => field.isSet));
}

async function varsOf(vars: Entry, files: ConfigFiles): Promise<Record<string, Entry>> {
  const sets = await flatMapInOrder(vars.items(), async (item) => {
    const { value } = item;
    if (typeof value !== "string" || !holdsData(value)) return [item];
    return item.attempt(async () =>
      Promise.all((await files.matching(value)).map((path) => files.data(path))),
    );
  });
  return Object.fromEntries(sets.flatMap((set) => set.fields()));
}

async function testOf(entry: Entry, files: ConfigFiles): Promise<Test> {
  entry.allow(TEST_KEYS);
  entry.at("options").allow(OPTIONS);
  const vars = await varsOf(entry.at("vars"), files);
  return {
    entry,
    description: textOf(entry.at("description").value) || undefined,
    vars,
    ownNames: Object.keys(vars),
    assert: await files.listed(entry.at("assert")),
    threshold: entry.at("threshold").parse(z.number().min(0).max(1, "expected a score from 0 to 1")),
    metadata: entry.at("metadata").parse(z.record(z.string(), z.unknown())) ?? {},
    options: setFields(entry.at("options")),
  };
}

/** The base's assertions go first, and in all else the test wins. */
function merged(base: Test, test: Test): Test {
  return {
    entry: test.entry,
    description: test.description ?? base.description,
    vars: { ...base.vars, ...test.vars },
    ownNames: [...base.ownNames, ...test.ownNames],
    assert: [...base.assert, ...test.assert],
    threshold: test.threshold ?? base.threshold,
    metadata: { ...base.metadata, ...test.metadata },
    options: { ...base.options, ...test.options },
  };
}

async function entriesIn(name: string, files: ConfigFiles, names: string[]): Promise<Entry[]> {
  if (holdsCode(name))
    throw new UserError("tests that code gives are not supported. Save them as CSV or YAML");
  if (/^(?!file:)\w+:\/\//.test(name))
    throw new UserError("tests that another service holds are not supported. Download them as CSV");
  const [, file = name, sheet] = /^(.*\.xlsx)#(.+)$/.exec(name) ?? [];
  return flatMapInOrder(await files.matching(file), async (path) => {
    const entries = holdsData(path)
      ? (await files.data(path)).items()
      : await readTableTests(path, { names, sheet, findings: files.findings });
    if (entries.length === 0) throw new UserError(`${shownPath(path)} has no tests`);
    return entries;
  });
}

/** `names` are the variables that the prompts read. */
export async function readTests(
  config: Entry,
  files: ConfigFiles,
  names: string[],
): Promise<{ tests: Test[]; defaults: Test }> {
  async function testsIn(list: Entry): Promise<Test[]> {
    const entries = await flatMapInOrder(list.items(), async (item) => {
      const name = isRecord(item.value) ? item.value.path : item.value;
      return typeof name === "string" ? item.attempt(() => entriesIn(name, files, names)) : [item];
    });
    return flatMapInOrder(entries, async (entry) => [await testOf(entry, files)]);
  }

  const blank = await testOf(config.at("tests").with({}), files);
  const orBlank = (tests: Test[]): Test[] => (tests.length > 0 ? tests : [blank]);
  const [defaults = blank] = await testsIn(config.at("defaultTest"));
  const plain = await testsIn(config.at("tests"));
  const ofScenarios = await flatMapInOrder(await files.listed(config.at("scenarios")), async (scenario) => {
    scenario.allow(["description", "config", "tests"]);
    const tests = orBlank(await testsIn(scenario.at("tests")));
    const sets = orBlank(await testsIn(scenario.at("config")));
    return sets.flatMap((set) => tests.map((test) => merged(set, test)));
  });
  const tests = orBlank([...plain, ...ofScenarios]).map((test) => {
    const assert = test.options.disableDefaultAsserts?.value === true ? [] : defaults.assert;
    return merged({ ...defaults, description: undefined, ownNames: [], assert }, test);
  });
  return { tests, defaults };
}
