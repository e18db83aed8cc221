import { lazy, type ReactNode, Suspense } from "react";
import {
  comparisonCaveat,
  comparisonScope,
  comparisonTitle,
} from "../../../shared/analysis/comparison-words.ts";
import { plural } from "../../../shared/format.ts";
import type { RunDetail } from "../../../shared/runs/run.ts";
import { useComparison } from "../../api/comparisons.ts";
import { isRunning } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { Faint } from "../../ui/text.tsx";
import { CompareMenu } from "../comparison/compare-menu.tsx";
import type { RunPair } from "../comparison/pair.ts";
import { ComparisonSentence } from "../comparison/verdict.tsx";
import { JudgeMarks } from "../runs/check-rates.tsx";
import { ReviewNote } from "../runs/review-note.tsx";
import { summarise } from "../runs/summary.ts";
import { ThemesLink } from "../themes/themes-link.tsx";
import styles from "./grid.module.css";
import { useGridView } from "./use-grid-view.ts";

const ComparisonDrawer = lazy(() => import("../comparison/comparison-drawer.tsx"));

interface GridSummaryProps {
  runs: RunDetail[];
  pair: RunPair | undefined;
  /** How many of the URL's runs no longer exist. */
  missing: number;
}

/** The grid's conclusion: the verdict on two runs, or what one run comes to. */
export function GridSummary({ runs, pair, missing }: GridSummaryProps): ReactNode {
  const [{ by, details, open }, changeView] = useGridView();
  // A verdict that is read again and again as results arrive would sooner or later be a false one.
  const settled = runs.some(isRunning) ? undefined : pair;
  const { data: comparison, isLoading, error } = useComparison(useProject(), settled, by);
  const shown = settled && comparison;
  const judged = pair?.[1] ?? runs.at(-1);

  function heading(): ReactNode {
    if (isLoading) return <Faint>Comparing…</Faint>;
    if (!shown) return summarise(runs);
    return <ComparisonSentence title={comparisonTitle(...settled)} comparison={shown} />;
  }
  const notes = [
    shown && comparisonCaveat(shown),
    shown && comparisonScope(shown),
    missing > 0 && `${plural(missing, "run in this link was", "runs in this link were")} not found.`,
  ];
  const warnings = [...(shown?.warnings ?? []), ...(error ? [`No comparison: ${error.message}`] : [])];

  return (
    <div className={styles.summary}>
      <h1>{heading()}</h1>
      <p>
        <span>{[runs[0]?.dataset, notes.filter(Boolean).join(" ")].filter(Boolean).join(" · ")}</span>
        <span className={styles.waiting}>
          <ReviewNote runs={runs} />
        </span>
        {judged && <ThemesLink run={judged} />}
        {judged && <JudgeMarks runId={judged.id} />}
        <span className={styles.warning}>{warnings.join(" ")}</span>
      </p>
      {settled && (
        <div className={styles.comparing}>
          <CompareMenu runs={runs} pair={settled} by={shown?.by ?? by} onChange={changeView} />
          <Button onClick={() => changeView({ details: !details, open: null })}>What changed</Button>
        </div>
      )}
      {shown && details && !open && (
        <Suspense>
          <ComparisonDrawer
            pair={settled}
            comparison={shown}
            onClose={() => changeView({ details: false }, { replace: true })}
          />
        </Suspense>
      )}
    </div>
  );
}
