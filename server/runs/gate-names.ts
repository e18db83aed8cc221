import { nameChecks } from "../../shared/check.ts";
import { CASE_CHECKS } from "../../shared/run.ts";
import { suggest } from "../base/suggest.ts";
import { type CaseSelection, findCase } from "../datasets/cases.ts";
import type { Reader } from "../db/types.ts";
import type { Suite } from "../suites/suite-file.ts";
import { sharesTag, tagsOfCases } from "./tags.ts";

/** A rule that names nothing real could never fail, so a slip in a name is refused before anything runs. */
export async function checkGateNames(db: Reader, suite: Suite, cases: CaseSelection): Promise<void> {
  const { gate = {}, checks } = suite.definition;
  const refuse = (rule: string, key: string | number, message: string): Error =>
    suite.locate({ path: ["gate", rule, key], message: message.trim() });

  const names = nameChecks(checks).map(({ name }) => name);
  for (const name of Object.keys(gate.min_check_pass_rate ?? {})) {
    if (names.includes(name) || name === CASE_CHECKS) continue;
    const hint = suggest(name, names, "The checks are");
    throw refuse("min_check_pass_rate", name, `the suite has no check "${name}". ${hint}`);
  }
  const tags = gate.min_tag_pass_rate ? await tagsOfCases(db, cases) : [];
  for (const tag of Object.keys(gate.min_tag_pass_rate ?? {})) {
    if (sharesTag([tag], tags)) continue;
    const hint = suggest(tag, tags, "The tags are");
    throw refuse("min_tag_pass_rate", tag, `no case has the tag "${tag}". ${hint}`);
  }
  for (const [index, id] of (gate.required_cases ?? []).entries()) {
    if (await findCase(db, cases, id)) continue;
    throw refuse("required_cases", index, `no case has the id "${id}". Give the case an "id" of that name`);
  }
}
