import { z } from "zod";
import type { Comparison } from "../analysis/comparison.ts";

const rate = z.number().min(0).max(1, "expected a rate from 0 to 1, such as 0.9 for 90%");
const count = z.number().int().min(0);
const name = z.union([z.string().min(1), z.number()], "expected text").transform(String);

export const MOST_CONFIRMATIONS = 10;

export const gateSchema = z
  .strictObject({
    min_pass_rate: rate.describe("The lowest pass rate that holds, from 0 to 1."),
    min_check_pass_rate: z.record(z.string(), rate).describe("The same for single checks, by name."),
    min_tag_pass_rate: z.record(z.string(), rate).describe("The same over the cases that have a tag."),
    required_cases: z.array(name).describe("The ids of cases that must pass in every repeat."),
    max_errors: count.describe("The most results that may end in an error."),
    max_rejected: count.describe("The most answers that may be ones which a reviewer has rejected."),
    max_cost: z.number().min(0).describe("US dollars, for all apps and judges. Past it, the runs stop."),
    baseline: name.describe("A label, a run or a .json file. A worse run fails, as do more errors."),
    confirm: count
      .max(MOST_CONFIRMATIONS)
      .describe("Fresh re-runs of each case that regressed. One that passes in none fails the gate."),
  })
  .partial();
export type Gate = z.infer<typeof gateSchema>;

/** One rule that a run broke. */
export interface GateFailure {
  /** The gate's key, or one of the rules that need no key. */
  rule: keyof Gate | "failed" | "errors" | "unscored" | "unfinished";
  /** The check or the tag, for a rule that names several. */
  subject?: string;
  message: string;
  caseIds?: string[];
}

/** A run against its baseline or, without one, against the app before it in the suite. */
export interface RunComparison extends Comparison {
  /** `tutor v3 against v2 (production)`. */
  title: string;
  against: { run?: string; label?: string; file?: string };
  /** Whether the gate goes by it. */
  isBaseline: boolean;
  /** How many runs were compared at once, for which `pValue` is corrected. */
  among: number;
  /** The ids of the cases that did worse. */
  regressions: string[];
  /** Of the cases that went from always passing to never: those that passed no re-run, and the others. */
  confirmation?: { reruns: number; confirmed: string[]; cleared: string[] };
  warnings: string[];
}
