import type { ReactNode } from "react";
import { Link } from "react-router";
import type { ProductionVersion } from "../../../../shared/analysis/production-trend.ts";
import { formatCount, versionLabel } from "../../../../shared/format.ts";
import { useProject } from "../../../paths.ts";
import { Rate, RateLine } from "../../../ui/rate.tsx";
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
        <Rate rate={downRate} interval={interval} />
      </td>
      <td aria-hidden className={styles.range}>
        <RateLine rate={downRate} interval={interval} />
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
