import { type Import, importCases, planImport } from "../datasets/import/import.ts";
import type { CaseSource } from "../datasets/reading/types.ts";
import { operation } from "../projects/store.ts";
import { validateCaseChecks } from "./case-checks.ts";

type CheckedImport = Omit<Import, "project" | "inspect"> & { source: CaseSource; dryRun: boolean };

/** Imports cases whose own checks are sound. */
export const importCheckedCases = operation(
  "upload",
  "import-cases",
  ({ db, project }, given: CheckedImport) =>
    (given.dryRun ? planImport : importCases)(db, { ...given, project, inspect: validateCaseChecks }),
);
