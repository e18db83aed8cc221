import { nameChecks } from "../../../shared/checks/check.ts";
import { CASE_CHECKS } from "../../../shared/runs/run.ts";
import type { SuiteDefinition } from "../../../shared/runs/suite.ts";
import type { Problem } from "../../base/schema-problems.ts";
import { suggest } from "../../base/suggest.ts";
import { type CaseSelection, findCase } from "../../datasets/cases.ts";
import type { Reader } from "../../db/types.ts";
import { sharesTag, tagsOfCases } from "../tags.ts";

/** The parts of a suite that name checks, tags and cases. */
export type GateNames = Pick<SuiteDefinition, "gate" | "checks">;

/** Only the command has the suite's file, so it is told the fault's place, and finds the line. */
class Slip extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }
}

export type UnlessSlip<Value> = { slip: Problem } | (Value & { slip?: undefined });

export function slipOf(error: unknown): { slip: Problem } {
  if (error instanceof Slip) return { slip: error.problem };
  throw error;
}

/** A check that is limited to cases that do not exist would score nothing, and the suite would pass. */
async function checkOnlyNames(db: Reader, suite: GateNames, cases: CaseSelection): Promise<void> {
  const { checks } = suite;
  const tags = checks.some(({ only }) => only?.tags !== undefined) ? await tagsOfCases(db, cases) : [];
  const texts = (value: unknown): string[] => [value ?? []].flat().map(String);
  const hasAny = async (ids: string[]): Promise<boolean> => {
    for (const id of ids) if (await findCase(db, cases, id)) return true;
    return false;
  };
  for (const [index, { only }] of checks.entries()) {
    const refuse = (key: string, message: string): Error =>
      new Slip({ path: ["checks", index, "only", key], message: message.trim() });
    const tag = texts(only?.tags).find((one) => !sharesTag([one], tags));
    if (tag !== undefined)
      throw refuse("tags", `no case has the tag "${tag}". ${suggest(tag, tags, "The tags are")}`);
    // One id is enough, so that deleting a case does not break a check that lists many.
    const ids = texts(only?.ids);
    if (ids.length > 0 && only?.tags === undefined && !(await hasAny(ids)))
      throw refuse("ids", `no case has the id "${ids[0]}", so this check would score nothing`);
  }
}

/** A rule that names nothing real could never fail, so a slip in a name is refused before anything runs. */
export async function checkGateNames(db: Reader, suite: GateNames, cases: CaseSelection): Promise<void> {
  const { gate = {}, checks } = suite;
  const refuse = (rule: string, key: string | number, message: string): Error =>
    new Slip({ path: ["gate", rule, key], message: message.trim() });

  await checkOnlyNames(db, suite, cases);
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
