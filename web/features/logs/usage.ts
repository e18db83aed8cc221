import { formatCost, formatCount, formatDuration } from "../../../shared/format.ts";
import type { Usage } from "../../../shared/logs/step.ts";

/** `52 in, 9 out`, or null where no tokens were counted. */
export function describeUsage({ inputTokens, outputTokens }: Usage): string | null {
  const parts = [
    inputTokens !== null && `${formatCount(inputTokens)} in`,
    outputTokens !== null && `${formatCount(outputTokens)} out`,
  ];
  return parts.filter(Boolean).join(", ") || null;
}

interface Spend {
  usage?: Usage;
  cost?: number | null;
  latencyMs?: number | null;
}

/** What a log or a step took: `tokens 52 in, 9 out · $0.0004 · 310 ms`. */
export function describeSpend({ usage, cost = null, latencyMs = null }: Spend): string {
  const tokens = usage && describeUsage(usage);
  const parts = [
    tokens && `tokens ${tokens}`,
    cost === null ? tokens && "cost unknown" : formatCost(cost),
    latencyMs !== null && formatDuration(latencyMs),
  ];
  return parts.filter(Boolean).join(" · ");
}
