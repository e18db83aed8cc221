import { type CheckDefinition, nameChecks } from "../../shared/checks/check.ts";
import type { Case } from "../../shared/datasets/case.ts";
import { UserError } from "../../shared/errors.ts";
import { suggest } from "../base/suggest.ts";
import { type CaseSelection, isSelected, listRevisions, readRevisions } from "../datasets/cases.ts";
import { datasetTables } from "../datasets/tables.ts";
import type { Reader } from "../db/types.ts";
import type { CompiledSuite } from "../suites/compile.ts";
import type { Suite } from "../suites/suite-file.ts";

/** Whether the two lists have a tag in common, in any letter case. */
export function sharesTag(some: string[], others: string[]): boolean {
  return some.some((tag) => others.some((other) => other.toLowerCase() === tag.toLowerCase()));
}

/** A tag that nothing has is a slip, and would quietly test less. */
export function requireTags(tags: string[], known: string[]): void {
  const slip = tags.find((tag) => !sharesTag([tag], known));
  if (slip !== undefined)
    throw new UserError(
      `No case or check has the tag "${slip}". ${suggest(slip, known, "The tags are")}`.trim(),
    );
}

/** A check with no tags runs at every stage. */
export function isChosen({ tags: own = [] }: CheckDefinition, tags: string[]): boolean {
  return tags.length === 0 || own.length === 0 || sharesTag(own, tags);
}

export function ownChecksOf({ checks, turns }: Case, tags: string[] = []): CheckDefinition[] {
  return [...checks, ...turns.flatMap((turn) => turn.checks ?? [])].filter((check) => isChosen(check, tags));
}

/** The suite without the checks that these tags leave out, so that a judge that does not run needs no key. */
export function withChosenChecks(suite: Suite, tags: string[]): Suite {
  if (tags.length === 0) return suite;
  // Named first, so that `contains 2` is the same check at every stage.
  const kept = [...nameChecks(suite.definition.checks).entries()].filter(([, check]) =>
    isChosen(check, tags),
  );
  return {
    ...suite,
    definition: { ...suite.definition, checks: kept.map(([, check]) => check) },
    locate({ path, message }) {
      const [top, index, ...rest] = path;
      const place = top === "checks" && typeof index === "number" ? kept[index]?.[0] : undefined;
      return suite.locate({ path: place === undefined ? path : ["checks", place, ...rest], message });
    },
  };
}

export function withChosenOwnChecks(compiled: CompiledSuite, tags: string[]): CompiledSuite {
  if (tags.length === 0) return compiled;
  const taken = compiled.checks.map(({ name }) => name);
  const chosen = (checks: CheckDefinition[]): CheckDefinition[] =>
    nameChecks(checks, taken).filter((check) => isChosen(check, tags));
  return {
    ...compiled,
    candidates: compiled.candidates.map((candidate) => ({
      ...candidate,
      checksOfCase: (item, checks, path) => candidate.checksOfCase(item, chosen(checks), path),
    })),
  };
}

export async function tagsOfCases(db: Reader, selection: CaseSelection): Promise<string[]> {
  const { caseRevisions } = datasetTables(db);
  const rows = await db
    .select({ tags: caseRevisions.tags })
    .from(caseRevisions)
    .where(isSelected(db, selection))
    .groupBy(caseRevisions.tags);
  return [...new Set(rows.flatMap(({ tags }) => tags))];
}

export async function* selectedCases(db: Reader, selection: CaseSelection): AsyncGenerator<Case[]> {
  for await (const batch of readRevisions(db, await listRevisions(db, selection)))
    yield batch.map((stored) => stored.case);
}

/** Every tag on these cases, and on their own checks. */
export async function tagsIn(batches: AsyncIterable<Case[]>): Promise<string[]> {
  const found = new Set<string>();
  for await (const batch of batches) {
    for (const item of batch) {
      for (const { tags = [] } of [item, ...ownChecksOf(item)]) for (const tag of tags) found.add(tag);
    }
  }
  return [...found];
}
