import { Check, CircleHelp, ThumbsDown, ThumbsUp, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Calibration, Cell } from "../../../shared/analysis/calibration.ts";
import { correctedWords, ENOUGH_REVIEWS, formatKappa } from "../../../shared/analysis/calibration-words.ts";
import { formatCount, plural } from "../../../shared/format.ts";
import { IconButton } from "../../ui/button.tsx";
import { Popover } from "../../ui/popover.tsx";
import { Rate, RateLine, type RateProps } from "../../ui/rate.tsx";
import { Faint } from "../../ui/text.tsx";
import styles from "./figures.module.css";
import { useCalibrationView } from "./use-calibration-view.ts";

export const CELL_NAMES: Record<Cell, string> = {
  tp: "Rightly passed",
  fn: "Wrongly failed",
  fp: "Wrongly passed",
  tn: "Rightly failed",
};

function Panel({ title, help, children }: { title: string; help: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className={styles.panel}>
      <header>
        <h2>{title}</h2>
        <Popover
          title={title}
          align="end"
          trigger={<IconButton small icon={CircleHelp} label={`About: ${title}`} />}
        >
          <p className={styles.note}>{help}</p>
        </Popover>
      </header>
      {children}
    </section>
  );
}

function Matrix({ calibration }: { calibration: Calibration }): ReactNode {
  const [view, changeView] = useCalibrationView();
  const cell = (name: Cell): ReactNode => (
    <td>
      <button
        type="button"
        aria-pressed={view.cell === name}
        data-wrong={(name === "fn" || name === "fp") && calibration[name] > 0}
        onClick={() => changeView({ cell: view.cell === name ? undefined : name })}
      >
        <strong>{formatCount(calibration[name])}</strong> <span>{CELL_NAMES[name].toLowerCase()}</span>
      </button>
    </td>
  );
  return (
    <table className={styles.matrix}>
      <thead>
        <tr>
          <td />
          <th scope="col">
            <span>
              <Check /> Passed
            </span>
          </th>
          <th scope="col">
            <span>
              <X /> Failed
            </span>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">
            <span>
              <ThumbsUp /> Approved
            </span>
          </th>
          {cell("tp")}
          {cell("fn")}
        </tr>
        <tr>
          <th scope="row">
            <span>
              <ThumbsDown /> Rejected
            </span>
          </th>
          {cell("fp")}
          {cell("tn")}
        </tr>
      </tbody>
    </table>
  );
}

function Measure({ name, term, rate, interval }: RateProps & { name: string; term: string }): ReactNode {
  return (
    <div className={styles.measure}>
      <p>
        <span>
          {name} <Faint>{term}</Faint>
        </span>{" "}
        <Rate rate={rate} interval={interval} />
      </p>
      <RateLine rate={rate} interval={interval} />
    </div>
  );
}

export function Figures({ calibration }: { calibration: Calibration }): ReactNode {
  const { tpr, tprInterval, tnr, tnrInterval, kappa, corrected, reviews } = calibration;
  return (
    <div className={styles.figures}>
      <Panel
        title={`Against ${plural(reviews, "review")}`}
        help={`Rows are the reviewers' verdicts, and columns the check's. Choose a cell to read its answers. Aim for about ${ENOUGH_REVIEWS} reviews of each verdict.`}
      >
        <Matrix calibration={calibration} />
      </Panel>
      <Panel
        title="Agreement"
        help="The true positive rate (TPR) and the true negative rate (TNR) are good above 90%, and poor below 80%. Each has a 95% Wilson interval. Cohen's kappa is 1 for full agreement, and 0 for what guessing would give."
      >
        <Measure name="Passes approved answers" term="TPR" rate={tpr} interval={tprInterval} />
        <Measure name="Fails rejected answers" term="TNR" rate={tnr} interval={tnrInterval} />
        <div className={styles.measure}>
          <p>
            <span>
              Agrees beyond chance <Faint>kappa</Faint>
            </span>{" "}
            <strong>{formatKappa(kappa)}</strong>
          </p>
        </div>
      </Panel>
      <Panel
        title="Corrected pass rate"
        help="The check's rate on the answers that nobody has reviewed, adjusted for how often it is wrong in each direction (Rogan–Gladen). The 95% interval narrows with more reviews. It holds only if the reviewed answers are like the others."
      >
        {corrected && (
          <div className={styles.corrected}>
            <Rate rate={corrected.passRate} interval={corrected.interval} />
            <RateLine rate={corrected.passRate} interval={corrected.interval} />
          </div>
        )}
        <p className={styles.note}>{correctedWords(calibration)}</p>
      </Panel>
    </div>
  );
}
