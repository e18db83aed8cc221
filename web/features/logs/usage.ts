import { formatCount } from "../../../shared/format.ts";
import type { Usage } from "../../../shared/step.ts";

/** `52 in, 9 out`, or null where no tokens were counted. */
export function describeUsage({ inputTokens, outputTokens }: Usage): string | null {
  const parts = [
    inputTokens !== null && `${formatCount(inputTokens)} in`,
    outputTokens !== null && `${formatCount(outputTokens)} out`,
  ];
  return parts.filter(Boolean).join(", ") || null;
}
