/** How a filter, a sort or a grouping names a metadata key or a score: `scores.tone`, `metadata["A/B arm"]`. */
export function fieldName(kind: "metadata" | "scores", name: string): string {
  return /^[A-Za-z_]\w*$/.test(name) ? `${kind}.${name}` : `${kind}[${JSON.stringify(name)}]`;
}

/** A filter that keeps what both of these keep. */
export function bothFilters(first: string | undefined, second: string): string {
  if (!first?.trim()) return second;
  return /\bor\b|\|\|/i.test(first) ? `(${first}) and ${second}` : `${first} and ${second}`;
}
