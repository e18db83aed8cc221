import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { formatCount, formatInterval, formatRate, plural } from "../../../../shared/format.ts";
import type { WinRate } from "../../../../shared/review/preference.ts";
import { useWinRate } from "../../../api/preferences.ts";
import { gridPath, useProject } from "../../../paths.ts";
import { Button } from "../../../ui/button.tsx";
import { RateLine } from "../../../ui/rate.tsx";
import { Pending } from "../../../ui/states.tsx";
import { describeRun, runTitle } from "../../runs/naming.ts";
import styles from "./win-rate.module.css";

function namesOf({ base, new: next }: WinRate): [base: string, next: string] {
  const name = runTitle(base) === runTitle(next) ? describeRun : runTitle;
  return [name(base), name(next)];
}

function headlineOf(result: WinRate): string {
  const [base, next] = namesOf(result);
  if (result.pairs === 0) return "These runs have no differing answers to choose between";
  if (result.verdict === "inconclusive") return "Inconclusive: neither is clearly preferred";
  return result.verdict === "better" ? `${next} is better than ${base}` : `${next} is worse than ${base}`;
}

export function WinRateView({ runs, isPartial = false }: { runs: string; isPartial?: boolean }): ReactNode {
  const project = useProject();
  const { data: result, error, refetch } = useWinRate(project, runs);
  if (!result) return <Pending error={error} onRetry={refetch} rows={3} />;
  const { wins, losses, ties, identical, winRate, interval } = result;
  const [base, next] = namesOf(result);
  const tallies = [
    [`${base} preferred`, losses],
    ["Ties", ties],
    [`${next} preferred`, wins],
  ] as const;

  return (
    <section aria-label="Result" className={styles.result} data-partial={isPartial}>
      <h3>{headlineOf(result)}</h3>
      {winRate !== null && interval && (
        <>
          <p>
            {next} won <strong>{formatRate(winRate)}</strong> ({formatInterval(interval)}) of the{" "}
            {plural(wins + losses, "pair")} that had a winner.
          </p>
          <div aria-hidden className={styles.scale}>
            <RateLine rate={winRate} interval={interval} />
            <span>even</span>
          </div>
        </>
      )}
      <dl className={styles.tallies}>
        {tallies.map(([name, count]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{formatCount(count)}</dd>
          </div>
        ))}
      </dl>
      <p className={styles.note}>
        The range is a 95% interval, and one side is called better only when it leaves out even odds.
        {identical > 0 &&
          ` ${plural(identical, "case")} with the same answer from both ${identical === 1 ? "is" : "are"} left out.`}
        {isPartial && " Stopping as soon as one side leads overstates its lead, so finish if you can."}
      </p>
      {/* The grid names each answer's run, so it is not offered midway. */}
      {!isPartial && (
        <Button asChild className={styles.next}>
          <Link to={gridPath(project, [result.base, result.new])}>
            Open side by side
            <ArrowRight />
          </Link>
        </Button>
      )}
    </section>
  );
}
