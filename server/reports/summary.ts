import type { Comparison } from "../../shared/analysis/comparison.ts";
import {
  comparisonAdvice,
  comparisonFigures,
  comparisonScope,
} from "../../shared/analysis/comparison-words.ts";
import { versionLabel } from "../../shared/format.ts";
import type { SuiteReport } from "./report.ts";
import {
  checksTable,
  gateNotes,
  reliabilitySentence,
  runsTable,
  type Table,
  type Verdict,
  verdictOn,
} from "./words.ts";

export interface ComparisonWords extends Pick<Comparison, "verdict"> {
  title: string;
  /** What follows the verdict in its sentence. */
  figures: string;
  notes: string[];
  warnings: string[];
}

/** All that is said of a suite above its cases, as plain text. The terminal, Markdown and HTML only set it. */
export interface Summary {
  comparisons: ComparisonWords[];
  verdicts: Verdict[];
  /** Null where the suite could not be run. */
  runs: Table | null;
  /** A sentence for each run with repeats. */
  reliability: string[];
  checks: Table | null;
  /** Whether the judges among the checks have been measured. */
  judges: string[];
}

export function comparisonWords(
  title: string,
  comparison: Comparison & { warnings: string[] },
  first: string[] = [],
): ComparisonWords {
  const { verdict, warnings } = comparison;
  const notes = [...first, comparisonAdvice(comparison), comparisonScope(comparison)].filter(
    (line) => line !== null,
  );
  return { title, verdict, figures: comparisonFigures(comparison), notes, warnings };
}

export function summarise(report: SuiteReport): Summary {
  const runs = report.runs.map(({ run }) => run);
  const checks = checksTable(runs);
  return {
    comparisons: report.runs.flatMap(({ comparison }) =>
      comparison ? comparisonWords(comparison.title, comparison, gateNotes(comparison)) : [],
    ),
    verdicts: report.runs.map((one) => verdictOn(one, report.hasGate)),
    runs: runs.length > 0 ? runsTable(runs) : null,
    reliability: runs.flatMap((run) =>
      run.reliability.length > 0 ? `${versionLabel(run)}: ${reliabilitySentence(run)}` : [],
    ),
    checks,
    judges: checks?.judges ?? [],
  };
}
