// Each function lists what was in a release and is no longer so. Whatever was only added is left out.
import { isRecord } from "../../shared/values.ts";

const shown = (value) => JSON.stringify(value)?.slice(0, 200);

/** A list may gain items, but keeps the order of those that it had. */
export function lostValues(kept, now, path = "") {
  if (Array.isArray(kept) && Array.isArray(now)) {
    if (kept.length === now.length)
      return kept.flatMap((item, index) => lostValues(item, now[index], `${path}[${index}]`));
    let next = 0;
    return kept.flatMap((item, index) => {
      const found = now.findIndex((other, place) => place >= next && lostValues(item, other).length === 0);
      if (found < 0) return `${path}[${index}] is gone: ${shown(item)}`;
      next = found + 1;
      return [];
    });
  }
  if (isRecord(kept) && isRecord(now))
    return Object.keys(kept).flatMap((key) => lostValues(kept[key], now[key], `${path}.${key}`));
  // The last digits of a statistic may differ from one Node to the next.
  const isClose = typeof kept === "number" && typeof now === "number" && Math.abs(kept - now) < 1e-9;
  return kept === now || isClose ? [] : [`${path} was ${shown(kept)}, and is ${shown(now)}`];
}

/** A table may gain rows and columns. */
export function lostRows(kept, now) {
  return Object.entries(kept).flatMap(([table, rows]) => {
    const columns = Object.keys(rows[0] ?? {});
    const textOf = (row) => JSON.stringify(columns.map((column) => [column, row[column]]));
    const present = new Set(now[table]?.map(textOf));
    const lost = rows.filter((row) => !present.has(textOf(row)));
    const dropped = columns.filter((column) => !(column in (now[table]?.[0] ?? {})));
    if (dropped.length > 0) return `${table} has lost ${dropped.join(", ")}`;
    return lost.length > 0
      ? `${table} has lost or changed ${lost.length} rows, such as ${shown(lost[0])}`
      : [];
  });
}

/** Takes what names.ts gives. */
export function brokenNames(kept, now) {
  const isDemanded = (name) => now[name] && !kept[name] && name.slice(0, name.lastIndexOf(" > ")) in kept;
  return [
    ...Object.keys(kept).flatMap((name) => (name in now ? [] : `${name} is gone`)),
    ...Object.keys(now).flatMap((name) => (isDemanded(name) ? `${name} is now required` : [])),
  ];
}
