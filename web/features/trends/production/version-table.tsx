import type { ReactNode } from "react";
import { Link } from "react-router";
import type { ProductionVersion } from "../../../../shared/analysis/production-trend.ts";
import { formatCount, formatInterval, formatRate, versionLabel } from "../../../../shared/format.ts";
import { useProject } from "../../../paths.ts";
import { Faint } from "../../../ui/text.tsx";
import { logsBehind, type Span } from "./log-links.ts";
import styles from "./production.module.css";

function VersionRow({ of, span }: { of: ProductionVersion; span: Span }): ReactNode {
  const { app, version, versionName, logs, up, down, downRate, interval } = of;
  return (
    <tr>
      <th scope="row">
        <Link to={logsBehind(useProject(), span, of)}>
          {app !== null && version !== null ? versionLabel({ app, version }) : "No version given"}
        </Link>{" "}
        <Faint>{versionName}</Faint>
      </th>
      <td>{formatCount(logs)}</td>
      <td>{formatCount(up)}</td>
      <td>{formatCount(down)}</td>
      <td>
        {formatRate(downRate)} {interval && <Faint>({formatInterval(interval)})</Faint>}
      </td>
      <td aria-hidden className={styles.range}>
        {interval && downRate !== null && (
          <div>
            <span style={{ left: `${interval[0] * 100}%`, right: `${100 - interval[1] * 100}%` }} />
            <span style={{ left: `${downRate * 100}%` }} />
          </div>
        )}
      </td>
    </tr>
  );
}

export function VersionTable({ versions, span }: { versions: ProductionVersion[]; span: Span }): ReactNode {
  return (
    <div className={styles.versions}>
      <table>
        <thead>
          <tr>
            {["Version", "Logs", "Up", "Down", "Thumbs-down rate"].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
            <td aria-hidden className={styles.range} />
          </tr>
        </thead>
        <tbody>
          {versions.map((version) => (
            <VersionRow key={`${version.version} ${version.app}`} of={version} span={span} />
          ))}
        </tbody>
      </table>
    </div>
  );
}
