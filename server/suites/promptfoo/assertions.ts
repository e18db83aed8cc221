import { z } from "zod";
import { type CheckDefinition, checkSchema } from "../../../shared/checks/check.ts";
import { isRecord, textOf } from "../../../shared/values.ts";
import { scriptFile } from "../../base/scripts.ts";
import { suggest } from "../../base/suggest.ts";
import { type Entry, flatMapInOrder } from "../conversion/entry.ts";
import { asName, numbered } from "../conversion/names.ts";
import { type Assertion, CONVERTERS, type Conversion, isAssertionType } from "./assertion-types.ts";
import type { Columns } from "./columns.ts";
import { type ConfigFiles, isFileUrl } from "./files.ts";
import type { Graders } from "./graders.ts";
import { render, translate, verbatim } from "./templates.ts";
import type { Combination } from "./vars.ts";

export interface ConvertedCheck {
  entry: Entry;
  check: CheckDefinition & { name: string };
  weight: number;
}

export interface AssertionSetup {
  files: ConfigFiles;
  columns: Columns;
  graders: Graders;
}

const KEYS = ["type", "value", "threshold", "weight", "metric", "provider", "transform", "config"];
const JUDGED = /^(judge|promptfoo_rubric|relevant|relevant_context|grounded)$/;

/** Checks as the members of a group, whose weighted mean a threshold is compared with. */
function members(checks: ConvertedCheck[]): object[] {
  const nameOf = numbered();
  return checks.map(({ check, weight }) => ({
    ...check,
    name: nameOf(check.name),
    ...(weight !== 1 && { weight }),
  }));
}

async function conversionOf(
  entry: Entry,
  type: string,
  combination: Combination,
  setup: AssertionSetup,
): Promise<Conversion | undefined> {
  const { files, columns } = setup;
  const { vars } = combination;
  const threshold = entry.at("threshold").parse(z.number());
  if (type === "assert-set") {
    const checks = await convertAll(await files.listed(entry.at("assert")), combination, setup);
    return checks.length > 0
      ? ["group", members(checks), { threshold }]
      : entry.refuse("this set has no assertion to run");
  }
  const convert = Object.hasOwn(CONVERTERS, type) ? CONVERTERS[type] : undefined;
  if (!convert) {
    const hint = isAssertionType(type)
      ? "Write it as a javascript, python or llm-rubric assertion"
      : suggest(type, Object.keys(CONVERTERS), "Supported");
    return entry.at("type").refuse(`the assertion "${type}" is not supported. ${hint}`);
  }
  const given = entry.at("value").value;
  const isScript = /^(javascript|python)$/.test(type) && scriptFile(textOf(given)) !== undefined;
  const value = isScript ? given : await files.inlined(given);
  // What a file holds is no template.
  const fill: Assertion["render"] = (source) =>
    isFileUrl(given) ? textOf(source) : render(textOf(source), vars);
  return convert({
    value,
    threshold,
    hasContext: textOf(vars.context) !== "",
    render: fill,
    template: (source) =>
      (isFileUrl(given)
        ? undefined
        : translate(textOf(source), (name) => columns.textReference(name, vars))) ?? verbatim(fill(source)),
    code: () => files.script(fill(value)),
  });
}

async function convertOne(
  entry: Entry,
  combination: Combination,
  setup: AssertionSetup,
): Promise<ConvertedCheck[]> {
  const written = entry.at("type").value;
  if (typeof written !== "string") {
    const { $ref } = isRecord(entry.value) ? entry.value : {};
    entry.refuse($ref ? `the $ref "${textOf($ref)}" leads nowhere` : 'an assertion needs a "type"');
    return [];
  }
  const type = written.replace(/^not-/, "");
  entry.allow(type === "assert-set" ? ["type", "assert", "threshold", "weight", "metric"] : KEYS);
  const conversion = await conversionOf(entry, type, combination, setup);
  if (!conversion) return [];
  const [kind, value, options] = conversion;
  const transform = entry.at("transform").parse(z.string());
  const config = entry.at("config").value;
  const isCode = /^promptfoo_(javascript|python)$/.test(kind);
  if (config !== undefined && !isCode) entry.at("config").refuse(`"config" is not supported on ${type}`);
  const grader = entry.at("provider").isSet ? entry.at("provider") : combination.test.options.provider;
  const fields = {
    name: asName(render(textOf(entry.at("metric").value), combination.vars).trim() || written),
    [type === written ? kind : `not_${kind}`]: value,
    ...options,
    ...(JUDGED.test(kind) && (await setup.graders.ofCheck(grader, "text"))),
    ...(kind === "similar" && (await setup.graders.ofCheck(grader, "embedding", entry.at("provider").isSet))),
    ...(isCode && { with: config }),
    transform: transform && setup.files.script(transform),
  };
  const set = Object.fromEntries(Object.entries(fields).filter(([, field]) => field !== undefined));
  const check = entry.with(set).parse(checkSchema) && (set as ConvertedCheck["check"]);
  if (JUDGED.test(kind) && kind !== "promptfoo_rubric" && type === written && check?.threshold === 0)
    entry.note(`${type} passes every answer, as its threshold is 0`);
  return check ? [{ entry, check, weight: entry.at("weight").parse(z.number().min(0)) ?? 1 }] : [];
}

function convertAll(
  entries: Entry[],
  combination: Combination,
  setup: AssertionSetup,
): Promise<ConvertedCheck[]> {
  return flatMapInOrder(entries, (entry) => entry.attempt(() => convertOne(entry, combination, setup)));
}

/** The checks of one case. With a threshold only the weighted score counts, so they become one group. */
export async function convertAssertions(
  combination: Combination,
  setup: AssertionSetup,
): Promise<ConvertedCheck[]> {
  const { entry, assert, threshold } = combination.test;
  const checks = await convertAll(assert, combination, setup);
  if (checks.length === 0) return [];
  const asGroup = (group: ConvertedCheck[], least: number): ConvertedCheck[] => [
    {
      entry,
      weight: 1,
      check: { name: "score", group: members(group), threshold: least } as ConvertedCheck["check"],
    },
  ];
  // A weight of 0 always passes, so a test that has no other does too.
  if (checks.every(({ weight }) => weight === 0))
    return asGroup(
      checks.map((one) => ({ ...one, weight: 1 })),
      0,
    );
  if (threshold !== undefined) return asGroup(checks, threshold);
  return checks.map((one) =>
    one.weight === 0 ? { ...one, check: { ...one.check, informational: true } } : one,
  );
}
