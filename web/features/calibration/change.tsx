import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Calibration } from "../../../shared/analysis/calibration.ts";
import { changeFigures, formatKappa } from "../../../shared/analysis/calibration-words.ts";
import type { Agreement } from "../../../shared/statistics/agreement.ts";
import { useProject } from "../../paths.ts";
import layout from "../../ui/layout.module.css";
import { Rate } from "../../ui/rate.tsx";
import { VerdictMark } from "../comparison/verdict.tsx";
import styles from "./calibration.module.css";
import { calibrationPath } from "./paths.ts";

const HEADLINES = {
  better: "The edit agrees better with reviewers.",
  worse: "The edit agrees less with reviewers.",
  inconclusive: "The edit makes no clear difference.",
};

function Row({ agreement, children }: { agreement: Agreement; children: ReactNode }): ReactNode {
  const { tpr, tprInterval, tnr, tnrInterval, kappa } = agreement;
  return (
    <tr>
      <th scope="row">{children}</th>
      <td>
        <Rate rate={tpr} interval={tprInterval} />
      </td>
      <td>
        <Rate rate={tnr} interval={tnrInterval} />
      </td>
      <td>
        <strong>{formatKappa(kappa)}</strong>
      </td>
    </tr>
  );
}

interface ChangeProps {
  calibration: Calibration;
  onWantYaml: () => void;
}

/** A judge's agreement before and after the edit that this run was re-scored with. */
export function Change({ calibration: { change, check }, onWantYaml }: ChangeProps): ReactNode {
  const project = useProject();
  if (!change || change.reviews === 0) return null;
  const { from, verdict, before, after } = change;
  return (
    <section aria-label="Before and after" className={styles.change}>
      <div>
        <h2>
          <VerdictMark verdict={verdict} /> {HEADLINES[verdict]}
        </h2>
        <p>
          {changeFigures(change)}{" "}
          <button type="button" className={layout.link} onClick={onWantYaml}>
            Get its YAML
          </button>
        </p>
      </div>
      <table className={layout.table}>
        <thead>
          <tr>
            <td />
            <th scope="col">TPR</th>
            <th scope="col">TNR</th>
            <th scope="col">Kappa</th>
          </tr>
        </thead>
        <tbody>
          <Row agreement={before}>
            <Link to={calibrationPath(project, from.id, check.name)} className={layout.link}>
              Before, v{from.version}
            </Link>
          </Row>
          <Row agreement={after}>After, v{check.version}</Row>
        </tbody>
      </table>
    </section>
  );
}
