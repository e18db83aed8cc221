/**
 * Folds a fresh list into the one on screen. A row that is in both is updated where it stands, a new one goes in
 * before the next row that the two share, and one that the fresh list lacks stays: nothing moves under a reviewer.
 */
export function mergeRows<Row extends { caseId: string }>(shown: Row[], fresh: Row[]): Row[] {
  const shownIds = new Set(shown.map(({ caseId }) => caseId));
  const replacements = new Map<string, Row[]>();
  let added: Row[] = [];
  for (const row of new Map(fresh.map((row) => [row.caseId, row])).values()) {
    added.push(row);
    if (!shownIds.has(row.caseId)) continue;
    replacements.set(row.caseId, added);
    added = [];
  }
  return [...shown.flatMap((row) => replacements.get(row.caseId) ?? [row]), ...added];
}
