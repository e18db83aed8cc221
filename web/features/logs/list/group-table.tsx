import type { ReactNode } from "react";
import { Link } from "react-router";
import { formatCount, plural } from "../../../../shared/format.ts";
import { bothFilters } from "../../../../shared/logs/log-fields.ts";
import type { LogGroup } from "../../../../shared/logs/log-list.ts";
import { useLogGroups } from "../../../api/log-list.ts";
import { useProject } from "../../../paths.ts";
import { Pending, ShowMore } from "../../../ui/states.tsx";
import { Faint } from "../../../ui/text.tsx";
import { type LogsAddress, writeAddress } from "./address.ts";
import type { Column } from "./columns.tsx";
import styles from "./table.module.css";

const MOST_MEANS = 30;

/** A mean says how many logs it rests on, unless that is all of them. */
function Mean({ group, column }: { group: LogGroup; column: Column }): ReactNode {
  const { mean = null, count = 0 } = group.means[column.field] ?? {};
  if (mean === null) return <Faint>–</Faint>;
  return (
    <>
      {column.format?.(mean)}
      {count < group.count && <small title="The others have no value."> of {plural(count, "log")}</small>}
    </>
  );
}

function nameOf({ value }: LogGroup, by: string): ReactNode {
  if (value === null || value === "") return <Faint>None</Faint>;
  return by === "version"
    ? String(value)
        .replace(/\/(?=\d{1,4}$)/, " v")
        .replace("/", " ")
    : value;
}

interface GroupTableProps {
  by: string;
  label: string;
  columns: Column[];
  address: LogsAddress;
}

export function GroupTable({ by, label, columns, address }: GroupTableProps): ReactNode {
  const { q, filter, source, follow = false } = address;
  const averaged = columns.filter(({ format, field }) => format && field !== by).slice(0, MOST_MEANS);
  const query = { q, filter, source, by, mean: averaged.map(({ field }) => field) };
  const {
    data: groups,
    error,
    refetch,
    isPlaceholderData,
    ...pages
  } = useLogGroups(useProject(), query, follow);
  if (!groups) return <Pending error={error} onRetry={refetch} />;

  const largest = Math.max(...groups.map(({ count }) => count));
  return (
    <>
      <table aria-label="Groups" aria-busy={isPlaceholderData} className={styles.table}>
        <thead>
          <tr>
            <th className={styles.text}>{label}</th>
            <th className={styles.share}>Logs</th>
            <th className={styles.number}>Errors</th>
            {averaged.map((column) => (
              <th key={column.field} className={styles.mean}>
                Mean {column.kind === "own" ? column.label.toLowerCase() : column.label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {groups.map((group) => (
            <tr key={group.filter}>
              <td className={styles.text}>
                <Link
                  to={writeAddress({
                    ...address,
                    group: undefined,
                    filter: bothFilters(filter, group.filter),
                  })}
                  className={styles.open}
                >
                  {nameOf(group, by)}
                </Link>
              </td>
              <td className={styles.share}>
                <div>
                  {formatCount(group.count)}
                  <span style={{ width: `${(100 * group.count) / largest}%` }} />
                </div>
              </td>
              <td className={styles.number}>{formatCount(group.errors)}</td>
              {averaged.map((column) => (
                <td key={column.field} className={styles.mean}>
                  <Mean group={group} column={column} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {pages.hasNextPage && (
        <div className={styles.footer}>
          <ShowMore list={pages}>Show more groups</ShowMore>
        </div>
      )}
    </>
  );
}
