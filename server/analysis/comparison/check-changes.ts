import { type CheckVersion, hashOfCheck } from "../../checks/store.ts";

/** A hash of each check, by name. */
export type CheckHashes = Record<string, string>;

export interface CheckChange {
  name: string;
  change: "added" | "changed" | "removed";
}

/** Short, as a baseline file holds them. */
export const HASH_LENGTH = 12;

export function hashesOfChecks(checks: CheckVersion[]): CheckHashes {
  return Object.fromEntries(checks.map((check) => [check.name, hashOfCheck(check).slice(0, HASH_LENGTH)]));
}

export function checkChanges(before: CheckHashes, after: CheckHashes): CheckChange[] {
  const [was, is] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...was.keys(), ...is.keys()])].flatMap((name): CheckChange | [] => {
    if (was.get(name) === is.get(name)) return [];
    return { name, change: !was.has(name) ? "added" : !is.has(name) ? "removed" : "changed" };
  });
}

const WORDS = { added: "is new", changed: "has changed", removed: "has been removed" };

export function checkWarning({ name, change }: CheckChange): string {
  return `The check "${name}" ${WORDS[change]}, which may itself explain a difference.`;
}
