import type { ReactNode } from "react";
import { Link } from "react-router";
import layout from "./layout.module.css";
import styles from "./versions.module.css";

/** The numbers of all versions, the newest first. */
export function versionNumbers(newest: number): number[] {
  return Array.from({ length: newest }, (_, age) => newest - age);
}

export function VersionOptions({ numbers }: { numbers: number[] }): ReactNode {
  return numbers.map((number) => (
    <option key={number} value={number}>
      v{number}
    </option>
  ));
}

interface VersionEntry {
  number: number;
  to: string;
  title: ReactNode;
  detail: ReactNode;
}

interface VersionBrowserProps {
  versions: VersionEntry[];
  shown: number;
  /** Under the list: the button for older versions. */
  more: ReactNode;
  children: ReactNode;
}

/** The versions of a dataset or an app, and beside them the one that is shown. */
export function VersionBrowser({ versions, shown, more, children }: VersionBrowserProps): ReactNode {
  return (
    <div className={styles.versions}>
      <div className={layout.stack}>
        <ol aria-label="Versions" className={styles.list}>
          {versions.map(({ number, to, title, detail }) => (
            <li key={number}>
              <Link to={to} aria-current={number === shown}>
                <strong>v{number}</strong>
                <span className={layout.row}>{title}</span>
                <small>{detail}</small>
              </Link>
            </li>
          ))}
        </ol>
        {more}
      </div>
      {children}
    </div>
  );
}
