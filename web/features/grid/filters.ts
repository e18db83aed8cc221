import type { GridFilter } from "../../../shared/grid.ts";

interface FilterWords {
  label: string;
  hint: string;
  /** The heading for when it keeps no case. */
  none: string;
  /** Offered even when it keeps no case. */
  always?: boolean;
}

export const FILTERS: Record<GridFilter, FilterWords> = {
  all: { label: "All", hint: "Every case", none: "These runs have no cases", always: true },
  failed: {
    label: "Failed",
    hint: "A check failed in at least one run",
    none: "Nothing failed",
    always: true,
  },
  errors: { label: "Errors", hint: "An app or a check could not answer", none: "No errors" },
  passed: { label: "Passed", hint: "Passed in every run", none: "No case passed in every run", always: true },
  changed: {
    label: "Changed",
    hint: "The answers are not all the same",
    none: "The answers are all the same",
  },
  unreviewed: {
    label: "Unreviewed",
    hint: "At least one answer has no verdict",
    none: "Nothing is left to review",
    always: true,
  },
  approved: {
    label: "Approved",
    hint: "At least one answer has a thumbs-up",
    none: "Nothing is approved",
    always: true,
  },
  rejected: {
    label: "Rejected",
    hint: "At least one answer has a thumbs-down",
    none: "Nothing is rejected",
    always: true,
  },
  disputed: { label: "Disputed", hint: "Reviewers disagree on an answer", none: "Nothing is disputed" },
};

export function isFilter(name: string): name is GridFilter {
  return Object.hasOwn(FILTERS, name);
}
