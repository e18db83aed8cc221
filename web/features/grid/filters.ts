import type { GridFilter } from "../../../shared/analysis/grid.ts";

interface FilterWords {
  label: string;
  hint: string;
  /** The heading for when it keeps no case. */
  none: string;
  /** Offered even when it keeps no case: in every grid, or in one that compares runs. */
  offered?: "always" | "comparing";
}

export const FILTERS: Record<GridFilter, FilterWords> = {
  all: { label: "All", hint: "Every case", none: "These runs have no cases", offered: "always" },
  regressed: {
    label: "Regressed",
    hint: "Did worse than in the base run",
    none: "Nothing regressed",
    offered: "comparing",
  },
  fixed: {
    label: "Fixed",
    hint: "Did better than in the base run",
    none: "Nothing was fixed",
    offered: "comparing",
  },
  changed: {
    label: "Changed",
    hint: "The compared runs gave different answers",
    none: "No answer has changed",
    offered: "comparing",
  },
  flaky: { label: "Flaky", hint: "Some repeats passed and some did not", none: "No case is flaky" },
  failed: {
    label: "Failed",
    hint: "A check failed in at least one run",
    none: "Nothing failed",
    offered: "always",
  },
  errors: { label: "Errors", hint: "An app or a check could not answer", none: "No errors" },
  passed: {
    label: "Passed",
    hint: "Passed in every run",
    none: "No case passed in every run",
    offered: "always",
  },
  unreviewed: {
    label: "Unreviewed",
    hint: "At least one answer has no verdict",
    none: "Nothing is left to review",
    offered: "always",
  },
  approved: {
    label: "Approved",
    hint: "At least one answer has a thumbs-up",
    none: "Nothing is approved",
    offered: "always",
  },
  rejected: {
    label: "Rejected",
    hint: "At least one answer has a thumbs-down",
    none: "Nothing is rejected",
    offered: "always",
  },
  disputed: { label: "Disputed", hint: "Reviewers disagree on an answer", none: "Nothing is disputed" },
};

export function isFilter(name: string): name is GridFilter {
  return Object.hasOwn(FILTERS, name);
}
