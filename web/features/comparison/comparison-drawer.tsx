import type { ReactNode } from "react";
import type { ComparisonDetail, Difference } from "../../../shared/analysis/comparison.ts";
import {
  comparisonAdvice,
  comparisonScope,
  comparisonTitle,
  formatDifference,
} from "../../../shared/analysis/comparison-words.ts";
import { formatCost, formatCount, formatDuration, formatRate, plural } from "../../../shared/format.ts";
import { Drawer, DrawerSection } from "../../ui/drawer.tsx";
import { Notice } from "../../ui/states.tsx";
import { Facts, Faint } from "../../ui/text.tsx";
import { JudgeMarks } from "../runs/check-rates.tsx";
import styles from "./comparison.module.css";
import { DefinitionDiff } from "./definition-diff.tsx";
import type { RunPair } from "./pair.ts";
import { VerdictMark } from "./verdict.tsx";

const TESTS = {
  mcnemar: "Only the cases that flipped are evidence, and an exact McNemar test weighs them.",
  "paired-t": "A paired t test weighs the change in each case's share of passes.",
};

function explain({ test, pValue, verdict }: ComparisonDetail): string | null {
  if (pValue === null) return null;
  const often = pValue < 0.001 ? "less than once in 1,000 times" : `${formatRate(pValue)} of the time`;
  const chance = `If the two were equally good, a difference at least this large would turn up ${often} (p = ${pValue.toPrecision(2)}).`;
  return `${TESTS[test]} ${chance}${verdict === "inconclusive" ? " A verdict needs less than 5%." : ""}`;
}

function shift(means: ComparisonDetail["meanCost"], format: (value: number) => string): ReactNode {
  if (!means) return null;
  const change = means.base > 0 ? Math.round((means.new / means.base - 1) * 100) : 0;
  return (
    <>
      {format(means.base)} → {format(means.new)}{" "}
      {change !== 0 && <Faint>{`${change > 0 ? "+" : "−"}${formatCount(Math.abs(change))}%`}</Faint>}
    </>
  );
}

type Part = Difference & { name: string; graded?: boolean };

interface BreakdownProps {
  title: string;
  noun: string;
  rows: Part[];
  noteOn?: (name: string) => ReactNode;
}

function Breakdown({ title, noun, rows, noteOn }: BreakdownProps): ReactNode {
  if (rows.length === 0) return null;
  const figure = ({ graded }: Part, value = 0): string => (graded ? value.toFixed(2) : formatRate(value));
  return (
    <DrawerSection title={title}>
      <table className={styles.breakdown}>
        <thead>
          <tr>
            {[noun, "Cases", "Base", "New", "Difference"].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.name}>
              <th scope="row">
                {row.name} {noteOn?.(row.name)}
              </th>
              <td>{formatCount(row.compared)}</td>
              <td>{figure(row, row.rates?.base)}</td>
              <td>{figure(row, row.rates?.new)}</td>
              <td>
                <span className={styles.difference}>
                  {formatDifference(row)} <VerdictMark verdict={row.verdict} />
                </span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </DrawerSection>
  );
}

interface ComparisonDrawerProps {
  pair: RunPair;
  comparison: ComparisonDetail;
  onClose: () => void;
}

/** What stands behind the verdict, and what was changed to get it. */
export default function ComparisonDrawer({ pair, comparison, onClose }: ComparisonDrawerProps): ReactNode {
  const { by, verdict, compared, rates, warnings } = comparison;
  return (
    <Drawer title={comparisonTitle(...pair)} onClose={onClose}>
      <DrawerSection title={`Verdict: ${verdict}`}>
        {warnings.map((warning) => (
          <Notice key={warning} tone="warn">
            {warning}
          </Notice>
        ))}
        <Facts
          facts={[
            [
              by === "checks" ? "Pass rate" : "Approved",
              rates && `${formatRate(rates.base)} → ${formatRate(rates.new)}`,
            ],
            ["Difference", rates && formatDifference(comparison)],
            ["Compared", comparisonScope(comparison) ?? plural(compared, "case")],
            ["Cost an answer", shift(comparison.meanCost, formatCost)],
            ["Mean latency", shift(comparison.meanLatencyMs, formatDuration)],
          ]}
        />
        <p className={styles.explanation}>
          {explain(comparison)} {comparisonAdvice(comparison)}
        </p>
      </DrawerSection>
      <DrawerSection title="Changes to the app">
        <DefinitionDiff before={pair[0].definition} after={pair[1].definition} />
      </DrawerSection>
      <Breakdown
        title="By check"
        noun="Check"
        rows={comparison.checks}
        noteOn={(name) => <JudgeMarks runId={pair[1].id} check={name} />}
      />
      <Breakdown title="By tag" noun="Tag" rows={comparison.tags} />
    </Drawer>
  );
}
