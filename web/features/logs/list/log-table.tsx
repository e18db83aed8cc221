import { ArrowDown, ArrowUp } from "lucide-react";
import { memo, type ReactNode, useEffect, useRef } from "react";
import { Link } from "react-router";
import type { LogPreview } from "../../../../shared/logs/log-list.ts";
import { formatMoment } from "../naming.ts";
import { StatusMark } from "../status-mark.tsx";
import { type Addressed, writeAddress } from "./address.ts";
import type { Column } from "./columns.tsx";
import styles from "./table.module.css";

const NEWEST_FIRST = "-createdAt";

interface HeaderProps extends Addressed {
  field: string;
  label: string;
  className?: string;
}

/** Each click moves on: smallest first, largest first, and back to the newest. */
function SortHeader({ field, label, className, address, change }: HeaderProps): ReactNode {
  const { sort = NEWEST_FIRST } = address;
  const direction = sort === field ? "ascending" : sort === `-${field}` ? "descending" : undefined;
  const next = {
    ascending: `-${field}`,
    descending: sort === NEWEST_FIRST ? field : NEWEST_FIRST,
    none: field,
  }[direction ?? "none"];
  return (
    <th aria-sort={direction} className={className}>
      <button
        type="button"
        title={`Sort by ${field}`}
        onClick={() => change({ sort: next === NEWEST_FIRST ? undefined : next })}
      >
        <span className={styles.clipped}>{label}</span>
        {direction && (direction === "ascending" ? <ArrowUp /> : <ArrowDown />)}
      </button>
    </th>
  );
}

interface RowProps {
  log: LogPreview;
  columns: Column[];
  link: string;
  isOpen: boolean;
}

const LogRow = memo(function LogRow({ log, columns, link, isOpen }: RowProps): ReactNode {
  return (
    <tr aria-current={isOpen}>
      <td className={styles.time}>
        <time dateTime={log.createdAt}>{formatMoment(log.createdAt)}</time>
      </td>
      <td className={styles.text}>
        <Link to={link} dir="auto" className={styles.open}>
          {log.input.trim() || "No input"}
        </Link>
      </td>
      <td className={styles.text}>
        <div className={styles.cell}>
          {log.error !== null && <StatusMark status="error" />}
          <span dir="auto" className={styles.clipped}>
            {log.error ?? log.output}
          </span>
        </div>
      </td>
      {columns.map(({ field, format, cell }) => {
        const content = cell(log);
        return (
          <td key={field} className={format && styles.number}>
            <div className={styles.cell}>
              {typeof content === "string" ? (
                <span className={styles.clipped} title={content}>
                  {content}
                </span>
              ) : (
                content
              )}
            </div>
          </td>
        );
      })}
    </tr>
  );
});

interface LogTableProps extends Addressed {
  logs: LogPreview[];
  columns: Column[];
  isStale: boolean;
}

export function LogTable({ logs, columns, isStale, ...addressed }: LogTableProps): ReactNode {
  const { address } = addressed;
  const body = useRef<HTMLTableSectionElement>(null);
  useEffect(() => {
    if (address.log)
      body.current?.querySelector("[aria-current=true] time")?.scrollIntoView({ block: "nearest" });
  }, [address.log]);

  return (
    <table aria-label="Logs" aria-busy={isStale} className={styles.table}>
      <thead>
        <tr>
          <SortHeader field="createdAt" label="Time" className={styles.time} {...addressed} />
          <SortHeader field="input" label="Input" className={styles.text} {...addressed} />
          <SortHeader field="output" label="Output" className={styles.text} {...addressed} />
          {columns.map(({ field, label, format }) => (
            <SortHeader
              key={field}
              field={field}
              label={label}
              className={format && styles.number}
              {...addressed}
            />
          ))}
        </tr>
      </thead>
      <tbody ref={body}>
        {logs.map((log) => (
          <LogRow
            key={log.id}
            log={log}
            columns={columns}
            link={writeAddress({ ...address, log: log.id })}
            isOpen={log.id === address.log}
          />
        ))}
      </tbody>
    </table>
  );
}
