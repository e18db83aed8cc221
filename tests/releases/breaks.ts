// Each function lists what was in a release and is no longer so. Whatever was only added is left out.
import { isRecord } from "../../shared/values.ts";

const shown = (value) => JSON.stringify(value)?.slice(0, 200);

/** The fields of a reply that hold sentences for people. */
const WORDED =
  /(\.(caveat|datasetChange|error|lastError|lastSkip|message|notes|problem|reason|refusal|text|title|warnings)|\.themes\[\d+]\.name)(\[\d+])?$/;

/** Tells the sentences that Thumbwheel makes as it answers. One that a row holds is stored data, whoever wrote it. */
export function wordingBeside(rows) {
  const stored = JSON.stringify(rows);
  const escaped = (text) => JSON.stringify(text).slice(1, -1);
  return (path, text) =>
    WORDED.test(path) && !stored.includes(escaped(text)) && !stored.includes(escaped(escaped(text)));
}

/** A list may gain items, but keeps the order of those that it had. Wording may become any other text. */
export function lostValues(kept, now, path = "", isWording = () => false) {
  const below = (step, one, other) => lostValues(one, other, path + step, isWording);
  if (Array.isArray(kept) && Array.isArray(now)) {
    if (kept.length === now.length)
      return kept.flatMap((item, index) => below(`[${index}]`, item, now[index]));
    let next = 0;
    return kept.flatMap((item, index) => {
      const found = now.findIndex(
        (other, place) => place >= next && below(`[${index}]`, item, other).length === 0,
      );
      if (found < 0) return `${path}[${index}] is gone: ${shown(item)}`;
      next = found + 1;
      return [];
    });
  }
  if (isRecord(kept) && isRecord(now))
    return Object.keys(kept).flatMap((key) => below(`.${key}`, kept[key], now[key]));
  // The last digits of a statistic may differ from one Node to the next.
  const isClose = typeof kept === "number" && typeof now === "number" && Math.abs(kept - now) < 1e-9;
  if (kept === now || isClose) return [];
  const isReworded = [kept, now].every((text) => typeof text === "string" && text) && isWording(path, kept);
  return isReworded ? [] : [`${path} was ${shown(kept)}, and is ${shown(now)}`];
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
